import { expect, test } from "vitest";
import { attendees, menuItems } from "../../src/logic/menu";
import type { Action } from "../../src/wire";
import { t } from "../../src/words";
import { seat, update } from "../updates";

test("the host of a private table has nothing that the server does not list", () => {
  expect(menuItems(update({ view: { host: "ada" } }))).toEqual([]);
});

test("the menu has each offer, and each of its actions that the server has labelled", () => {
  const table = "k7m2";
  const pause = { command: "table.pause", label: "Pause", caution: "Sure?" } as const;
  const actions: Action[] = [
    pause,
    { command: "table.leave" },
    { command: "table.configure", needs: ["spectators"] },
  ];
  const kind = "concede";
  expect(menuItems(update({ actions, you: { offers: [kind] } }))).toEqual([
    {
      command: "offer",
      table,
      turn: 7,
      kind,
      label: t("action.offer", { kind }),
      caution: t("action.offer_caution", { kind, partners: 1 }),
    },
    { command: "table.configure", table, spectators: false, label: t("table.spectators", { allow: false }) },
    { ...pause, table },
  ]);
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
  expect(told.slice(2).map(({ name, role }) => `${name} ${role}`)).toEqual(["Sol watching", "Bea gone"]);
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
