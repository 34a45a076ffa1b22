import { expect, test } from "vitest";
import {
  bidderOf,
  earlyEnd,
  handSeating,
  resultInWords,
  seatHeldBy,
  stepInWords,
  wholeGameSeating,
} from "../../src/logic/pastGames";
import type { GameRecord, PastGame, Replay, Step } from "../../src/wire";
import { SCORED, update } from "../updates";

const player = (name: string) => ({ id: name.toLowerCase(), name, bot: false });
const passed = (by?: string) => ({ bids: [{ seat: 1, bid: "PASS", by }], plays: [] });
// Zoe takes Eli's seat for hand 2, and a bot stands in for her in hand 3.
const RECORD = {
  players: ["Nora", "Eli", "Ada", "Wes"].map(player),
  substitutes: [{ ...player("Zoe"), seat: 1 }],
  sides: update().view.sides,
  hands: [passed(), passed("zoe"), passed("bot")],
} as unknown as GameRecord;
const bidBy = (name: string) => ({ seat: 1, name, move: { bid: "7H", label: "7♥" } }) as Step;

test("a seat is named for whoever had it in that hand", () => {
  expect([1, 2, 3].map((hand) => handSeating(RECORD, hand).names[1])).toEqual(["Eli", "Zoe", "Zoe"]);
  expect(wholeGameSeating(RECORD).names).toEqual(["Nora", "Eli (then Zoe)", "Ada", "Wes"]);
});

test("a substitute finds their own seat", () => {
  expect(["nora", "zoe", "stranger"].map((user) => seatHeldBy(RECORD, user))).toEqual([0, 1, undefined]);
});

test("a move and a contract are credited to whoever made them", () => {
  const seating = handSeating(RECORD, 3);
  expect(stepInWords({} as Step, seating)).toBe("The deal.");
  expect(stepInWords(bidBy("Zoe"), seating)).toBe("Zoe bids 7♥.");
  expect(stepInWords(bidBy("A bot"), seating)).toBe("A bot (for Zoe) bids 7♥.");
  const card = { seat: 3, name: "Wes", move: { card: "AS", label: "A♠" }, winner: 0 } as Step;
  expect(stepInWords(card, seating)).toBe("Wes plays A♠. Nora wins the trick.");
  const replay = { steps: [{}, bidBy("A bot")], summary: SCORED } as Replay;
  expect(bidderOf(replay, seating)).toBe("A bot (for Zoe)");
});

test.each([
  [{ outcome: "conceded", winner: 0 }, "Zoe and Wes conceded the game"],
  [{ outcome: "abandoned" }, "The game was abandoned"],
  [{ outcome: "won", winner: 0 }, undefined],
  [{}, undefined],
])("a hand that ends %j says %s", (end, words) => {
  expect(earlyEnd(end as Replay, handSeating(RECORD, 3))).toBe(words);
});

test.each([
  [[[0], [1]], [90, 510], "510 to 90 against Nora"],
  [[[0], [1], [2]], [90, 510, -40], "on 510 against Ada (−40) and Nora (90)"],
  [
    [
      [0, 2],
      [1, 3],
    ],
    [90, 510],
    "510 to 90 with Wes, against Nora and Ada",
  ],
])("a game among %j is told from one player's side", (sides, scores, words) => {
  const players = RECORD.players.slice(0, sides.flat().length);
  expect(resultInWords({ players, sides, scores, seat: 1, substitutes: [] } as unknown as PastGame)).toBe(
    words,
  );
});

test("a stopped game says so on its last hand alone", () => {
  const seating = wholeGameSeating({ players: [], substitutes: [], sides: [] });
  expect(earlyEnd({ outcome: "won" } as Replay, seating, true)).toBe("The game was stopped");
  expect(earlyEnd({} as Replay, seating, true)).toBeUndefined();
});
