import { expect, onTestFinished, test, vi } from "vitest";
import { announced } from "../../src/browser/notices";
import { toggleMute } from "../../src/browser/preferences";
import { WatchedTable } from "../../src/net/watchedTable";
import { SCORED, update } from "../updates";
import { refusal, serve, until } from "./server";

const WATCH = { command: "table.watch", fields: { table: "k7m2" } };
const snapshot = (seq: number) => update({ seq, history: { sheet: [], tricks: [], chat: [] } });

async function watching() {
  const server = await serve();
  const watched = new WatchedTable(server.connection, "k7m2");
  const close = watched.open();
  await server.connection.reconnect();
  const watch = await server.next();
  server.io.emit("update", snapshot(1));
  watch.answer({ ok: true });
  await until(() => watched.scene.value);
  return { ...server, watched, close };
}

test("updates in order are shown, announced and scored, and another table's are ignored", async () => {
  const { io, watched } = await watching();
  io.emit("update", update({ table: "other", seq: 2 }));
  io.emit("update", update({ seq: 2, events: [SCORED] }));
  await until(() => watched.scene.value?.seq === 2);
  expect(watched.sheet.value).toEqual([SCORED]);
  expect(announced.value.at(-2)?.text).toContain(SCORED.headline);
});

test("a gap asks once for a snapshot, and shows nothing until it comes", async () => {
  const { io, watched, next, received } = await watching();
  for (const seq of [3, 4]) io.emit("update", update({ seq }));
  expect(await next()).toMatchObject(WATCH);
  expect(watched.scene.value?.seq).toBe(1);
  io.emit("update", snapshot(9));
  await until(() => watched.scene.value?.seq === 9);
  expect(received).toEqual([]);
});

test("a new connection watches again, and a refusal is kept for the screen", async () => {
  const { watched, next, drop } = await watching();
  await drop();
  vi.advanceTimersByTime(700);
  const watch = await next();
  expect(watch).toMatchObject(WATCH);
  watch.answer(refusal("not_found"));
  await until(() => watched.refusal.value);
  expect(watched.refusal.value?.code).toBe("not_found");
});

test("chat is kept once, and what the muted say is not counted as unread", async () => {
  const { io, watched } = await watching();
  toggleMute("wes");
  onTestFinished(() => toggleMute("wes"));
  for (const [id, user] of [
    [1, "eli"],
    [1, "eli"],
    [2, "wes"],
  ])
    io.emit("chat", { table: "k7m2", id, user, name: user, text: "Hello" });
  await until(() => watched.chat.value.at(-1)?.id === 2);
  expect([watched.chat.value.length, watched.unread.value]).toEqual([2, 1]);
});

test("what was said during a cut is unread", async () => {
  const { io, watched } = await watching();
  const chat = [1, 2].map((id) => ({
    table: "k7m2",
    id,
    user: "eli",
    name: "Eli",
    text: "Wait",
    spectator: false,
  }));
  io.emit("chat", chat[0]);
  io.emit("update", update({ seq: 5, history: { sheet: [], tricks: [], chat } }));
  await until(() => watched.scene.value?.seq === 5);
  expect([watched.unread.value, watched.lastUnread?.id]).toEqual([2, 2]);
});

test("closing stops watching", async () => {
  const { close, next } = await watching();
  close();
  expect(await next()).toMatchObject({ ...WATCH, command: "table.unwatch" });
});
