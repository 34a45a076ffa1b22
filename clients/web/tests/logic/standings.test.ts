import { expect, test } from "vitest";
import {
  newcomersIn,
  pageOf,
  partnerInWords,
  placeInWords,
  roomInWords,
  roundScores,
  tableInWords,
  winnersInWords,
} from "../../src/logic/standings";
import { entrant, standing, table, tournament } from "../tournaments";

const standings = [
  standing(1, "wren", 300, { bot: true }),
  standing(1, "ada", 200),
  standing(2, "bea", -40),
  standing(2, "cy", -40),
];

test("a bot neither wins nor shares a place", () => {
  const t = tournament({ standings, status: "over" });
  expect(winnersInWords(t)).toBe("Ada wins.");
  expect(placeInWords(t, "ada")).toBe("You came 1st of 3, with 200.");
  expect(placeInWords(tournament({ standings }), "bea")).toBe("You are equal 2nd of 3, with −40.");
});

test("there is no place or winner before a round is finished", () => {
  const t = tournament();
  expect([placeInWords(t, "ada"), winnersInWords(t)]).toEqual([undefined, undefined]);
});

test("a round that was not played says why", () => {
  const row = standing(1, "ada", 50, { rounds: [62.5, 62.5, 25], how: ["played", "bye", "missed"] });
  expect(roundScores(tournament({ format: "duplicate" }), row)).toEqual([
    "62.5%",
    "62.5% (bye)",
    "25% (missed)",
  ]);
});

test("only a person with no score can take over a place", () => {
  const t = tournament({ status: "between", standings: [standing(1, "ada", 0)] });
  t.entrants.push(entrant("Di", { withdrawn: true }));
  expect(newcomersIn(t).map(({ name }) => name)).toEqual(["Bea", "Cy"]);
});

test("in the first round, when there are no standings, a seat or a bye is a place", () => {
  const t = tournament({ round: 1, tables: [table("own", { round: 1 })], byes: ["di"] });
  t.entrants.push(entrant("Di"), entrant("Eve"));
  expect(newcomersIn(t).map(({ name }) => name)).toEqual(["Eve"]);
});

test("a pair is two who have chosen each other", () => {
  const entrants = [
    entrant("Ada", { partner: "bea" }),
    entrant("Bea", { partner: "ada" }),
    entrant("Cy", { partner: "bea" }),
    entrant("Di", { partner: "gone" }),
  ];
  const [ada, cy, di] = ["ada", "cy", "di"].map((user) =>
    partnerInWords(tournament({ entrants, status: "entering", tables: [] }), user),
  );
  expect([ada, cy]).toEqual(["You and Bea are a pair.", "Waiting for Bea to choose you."]);
  expect(di).toContain("The rest are paired");
});

test("progress counts this round's tables alone", () => {
  const t = tournament();
  expect(roomInWords(t)).toBe("1 of 1 table still playing");
  const states = [{ started: false }, {}, { over: true, stopped: true }, { over: true, started: false }];
  expect(states.map((state) => tableInWords(t, table("own", state)))).toEqual([
    "Sitting down",
    "1 of 4 hands played",
    "Stopped after 1 hand",
    "Not played",
  ]);
});

test("a projector's pages go round", () => {
  expect([0, 1, 2, 3].map((turn) => pageOf([..."abcde"], 2, turn).items.join(""))).toEqual([
    "ab",
    "cd",
    "e",
    "ab",
  ]);
  expect(pageOf([], 2, 7)).toEqual({ items: [], page: 1, pages: 1 });
});
