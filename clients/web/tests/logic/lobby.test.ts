import { expect, test } from "vitest";
import { afterChange, factsOf, playersAt, publicRows } from "../../src/logic/lobby";
import type { Row } from "../../src/wire";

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
