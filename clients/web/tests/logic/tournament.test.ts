import { expect, test } from "vitest";
import { minutesAndSeconds } from "../../src/logic/notation";
import { routeOf } from "../../src/logic/routes";
import { afterMessage, isPlayingIn, takesToTable } from "../../src/logic/tournament";
import { entrant, table, tournament } from "../tournaments";

test("a changed row takes its own place, a new one goes last, and other fields stay or are replaced", () => {
  const changed_tables = [table("new"), table("old", { note: "A revoke" })];
  const message = { id: "night", now: 1000, you: null, changed_tables, changed_entrants: [entrant("Di")] };
  const after = afterMessage(tournament(), message, 1250);
  expect(after?.tables.map((each) => each.note ?? each.table)).toEqual(["A revoke", "own", "new"]);
  expect(after?.entrants.map(({ name }) => name)).toEqual(["Ada", "Bea", "Cy", "Wren", "Di"]);
  expect(after).toMatchObject({ name: "Friday", you: null, clockOffset: 250 });
  expect(afterMessage(after, { id: "night", now: 0, entrants: [] }, 0)?.entrants).toEqual([]);
});

test("changes are nothing without the whole", () => {
  expect(afterMessage(undefined, { id: "night", now: 0, paused: true }, 0)).toBeUndefined();
});

test.each([
  ["/n/night", true, true],
  ["/t/old", true, true],
  ["/", true, false],
  ["/g/old", true, false],
  ["/n/night/ladder", true, false],
  ["/n/other", true, false],
  ["/t/elsewhere", false, false],
  ["/n/night/board", false, false],
  ["/n/night/sheet", false, false],
])("from %s, a new table takes its player: %s; one that they had already: %s", (path, whenNew, whenOld) => {
  expect([true, false].map((isNew) => takesToTable(tournament(), routeOf(path), isNew))).toEqual([
    whenNew,
    whenOld,
  ]);
});

test("a director who plays can open their own page, and a new round still takes them from it", () => {
  const takes = (isNew: boolean) => takesToTable(tournament(), routeOf("/n/night"), isNew, "dot");
  expect([takes(false), takes(true)]).toEqual([false, true]);
});

test("nobody is playing who has withdrawn, or once it is over", () => {
  const entrants = [entrant("Ada"), entrant("Bea", { withdrawn: true })];
  expect(["ada", "bea", "dot"].map((user) => isPlayingIn(tournament({ entrants }), user))).toEqual([
    true,
    false,
    false,
  ]);
  expect(isPlayingIn(tournament({ status: "over" }), "ada")).toBe(false);
});

test("clocks", () => {
  expect([5, 60, 1199].map(minutesAndSeconds)).toEqual(["0:05", "1:00", "19:59"]);
});
