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

test("an onlooker is offered the taken seats that they can join, or else those that they can ask for", () => {
  const offered = (...actions: Action[]) => {
    const { asking, seats } = seatsOnOffer(
      update({ actions, you: null, view: { seats: [seat("Nora"), seat("Eli"), null, null] } }),
    );
    return [asking, ...seats.map(({ command, seat }) => `${command.command} ${seat}`)];
  };
  const ask: Action = { command: "table.ask_seat", seat: 1 };
  expect(offered({ command: "table.join", seat: 0 }, ask)).toEqual([false, "table.join 0"]);
  expect(offered({ command: "table.join" }, { command: "table.join", seat: 2 }, ask)).toEqual([
    true,
    "table.ask_seat 1",
  ]);
});
