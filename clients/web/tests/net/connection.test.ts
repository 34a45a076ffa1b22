import { expect, test, vi } from "vitest";
import { refusal, serve, until } from "./server";

const PLAY = { table: "k7m2", turn: 7, card: "AS" } as const;
const SENT = { command: "play", fields: PLAY };

test("a command made offline is sent on connecting", async () => {
  const server = await serve();
  const sending = server.connection.send("play", PLAY);
  await server.connection.reconnect();
  const received = await server.next();
  received.answer({ ok: true });
  await expect(sending).resolves.toEqual({ ok: true });
  expect(received).toMatchObject(SENT);
  expect(server.handshakes).toEqual([
    { token: "secret", protocol: 3, deltas: true, prompts: true, language: "en" },
  ]);
});

test("a refusal is final, and carries the server's words", async () => {
  const { connection, next } = await serve();
  await connection.reconnect();
  const sending = connection.send("play", PLAY);
  (await next()).answer(refusal("stale"));
  await expect(sending).rejects.toMatchObject({ code: "stale", message: "It is stale." });
});

test("a command whose connection drops is sent again, and the player is told meanwhile", async () => {
  const { connection, next, drop } = await serve();
  await connection.reconnect();
  const sending = connection.send("play", PLAY);
  await next();
  await drop();
  expect(connection.outage.value).toBe("");
  vi.advanceTimersByTime(700);
  expect(connection.outage.value).toBe("Reconnecting…");
  const again = await next();
  again.answer({ ok: true });
  await sending;
  expect(again).toMatchObject(SENT);
  expect(connection.outage.value).toBe("");
});

test("five seconds of silence make a new connection, and the command goes again", async () => {
  const { connection, next, handshakes } = await serve();
  await connection.reconnect();
  void connection.send("play", PLAY);
  await next();
  vi.advanceTimersByTime(5000);
  expect(await next()).toMatchObject(SENT);
  expect(handshakes).toHaveLength(2);
});

test("an unavailable store is tried again on the same connection", async () => {
  const { connection, next, handshakes } = await serve();
  await connection.reconnect();
  void connection.send("play", PLAY);
  (await next()).answer(refusal("unavailable"));
  // Answers come in order, so this one shows that the first has arrived.
  const later = connection.send("table.mine", {});
  (await next()).answer({ ok: true });
  await later;
  await vi.advanceTimersByTimeAsync(1000);
  expect(await next()).toMatchObject(SENT);
  expect(handshakes).toHaveLength(1);
});

test("at most 100 commands wait, and for half an hour at most", async () => {
  const { connection } = await serve();
  const waiting = Array.from({ length: 100 }, () => connection.send("play", PLAY).catch(({ code }) => code));
  await expect(connection.send("play", PLAY)).rejects.toMatchObject({ code: "rate_limited" });
  vi.setSystemTime(Date.now() + 30 * 60_000);
  vi.advanceTimersByTime(5000);
  expect(new Set(await Promise.all(waiting))).toEqual(new Set(["unavailable"]));
});

test("a rejected token is reported", async () => {
  const rejected = vi.fn();
  const { connection, refuseWith } = await serve({ rejected });
  refuseWith.push("forbidden");
  await connection.reconnect();
  await until(() => rejected.mock.calls.length);
  expect(rejected.mock.calls).toMatchObject([["secret", { code: "forbidden", message: "It is forbidden." }]]);
});

test("a connection refused for its rate says why, and tries again", async () => {
  const { connection, refuseWith, connected } = await serve();
  refuseWith.push("rate_limited");
  await connection.reconnect();
  await until(() => connection.outage.value);
  expect(connection.outage.value).toBe("It is rate_limited.");
  vi.advanceTimersByTime(1000);
  await connected();
  expect(connection.outage.value).toBe("");
});

test("with no token it gets one first, trying until it can", async () => {
  let token: string | undefined;
  const obtain = vi.fn(async () => (token = "new")).mockRejectedValueOnce(new Error("Too many guests."));
  const { connection, connected, handshakes } = await serve({ token: () => token, obtain });
  void connection.reconnect();
  await until(() => connection.outage.value === "Too many guests.");
  vi.advanceTimersByTime(3000);
  await connected();
  expect(handshakes).toMatchObject([{ token: "new" }]);
});
