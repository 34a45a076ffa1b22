import { expect, test } from "vitest";
import { swapsOf, whomItWaitsFor, whyUnseated, winsSoFar } from "../../src/logic/waitingRoom";
import type { View } from "../../src/wire";
import { seat, update } from "../updates";

const room = (...seats: View["seats"]) => update({ view: { phase: "waiting", seats } });
const [NORA, ADA] = [seat("Nora"), seat("Ada")];
const BOT = seat("Wren", { bot: true, level: "steady", present: false });

test.each([
  [room(NORA, BOT, ADA, seat("Wes")), "Dealing…"],
  [room(NORA, BOT, ADA, seat("Wes", { present: false })), "Waiting for Wes to come back."],
  [
    room(null, null, seat("Ada", { ready: false }), null),
    "Waiting for you to be ready, and for 3 more players.",
  ],
  [
    room(
      seat("Nora", { ready: false }),
      seat("Eli", { present: false }),
      seat("Ada", { ready: false }),
      null,
    ),
    "Waiting for Nora and you to be ready, for Eli to come back, and for 1 more player.",
  ],
])("it says whom it waits for, %#", (waiting, words) => {
  expect(whomItWaitsFor(waiting)).toBe(words);
});

test("a swap is named for what it does", () => {
  const waiting = room(NORA, seat("Eli"), ADA, null);
  expect(swapsOf(waiting, 1)).toEqual([
    { label: "Make Eli my partner", seats: [1, 0] },
    { label: "Swap with me", seats: [1, 2] },
    { label: "Move to West", seats: [1, 3] },
  ]);
  expect(swapsOf(waiting, 0).map(({ label }) => label)).toEqual([
    "Swap with Eli",
    "Swap with me",
    "Move to West",
  ]);
  expect(swapsOf({ ...waiting, you: null }, 1).map(({ label }) => label)).toEqual([
    "Swap with Nora",
    "Swap with Ada",
    "Move to West",
  ]);
  expect(swapsOf(waiting, 3)).toEqual([]);
});

test("games won are by person", () => {
  const view = { seats: [NORA, seat("Eli"), ADA, null] };
  expect(winsSoFar(update({ view: { ...view, wins: [2, 1, 0, 0] } }))).toBe(
    "Games won: Nora 2, Eli 1, Ada 0",
  );
  expect(winsSoFar(update({ view }))).toBeUndefined();
});

test("whoever loses their seat is told why", () => {
  const removed = (by?: string) =>
    update({ events: [{ type: "removed", seat: 2, name: "Ada", user: "ada", by }] });
  expect(whyUnseated(removed("Nora"), "ada")).toBe("Nora removed you from your seat. You may come back.");
  expect(whyUnseated(removed(), "ada")).toContain("the others were waiting");
  expect(whyUnseated(removed("Nora"), "eli")).toBeUndefined();
});
