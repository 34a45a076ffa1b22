import { expect, test } from "vitest";
import { afterChange, publicRows } from "../../src/logic/lobby";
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

test("tables with room come first, and the user's own are left out", () => {
  const all = [
    row("full", { free_seats: [] }),
    row("open seat", { status: "playing" }),
    row("old"),
    row("mine"),
    row("new", { created_at: 2 }),
  ];
  expect(publicRows(all, [row("mine")]).map(({ table }) => table)).toEqual([
    "new",
    "old",
    "open seat",
    "full",
  ]);
});
