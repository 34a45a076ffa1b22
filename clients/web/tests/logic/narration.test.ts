import { expect, test } from "vitest";
import { ending, handHeadline, narrate, narrateStep } from "../../src/logic/narration";
import { seatingAt } from "../../src/logic/seating";
import type { HandScored, Step, TableEvent } from "../../src/wire";
import { SCORED, update } from "../updates";

const seating = seatingAt(update());

test.each<[string, TableEvent]>([
  ["Eli deals.", { type: "dealt", dealer: 1 }],
  ["Ada passes.", { type: "bid", seat: 2, bid: "PASS" }],
  ["Ada bids 10 no trumps.", { type: "bid", seat: 2, bid: "10NT" }],
  ["Wes wins the auction with open misère.", { type: "auction_won", seat: 3, bid: "OMIS" }],
  ["Wes discards, and puts the joker in hearts.", { type: "discarded", seat: 3, joker_suit: "H" }],
  ["Ada plays the joker, naming clubs.", { type: "card", seat: 2, card: "JK", suit: "C" }],
  ["A bot, for Nora, plays the 10 of spades.", { type: "card", seat: 0, card: "TS", by_bot: true }],
  ["Nora wins the trick.", { type: "trick_won", seat: 0 }],
  ["Eli made 7 hearts with 8 tricks. Nora and Ada have 20 and Eli and Wes have 200.", SCORED],
  ["Eli claims the remaining tricks.", { type: "offered", id: 1, kind: "claim", seat: 1 }],
  [
    "Eli's take-back is declined.",
    { type: "offer_closed", id: 1, kind: "take_back", seat: 1, accepted: false },
  ],
  ["Bea asks for the West seat.", { type: "seat_asked", seat: 3, name: "Bea" }],
  ["{seat} sits North.", { type: "seated", seat: 0, name: "{seat}" }],
])("%s", (sentence, event) => {
  expect(narrate(event, update())).toBe(sentence);
});

test("an event from a newer server is passed over", () => {
  expect(narrate({ type: "fireworks" } as never, update())).toBeUndefined();
});

test("a claim in a misère is to lose the tricks", () => {
  const claim: TableEvent = { type: "offered", id: 1, kind: "claim", seat: 1 };
  expect(narrate(claim, update({ view: { needed: 0 } }))).toBe("Eli claims to lose the remaining tricks.");
});

test.each<[string, Partial<HandScored>]>([
  ["Eli lost 7 hearts with 1 trick", { made: false, tricks: [9, 1] }],
  ["Ada made misère", { contract: { seat: 2, bid: "MIS" } }],
  ["Eli was playing 7 hearts", { made: null, ended_by: "concession" }],
  ["Nobody bid", { contract: null, ended_by: "passes" }],
  ["The hand was not played", { contract: null, ended_by: "abandonment" }],
])("a hand's headline: %s", (headline, changes) => {
  expect(handHeadline({ ...SCORED, ...changes }, seating)).toBe(headline);
});

test("each way for a game to end", () => {
  expect(ending({ winner: 1, outcome: "won" }, seating)).toBe("Eli and Wes win");
  expect(ending({ winner: 0, outcome: "conceded" }, seating)).toBe("Nora and Ada win by concession");
  expect(ending({ winner: null, outcome: "tied" }, seating)).toBe("The game is tied");
  expect(ending({ winner: null, outcome: "abandoned" }, seating)).toBe("The game was abandoned");
});

test("the steps of a replay", () => {
  const told = (step: Partial<Step>) => narrateStep(step as Step, seating);
  expect(told({})).toBe("The deal.");
  expect(told({ seat: 0, move: { bid: "PASS", label: "pass" } })).toBe("Nora passes.");
  expect(told({ seat: 3, move: { card: "AS", label: "A♠" }, winner: 0 })).toBe(
    "Wes plays A♠. Nora wins the trick.",
  );
});
