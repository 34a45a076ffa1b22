import { expect, test } from "vitest";
import { arrivalsOf, isHere, rollOf, withPartners } from "../../src/logic/members";
import type { TournamentSettings } from "../../src/wire";
import { entrant, tournament } from "../tournaments";

test("a list that is pasted again adds nobody twice, but a further namesake is new", () => {
  const entrants = ["Anne Roy", "Émile", "Margaret", "Margaret (2)"].map((name) => entrant(name));
  const lines = [["Roy, Anne"], ["EMILE", "Bo"], ["Margaret"], ["Margaret"], ["Margaret"]];
  const arrivals = arrivalsOf(tournament({ entrants }), lines);
  expect(arrivals.filter(({ isIn }) => !isIn)).toMatchObject([
    { names: ["Bo"], isNamesake: false },
    { names: ["Margaret"], isNamesake: true },
  ]);
});

test("two on a line are a pair only where the night has pairs", () => {
  const night = tournament({ settings: { pairs: true } as TournamentSettings });
  const lines = [
    ["Di", "Ed"],
    ["Flo", "Gus", "Hal"],
  ];
  expect(arrivalsOf(night, lines).map(({ names }) => names.length)).toEqual([2, 1, 1, 1]);
  expect(arrivalsOf(tournament(), lines)).toHaveLength(5);
});

test("the roll has the series' members and tonight's, by name", () => {
  const night = tournament({ entrants: [entrant("Cy"), entrant("Ada", { withdrawn: true, placed: true })] });
  const roll = rollOf(night, [{ id: "bea", name: "Bea", nights: 3 }]);
  expect(roll.map((each) => [each.name, isHere(each)])).toEqual([
    ["Ada", false],
    ["Bea", false],
    ["Cy", true],
  ]);
});

test("last week's partners are a pair again, once both are ticked", () => {
  const member = (id: string, partner: string) => ({ id, name: id, nights: 1, partner });
  const [ada, bea, cy] = [member("ada", "bea"), member("bea", "ada"), member("cy", "ada")];
  expect(withPartners([ada, bea, cy], [])).toEqual([["ada", "bea"], ["cy"]]);
  expect(withPartners([bea], [])).toEqual([["bea"]]);
  expect(withPartners([bea], [ada])).toEqual([["bea", "ada"]]);
});
