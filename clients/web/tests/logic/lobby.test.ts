import { expect, test } from "vitest";
import {
  afterChange,
  factsOf,
  playersAt,
  publicRows,
  unfinished,
  waitingForPlayers,
} from "../../src/logic/lobby";
import type { Row, TournamentRow } from "../../src/wire";

const row = (table: string, fields: Partial<Row> = {}) =>
  ({ table, status: "waiting", free_seats: [0], created_at: 1, ...fields }) as Row;

test("a change replaces, adds and removes rows", () => {
  const tables = [row("b", { status: "playing" }), row("d")];
  expect(afterChange([row("a"), row("b"), row("c")], { tables, removed: ["c"] })).toEqual([
    row("a"),
    ...tables,
  ]);
});

test("tables come in the server's order, longest waiting first, and the user's own are left out", () => {
  const all = [
    row("full", { place: 2, created_at: 0 }),
    row("new", { place: 0, created_at: 2 }),
    row("mine", { place: 0 }),
    row("old", { place: 0 }),
  ];
  expect(publicRows(all, [row("mine")]).map(({ table }) => table)).toEqual(["old", "new", "full"]);
});

test("a row says who is there, and its preset, clock and pace", () => {
  const busy = row("a", {
    status: "playing",
    scores: [120, -40],
    summary: ["classic", "45 s a move", "relaxed"],
    spectators: 2,
    seats: [
      { name: "Nora", bot: false, present: true },
      { name: "Eli", bot: false, present: false },
      { name: "Wren", bot: true, present: true },
      null,
    ],
  });
  expect(playersAt(busy)).toBe("Nora, Eli (away) and Wren (bot)");
  expect(factsOf(busy)).toBe(
    "4 players · 120 to −40 · 1 free seat · classic · 45 s a move · relaxed · 2 watching",
  );
});

test("only a table where a person waits is offered, and a rated one only to someone with an account", () => {
  const all = [
    row("open", { place: 0 }),
    row("rated", { place: 0, rated: true }),
    row("begun", { place: 1 }),
  ];
  expect(waitingForPlayers(all, true)).toEqual(all.slice(0, 2));
  expect(waitingForPlayers(all, false)).toEqual(all.slice(0, 1));
});

test("a club night's table comes first, then people, and the bots last", () => {
  const person = { name: "Nora", bot: false, present: true };
  const game = (table: string, other: object, fields = {}) =>
    row(table, { status: "playing", scores: [0, 0], seats: [person, { ...person, ...other }], ...fields });
  const night = (id: string, fields = {}) =>
    ({ id, status: "playing", round: 1, rounds: 2, yours: true, ...fields }) as TournamentRow;
  const found = unfinished(
    [
      game("bots", { bot: true, level: "steady" }),
      game("people", {}),
      game("round", {}, { tournament: "a" }),
    ],
    [night("a"), night("b"), night("over", { status: "over" }), night("public", { yours: false })],
  );
  expect(found.map(({ address, leavable }) => [address, Boolean(leavable)])).toEqual([
    ["/t/round", false],
    ["/t/people", true],
    ["/n/b", false],
    ["/t/bots", true],
  ]);
});

test("slow games that wait for the user come first, by deadline, and those that wait for others last", () => {
  const seats = [
    { name: "Ada", bot: false, present: true },
    { name: "Ben", bot: false, present: true },
  ];
  const game = (table: string, fields: Partial<Row>) =>
    row(table, { status: "playing", scores: [0, 0], seats, slow: true, ...fields });
  const games = unfinished(
    [
      game("theirs", { your_turn: false, waiting_for: [1] }),
      game("bots", { slow: false, seats: seats.slice(1) }),
      game("no-clock", { your_turn: true }),
      game("soon", { your_turn: true, deadline: Date.now() + 26 * 3_600_000 }),
    ],
    [],
  );
  expect(games.map(({ address }) => address)).toEqual(["/t/soon", "/t/no-clock", "/t/bots", "/t/theirs"]);
  expect(games[0]?.facts).toContain("1d 2h");
});
