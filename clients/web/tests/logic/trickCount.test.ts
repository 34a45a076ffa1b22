import { expect, test } from "vitest";
import { contractTerms, tricksHeld, tricksNeeded, tricksTaken } from "../../src/logic/trickCount";
import type { View } from "../../src/wire";
import { update } from "../updates";

test.each([
  [0, 0, "need 7", "need 4"],
  [6, 3, "need 1", "need 1"],
  [7, 1, "made it", "too few"],
  [2, 4, "too few", "beat it"],
])("a bid of seven, at %i tricks to %i: %s and %s", (ours, theirs, ...words) => {
  const now = update({ view: { tricks: [ours, theirs] } });
  expect([tricksNeeded(now, 0), tricksNeeded(now, 1)]).toEqual(words);
});

test("tricks are counted from the contractor's side", () => {
  const misere = update({ view: { contract: { seat: 3, bid: "MIS" }, tricks: [4, 0] } });
  expect(tricksTaken(misere)).toEqual({ contractor: 0, defenders: 4 });
});

test("a player reads we and they, and a spectator compass points", () => {
  const held = (you: null | object) =>
    [0, 1].map((side) => tricksHeld(update({ view: { tricks: [3, 1] }, you }), side));
  expect(held({ seat: 1 })).toEqual(["They have 3", "We have 1"]);
  expect(held(null)).toEqual(["N–S have 3", "E–W have 1"]);
});

test.each<[string, Partial<View>]>([
  ["for 200 · hearts are trumps", {}],
  ["for 200 · joker in clubs", { trumps: null, joker_suit: "C" }],
  ["for 200", { trumps: null, needed: 0 }],
  ["10 a trick · no trumps", { contract: null, trumps: null, needed: null }],
])("a hand's terms: %s", (terms, view) => {
  expect(contractTerms(update({ view }).view)).toBe(terms);
});
