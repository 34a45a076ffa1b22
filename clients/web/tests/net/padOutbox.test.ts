import { expect, test } from "vitest";
import { PadOutbox } from "../../src/net/padOutbox";
import { refusal, serve, until } from "./server";

const thrownIn = (hand: number) => ({ game: 1, hand, bid: "PASS" as const, tricks: [0, 0] });

test("hands wait for signal and go in order, without one that was undone meanwhile", async () => {
  const server = await serve();
  const outbox = new PadOutbox(server.connection, "undone");
  outbox.add(thrownIn(1));
  outbox.drop(outbox.state.waiting[0]?.key ?? "");
  outbox.add({ ...thrownIn(1), tricks: [4, 6] });
  outbox.add(thrownIn(2));
  await server.connection.reconnect();
  for (const expected of [{ hand: 1, tricks: [4, 6] }, { hand: 2 }]) {
    const { fields, answer } = await server.next();
    expect(fields).toMatchObject(expected);
    answer({ ok: true });
  }
  await until(() => outbox.state.waiting.length === 0);
});

test("a refused hand is kept, and holds up the rest until it is dropped", async () => {
  const server = await serve();
  const outbox = new PadOutbox(server.connection, "refused");
  await server.connection.reconnect();
  outbox.add(thrownIn(1));
  outbox.add(thrownIn(2));
  (await server.next()).answer(refusal("stale"));
  await until(() => outbox.refused);
  expect(outbox.refused).toMatchObject({ hand: { hand: 1 }, error: { code: "stale" } });
  expect(server.received).toEqual([]);
  outbox.drop(outbox.refused?.hand.key ?? "");
  const { fields, answer } = await server.next();
  expect(fields).toMatchObject({ hand: 2 });
  answer({ ok: true });
  await until(() => outbox.state.waiting.length === 0);
});
