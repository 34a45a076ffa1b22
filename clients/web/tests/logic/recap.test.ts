import { expect, test } from "vitest";
import { isWorthOpening, recapOf } from "../../src/logic/recap";
import type { Card, PastTrick, TableEvent } from "../../src/wire";
import { SCORED, update } from "../updates";

const card = (seat: number, card: Card): TableEvent => ({ type: "card", seat, card });
const WON: TableEvent = { type: "trick_won", seat: 1 };
const DEALT: TableEvent = { type: "dealt", dealer: 0 };
const recap = (missed: TableEvent[], tricks: PastTrick[] = []) =>
  recapOf(update(), { sheet: [], chat: [], tricks, missed });

test("a trick that began before the player left is shown whole, with nothing to close", () => {
  const trick: PastTrick = {
    plays: [
      { seat: 0, card: "5S" },
      { seat: 1, card: "AS" },
    ],
    winner: 1,
  };
  const lines = recap([card(1, "AS"), WON, card(1, "KS")], [trick]);
  expect(lines).toEqual([{ trick }]);
  expect(isWorthOpening(lines)).toBe(false);
});

test("the end of the hand that was left is told, and a hand that was missed whole by its score", () => {
  const hand = [card(1, "AS"), WON, SCORED, DEALT];
  const lines = recap([...hand, ...hand, { type: "bid", seat: 1, bid: "PASS" }]);
  expect(lines.map((line) => Object.keys(line)[0])).toEqual(["trick", "hand", "hand"]);
  expect(isWorthOpening(lines)).toBe(true);
});
