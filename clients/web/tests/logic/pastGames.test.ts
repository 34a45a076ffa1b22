import { expect, test } from "vitest";
import { figuresInWords, seatHeldBy } from "../../src/logic/pastGames";
import type { GameRecord } from "../../src/wire";

const player = (name: string) => ({ id: name.toLowerCase(), name, bot: false });
const NAMES = ["Nora", "Eli", "Ada"];

test("a substitute finds their own seat", () => {
  const record = { players: NAMES.map(player), substitutes: [{ ...player("Zoe"), seat: 1 }] } as GameRecord;
  expect(["nora", "zoe", "stranger"].map((user) => seatHeldBy(record, user))).toEqual([0, 1, undefined]);
});

test("figures start with the viewer's, and more than two have names", () => {
  const seating = { names: NAMES, sides: [[0], [1], [2]], bottom: 1 };
  expect(figuresInWords([90, 510, -40], seating)).toBe("Eli 510, Ada −40, Nora 90");
  expect(figuresInWords([90, 510], { ...seating, sides: [[0], [1]] }, "form.signed")).toBe("+510 to +90");
});
