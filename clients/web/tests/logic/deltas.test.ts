import { expect, test } from "vitest";
import { Deltas } from "../../src/logic/deltas";
import type { Update } from "../../src/logic/messages";

const head = { table: "k7m2xq9d", seq: 1, now: 0, events: [] };
const start = () =>
  ({
    ...head,
    view: { turn: 1, seats: [{ cards: 9 }, { cards: 9 }], trick: [{ card: "5S" }], summary: {} },
    you: { legal: { cards: ["9S"] } },
    actions: [],
    prompts: [],
    history: {},
    cannot_sit: "Rated.",
  }) as unknown as Update;

test("changes apply to a copy, and nothing but the view, you, actions and prompts is carried over", () => {
  const [deltas, first] = [new Deltas(), start()];
  deltas.whole(first);
  const set = { "view.seats.1.cards": 8, "view.trick.1": { card: "9S" }, "you.legal": null };
  expect(deltas.whole({ ...head, seq: 2, set, unset: ["view.summary"] })).toStrictEqual({
    ...head,
    seq: 2,
    view: { turn: 1, seats: [{ cards: 9 }, { cards: 8 }], trick: [{ card: "5S" }, { card: "9S" }] },
    you: { legal: null },
    actions: [],
    prompts: [],
  });
  expect(first).toStrictEqual(start());
  expect(deltas.whole({ ...head, seq: 3 })?.view.trick).toHaveLength(2);
  expect(deltas.whole({ ...head, table: "other" })).toBeUndefined();
});
