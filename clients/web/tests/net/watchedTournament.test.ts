import { expect, test, vi } from "vitest";
import { WatchedTournament } from "../../src/net/watchedTournament";
import { tournament } from "../tournaments";
import { serve, until } from "./server";

const WATCH = { command: "tournament.watch", fields: { tournament: "night", changes: true } };

test("a new connection watches again, and brings the round and the announcement that were missed", async () => {
  const { io, connection, next, drop } = await serve();
  const watched = new WatchedTournament(connection, "night");
  const announcements = [{ id: 1, at: 0, text: "Welcome" }];
  watched.open();
  await connection.reconnect();
  (await next()).answer({ ok: true });
  io.emit("tournament", { ...tournament({ announcements }), now: 0 });
  await until(() => watched.state.value);
  expect([watched.call, watched.news.value]).toEqual(["own", undefined]);
  watched.answered.value = "own";
  expect(watched.call).toBeUndefined();

  await drop();
  await vi.advanceTimersByTimeAsync(1000);
  const again = await next();
  expect(again).toMatchObject(WATCH);
  again.answer({ ok: true });
  announcements.push({ id: 2, at: 0, text: "Tea" });
  io.emit("tournament", { ...tournament({ announcements, you: { table: "next", seat: 1 } }), now: 0 });
  await until(() => watched.call);
  expect([watched.call, watched.firstTable, watched.news.value?.text]).toEqual(["next", "own", "Tea"]);
});
