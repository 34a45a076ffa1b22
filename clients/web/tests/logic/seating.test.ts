import { expect, test } from "vitest";
import {
  auctionInRounds,
  directionOf,
  lookOf,
  nameOf,
  PLACES,
  partnersOf,
  placeOf,
  type Seating,
  seatColour,
  seatingAt,
  seatsAt,
  sideHeading,
  sideNames,
  sidesInOrder,
} from "../../src/logic/seating";
import { t } from "../../src/words";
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
    [1, t("table.us")],
    [0, t("table.them")],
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

test.each([
  [2, [[1], [], [0], []]],
  [3, [[1], [2], [], [0]]],
  [4, [[1], [2], [3], [0]]],
  [5, [[1], [2, 3], [], [4, 0]]],
  [6, [[1], [2, 3], [4], [5, 0]]],
])("%i seats go clockwise round the edges", (count, edges) => {
  const seating: Seating = { names: Array(count).fill("A"), sides: [], bottom: 1 };
  expect(PLACES.map((place) => seatsAt(seating, place))).toEqual(edges);
});

test("a card lies towards whoever played it", () => {
  const directions = [2, 3, 0, 1].map((each) => directionOf(seatingAt(update()), each));
  expect(directions.map(({ x, y }) => [x, y])).toEqual([
    [0, 1],
    [-1, 0],
    [0, -1],
    [1, 0],
  ]);
});

test("with six, the cards at each side lie in the order of the seats there", () => {
  const seating: Seating = { names: Array(6).fill("A"), sides: [], bottom: 0 };
  const directions = [1, 2, 4, 5].map((each) => directionOf(seating, each));
  expect(directions.map(({ x, y }) => [x, Math.sign(y)])).toEqual([
    [-1, 1],
    [-1, -1],
    [1, -1],
    [1, 1],
  ]);
});

test("a look goes with a name from table to table, and no two at a table share one", () => {
  const looks = (...names: string[]) =>
    names.map((_, seat) => lookOf({ names, sides: [], bottom: 0 }, seat, 8));
  expect(looks("Ada", "Eli")).toEqual(looks("Eli", "Ada").reverse());
  expect(new Set(looks(...Array(6).fill("Sam"))).size).toBe(6);
});

test("the auction has a column for each seat, and a gap for whoever has passed", () => {
  const calls = [
    [2, "6H"],
    [3, "PASS"],
    [0, "7S"],
    [1, "PASS"],
    [2, "7H"],
    [0, "PASS"],
  ] as const;
  const { view } = update({ view: { bids: calls.map(([seat, bid]) => ({ seat, bid })) } });
  expect(auctionInRounds(view)).toEqual({
    seats: [2, 3, 0, 1],
    rounds: [
      ["6H", "PASS", "7S", "PASS"],
      ["7H", undefined, "PASS", undefined],
    ],
  });
});
