import { expect, test } from "vitest";
import { attendees, menuItems } from "../../src/logic/menu";
import type { Action } from "../../src/wire";
import { SETTINGS, seat, update } from "../updates";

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

test("a host with no seat can pause, and call a bot for someone", () => {
  const items = menuItems(
    update({ you: null, actions: [{ command: "table.pause" }, { command: "table.stand_in", seat: 1 }] }),
  );
  expect(items.map(({ label }) => label)).toEqual(["Pause", "A bot for Eli"]);
});

test("people can be removed or let back as the server lists, and the viewer and bots are left out", () => {
  const view = {
    seats: [seat("Magpie", { level: "steady" }), seat("Eli"), seat("Ada")],
    removed: [{ id: "rex", name: "Rex" }],
  };
  const chat = ["Eli", "Bea", "Rex", "Ada", "Bea"].map((name, id) => ({
    table: "k7m2",
    id,
    user: name.toLowerCase(),
    name,
    text: "Hi",
    spectator: false,
  }));
  const listed = (...actions: Action[]) =>
    attendees(update({ view, actions }), chat, "ada").map(({ name, role, remove, readmit }) => [
      name,
      role,
      remove ?? readmit,
    ]);
  expect(listed()).toEqual([
    ["Eli", "playing", undefined],
    ["Rex", "banned", undefined],
    ["Bea", "watching", undefined],
  ]);
  const told = attendees(update({ view }), chat, "ada", [{ id: "sol", name: "Sol" }]);
  expect(told.slice(2).map(({ name, role }) => `${name} ${role}`)).toEqual([
    "Sol watching",
    "Bea not here now",
  ]);
  const table = "k7m2";
  expect(
    listed(
      { command: "table.remove", seat: 1, user: "eli" },
      { command: "table.remove", needs: ["user"] },
      { command: "table.readmit", user: "rex" },
    ).map(([, , command]) => command),
  ).toEqual([
    { command: "table.remove", table, seat: 1, user: "eli" },
    { command: "table.readmit", table, user: "rex" },
    { command: "table.remove", table, user: "bea" },
  ]);
});
