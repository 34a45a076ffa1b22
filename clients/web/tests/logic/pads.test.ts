import { expect, test } from "vitest";
import { afterReplies, type Entry, isSameHand, type Reply, repliesOf } from "../../src/logic/padEntry";
import { draftOn, renumbered, sidesFor, type Waiting } from "../../src/logic/pads";
import type { Pad } from "../../src/wire";

function padFor(players: number, more: object = {}): Pad {
  const ladder = [
    { bid: "7H", value: 200, misere: false, partner: players === 5 },
    { bid: "MIS", value: 250, misere: true, partner: false },
  ];
  return {
    sides: sidesFor(players, 2),
    ladder,
    no_contract: "thrown_in",
    game: 1,
    sheet: [],
    ...more,
  } as unknown as Pad;
}

test.each<[string, Pad, Reply[], Entry]>([
  ["two sides need one count", padFor(4), [3, "7H", 8], { seat: 3, bid: "7H", tricks: [2, 8] }],
  ["the third side has the rest", padFor(3), [1, "7H", 7, 2], { seat: 1, bid: "7H", tricks: [2, 7, 1] }],
  ["a slam leaves nothing to ask", padFor(3), [2, "7H", 10], { seat: 2, bid: "7H", tricks: [0, 0, 10] }],
  [
    "a called partner's tricks go with the bidder's",
    padFor(5),
    [1, "7H", 4, 7, 0, 3],
    { seat: 1, bid: "7H", partner: 4, tricks: [0, 7, 3, 0, 0] },
  ],
  ["a misère is made or lost", padFor(5), [0, "MIS", 1], { seat: 0, bid: "MIS", tricks: [1, 9, 0, 0, 0] }],
  ["a hand is thrown in", padFor(4), [null], { bid: "PASS", tricks: [0, 0] }],
  ["or played out", padFor(4, { no_contract: "played" }), [null, 0], { bid: "PASS", tricks: [0, 10] }],
  ["or either", padFor(4, { no_contract: "either" }), [null, null], { bid: "PASS", tricks: [0, 0] }],
])("%s", (_, pad, replies, entry) => {
  expect(afterReplies(pad, replies.slice(0, -1))).toHaveProperty("asks");
  expect(afterReplies(pad, replies)).toEqual(entry);
  expect(repliesOf(pad, entry)).toEqual(replies);
});

test("a defender is offered only the tricks that are left", () => {
  expect(afterReplies(padFor(3), [1, "7H", 7])).toMatchObject({ asks: "tricks", sides: [0], most: 3 });
});

test("a lost misère is the same hand however many tricks it took", () => {
  const lost = (tricks: number[]): Entry => ({ seat: 0, bid: "MIS", tricks });
  expect(isSameHand(padFor(4), lost([1, 9]), lost([3, 0]))).toBe(true);
  expect(isSameHand(padFor(4), lost([1, 9]), lost([0, 10]))).toBe(false);
});

test("a half-entered hand keeps its number when it is overtaken, until another has been played", () => {
  const draft = { game: 1, hand: 3, replies: [0] };
  const after = (lines: number, game = 1) =>
    draftOn(padFor(4, { game, sheet: Array(lines).fill({}) }), { draft, waiting: [] });
  expect([after(2), after(3)]).toEqual([draft, draft]);
  expect(after(1)).toEqual({ ...draft, hand: 2 });
  expect(after(4)).toEqual({ game: 1, hand: 5, replies: [] });
  expect(after(2, 2)).toEqual({ game: 2, hand: 3, replies: [] });
});

test("hands that wait can follow the sheet's last, and a correction keeps its place", () => {
  const waiting = [{ hand: 2 }, { hand: 1, correct: true }, { hand: 3 }] as Waiting[];
  const hands = renumbered(padFor(4, { sheet: Array(4).fill({}) }), waiting);
  expect(hands.map(({ hand }) => hand)).toEqual([5, 1, 6]);
});
