import { expect, test } from "vitest";
import { sheetNote } from "../../src/logic/narration";
import { passedTo, reopenedAt, seatingAt, takesFromPartner } from "../../src/logic/seating";
import type { Bid } from "../../src/wire";
import { t } from "../../src/words";
import { SCORED, update } from "../updates";

const SEATS = [0, 1, 2, 3];

test("only a double misère's contractor passes cards, and only their partner takes them", () => {
  const { view } = update({ view: { contract: { seat: 2, bid: "DMIS" }, needed: 0 } });
  expect(SEATS.map((seat) => passedTo(view, seat))).toEqual([undefined, undefined, "Nora", undefined]);
  expect(SEATS.filter((seat) => takesFromPartner(view, seat))).toEqual([0]);
  expect(passedTo({ ...view, contract: { seat: 2, bid: "MIS" }, out: [0] }, 2)).toBeUndefined();
  expect(passedTo(update().view, 2)).toBeUndefined();
});

test.each([
  ["6H PASS PASS PASS", -1],
  ["6H 7S PASS PASS 7H", -1],
  ["6H PASS PASS PASS 7S PASS 8C", 4],
])("the auction %s was reopened at %i", (calls, index) => {
  const bids = calls.split(" ").map((bid, turn) => ({ seat: turn % 4, bid: bid as Bid }));
  expect(reopenedAt(update({ view: { bids } }).view)).toBe(index);
});

test("the score sheet names both players of a double misère, and says why a hand was redealt", () => {
  const seating = seatingAt(update());
  expect(sheetNote({ ...SCORED, contract: { seat: 1, bid: "DMIS" } }, seating)).toBe(
    t("table.sheet_note", { names: ["Eli", "Wes"], outcome: "made" }),
  );
  const headline = "Eli had no ace, picture card or joker";
  expect(sheetNote({ ...SCORED, contract: null, shown: { seat: 1, cards: [] }, headline }, seating)).toBe(
    headline,
  );
});
