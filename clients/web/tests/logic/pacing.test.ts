import { expect, test, vi } from "vitest";
import { framesOf, Pacer, summaryEndsAt } from "../../src/logic/pacing";
import type { SettingsView, TableEvent } from "../../src/wire";
import { SCORED, SETTINGS, update } from "../updates";

const CARD: TableEvent = { type: "card", seat: 0, card: "AS" };
const WON: TableEvent = { type: "trick_won", seat: 0 };

const sceneOf = (changes: Parameters<typeof update>[0]) => ({
  ...update(changes),
  clockOffset: 0,
  takenBy: [],
});

/** Each scene that is shown, as "milliseconds: what", when these updates all come at once. */
function shown(
  updates: TableEvent[][],
  { pace = "normal" as SettingsView["pace"], hidden = false, clear = false } = {},
) {
  const [start, lines] = [Date.now(), [] as string[]];
  const pacer = new Pacer(
    ({ trick, events }) =>
      lines.push(
        [`${Date.now() - start}:`, ...(trick ? [trick] : []), ...events.map(({ type }) => type)].join(" "),
      ),
    () => hidden,
  );
  for (const events of updates) pacer.add(sceneOf({ events, view: { settings: { ...SETTINGS, pace } } }));
  if (clear) pacer.clear();
  vi.runAllTimers();
  return lines;
}

test("moves that come together are shown one by one", () => {
  expect(shown([[CARD], [CARD], [CARD]])).toEqual(["0: card", "250: card", "500: card"]);
});

test("an update with no move holds nothing up", () => {
  expect(shown([[], [{ type: "host", name: "Eli" }], [CARD]])).toEqual(["0:", "0: host", "0: card"]);
});

test("a finished trick stays, then leaves, and only then comes the hand's score", () => {
  expect(shown([[CARD, WON, SCORED], [{ type: "dealt", dealer: 0 }]])).toEqual([
    "0: shown card trick_won",
    "1200: leaving",
    "1550: hand_scored",
    "4050: dealt",
  ]);
});

test("the score and the result wait until the last trick has been seen", () => {
  const last = sceneOf({ events: [CARD, WON, SCORED], view: { phase: "over", scores: [520, 40] } });
  const frames = framesOf(last, update({ view: { scores: [320, 20] } }).view);
  expect(frames.map(({ scene: { view } }) => [view.phase, ...view.scores])).toEqual([
    ["play", 320, 20],
    ["play", 320, 20],
    ["over", 520, 40],
  ]);
});

test.each([
  ["instant", null, 10_000],
  ["instant", 15_000, 5000],
  ["normal", 120_000, 10_000],
  ["relaxed", null, 0],
] as const)("at the %s pace, with a bid due at %s, a summary stays until %i", (pace, deadline, end) => {
  const view = { deadline, settings: { ...SETTINGS, pace } };
  expect(summaryEndsAt(0, sceneOf({ view, you: { legal: { bids: ["PASS"] } } }))).toBe(end);
});

test("the instant pace is quicker, and still shows the trick", () => {
  expect(shown([[CARD, WON], [CARD]], { pace: "instant" })).toEqual([
    "0: shown card trick_won",
    "550: leaving",
    "750:",
    "750: card",
  ]);
});

test("a hidden tab waits for nothing", () => {
  expect(shown([[CARD], [CARD]], { hidden: true })).toEqual(["0: card", "0: card"]);
});

test("a backlog is caught up with, and no move is lost", () => {
  const lines = shown(Array(100).fill([CARD]));
  expect(lines).toHaveLength(100);
  expect(lines.filter((line) => line !== "0: card").length).toBeLessThanOrEqual(16);
});

test("clearing drops what was waiting", () => {
  expect(shown([[CARD], [CARD]], { clear: true })).toEqual(["0: card"]);
});
