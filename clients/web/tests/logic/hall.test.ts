import { expect, test } from "vitest";
import { drawByName, nextMissing, scoreOf } from "../../src/logic/hall";
import { entrant, table, tournament } from "../tournaments";

test.each(["-120", "−120", "–120", "— 120", " 120- ", "(120)", "－１２０"])(
  "%j is a loss of 120",
  (typed) => {
    expect(scoreOf(typed)).toBe(-120);
  },
);

test("a score may have a plus sign and thousands", () => {
  expect(["+40", "1,020", "1\u202f020", "0", "-0"].map(scoreOf)).toEqual([40, 1020, 1020, 0, 0]);
});

test.each(["", "-", "12.5", "12O", "120 40", "-120-", "(120", "1e3", "200000"])("%j is no score", (typed) => {
  expect(scoreOf(typed)).toBeUndefined();
});

test("the draw by name is in a dictionary's order, with the byes among the rest", () => {
  const night = tournament({
    entrants: ["Zoe", "Émile", "bea", "Fay", "Cy"].map((name) => entrant(name)),
    tables: [table("own", { number: 3, seats: ["zoe", "émile", "bea", "fay"] })],
    byes: ["cy"],
  });
  expect(drawByName(night).map(({ name, table, partner }) => [name, table, partner])).toEqual([
    ["bea", 3, "Zoe"],
    ["Cy", undefined, undefined],
    ["Émile", 3, "Fay"],
    ["Fay", 3, "Émile"],
    ["Zoe", 3, "bea"],
  ]);
});

test("typing goes on to the next table with no result, and then round to those that it passed", () => {
  const tables = [false, true, false, true].map((over, at) => table(`${at}`, { number: at + 1, over }));
  expect(tables.map((each) => nextMissing(tables, each)?.number)).toEqual([3, 3, 1, 1]);
});
