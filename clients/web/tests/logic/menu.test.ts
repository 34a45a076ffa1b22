import { expect, test } from "vitest";
import { menuItems } from "../../src/logic/menu";
import type { Action } from "../../src/wire";
import { SETTINGS, update } from "../updates";

const actions: Action[] = [
  { command: "table.pause" },
  { command: "table.leave" },
  { command: "table.stand_in", seat: 1 },
  { command: "table.stand_in", seat: 2 },
  { command: "table.configure", needs: ["spectators"] },
];

test("the host of a private table has nothing that the server does not list", () => {
  expect(menuItems(update({ view: { host: "ada" } }))).toEqual([]);
});

test("each offer and action has its words and its command", () => {
  const table = "k7m2";
  const items = menuItems(update({ actions, you: { offers: ["claim", "from a newer server" as never] } }));
  expect(items.map(({ label, command }) => [label, command])).toEqual([
    ["Claim the rest", { command: "offer", table, turn: 7, kind: "claim" }],
    ["Bar spectators", { command: "table.configure", table, spectators: false }],
    ["Pause", { command: "table.pause", table }],
    ["A bot for Eli", { command: "table.stand_in", table, seat: 1 }],
    ["Let a bot play for me", { command: "table.stand_in", table, seat: 2 }],
    ["Leave the game", { command: "table.leave", table }],
  ]);
});

test("only a rated game warns of a loss", () => {
  const warned = (rated: boolean) =>
    menuItems(update({ actions, view: { settings: { ...SETTINGS, rated } } })).flatMap(
      ({ label, caution }) => (caution?.includes("a loss") ? [label] : []),
    );
  expect(warned(false)).toEqual([]);
  expect(warned(true)).toEqual(["Let a bot play for me", "Leave the game"]);
});
