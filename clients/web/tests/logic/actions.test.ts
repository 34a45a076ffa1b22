import { expect, test } from "vitest";
import { findAction, promptOf } from "../../src/logic/actions";
import type { Prompt } from "../../src/wire";
import { update } from "../updates";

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

test("a role's prompt is the first that applies to this turn and this time, with answers to send", () => {
  const prompts: Prompt[] = [
    { kind: "offer", role: "question", text: "" },
    { kind: "away", role: "status", text: "", to_act: 1, answers: [{ command: "table.stand_in", seat: 1 }] },
    { kind: "offer_bots", role: "status", text: "", after: 15_000 },
    { kind: "waiting", role: "status", text: "" },
  ];
  const status = (to_act: number, now: number) =>
    promptOf(update({ prompts, view: { to_act } }), "status", now);
  expect([status(0, 14_999)?.kind, status(0, 15_000)?.kind]).toEqual(["waiting", "offer_bots"]);
  expect(status(1, 0)?.answers).toEqual([{ command: "table.stand_in", table: "k7m2", seat: 1 }]);
  expect(promptOf(update({ prompts }), "aside")).toBeUndefined();
});
