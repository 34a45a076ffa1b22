import { expect, test } from "vitest";
import {
  nameOf,
  partnersOf,
  placeOf,
  type Seating,
  seatColour,
  seatingAt,
  sideHeading,
  sideNames,
  sidesInOrder,
} from "../../src/logic/seating";
import { seat, update } from "../updates";

test("a player is at the bottom, with their side first and in the first colour", () => {
  const west = update({ you: { seat: 3 } });
  const seating = seatingAt(west);
  expect([0, 1, 2, 3].map((each) => placeOf(seating, each))).toEqual(["left", "top", "right", "bottom"]);
  expect([0, 1, 2, 3].map((each) => seatColour(seating, each))).toEqual([
    "team-1",
    "team-0",
    "team-1",
    "team-0",
  ]);
  expect(sidesInOrder(seating).map((side) => [side, sideHeading(west, side)])).toEqual([
    [1, "Us"],
    [0, "Them"],
  ]);
});

test("a spectator has South at the bottom, and sees names", () => {
  const watching = update({ you: null });
  expect(placeOf(seatingAt(watching), 2)).toBe("bottom");
  expect(sideHeading(watching, 1)).toBe("Eli and Wes");
});

test("an empty seat goes by its compass point", () => {
  expect(nameOf(seatingAt(update({ view: { seats: [seat("Nora"), null, null, null] } })), 1)).toBe("East");
});

test("sides need not be two, nor alternate", () => {
  const seating: Seating = {
    names: ["A", "B", "C", "D", "E", "F"],
    sides: [
      [0, 3],
      [1, 4],
      [2, 5],
    ],
    bottom: 4,
  };
  expect(sidesInOrder(seating)).toEqual([1, 2, 0]);
  expect(partnersOf(seating, 5)).toEqual([2]);
  expect(sideNames(seating, 0)).toBe("A and D");
});
