import { expect, test } from "vitest";
import { findAction, seatsOnOffer } from "../../src/logic/actions";
import type { Action } from "../../src/wire";
import { seat, update } from "../updates";

test("an action is found by its seat, and is ready to send", () => {
  const listing = update({
    actions: [
      { command: "table.join", seat: 0 },
      { command: "table.remove", seat: 1, user: "eli" },
      { command: "table.configure", needs: ["name"] },
    ],
  });
  expect(findAction(listing, "table.remove", 1)).toEqual({
    command: "table.remove",
    table: "k7m2",
    seat: 1,
    user: "eli",
  });
  expect(findAction(listing, "table.configure")).toEqual({ command: "table.configure", table: "k7m2" });
  expect(findAction(listing, "table.remove", 0)).toBeUndefined();
  expect(findAction(listing, "table.join")).toBeUndefined();
});

test("an onlooker is offered each taken seat that they can join, or else ask for", () => {
  const actions: Action[] = [
    { command: "table.join" },
    { command: "table.ask_seat", seat: 0 },
    { command: "table.join", seat: 0 },
    { command: "table.ask_seat", seat: 1 },
    { command: "table.join", seat: 2 },
  ];
  const view = { seats: [seat("Magpie"), seat("Eli"), null, seat("Wes")] };
  const offered = seatsOnOffer(update({ actions, you: null, view }));
  expect(offered.map(({ command, seat }) => `${command} ${seat}`)).toEqual([
    "table.join 0",
    "table.ask_seat 1",
  ]);
});
