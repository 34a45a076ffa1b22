import { expect, test } from "vitest";
import {
  misereCount,
  playedForYouAfter,
  takenByAfter,
  tricksHeld,
  tricksNeeded,
} from "../../src/logic/trickCount";
import type { Bid } from "../../src/wire";
import { t } from "../../src/words";
import { update } from "../updates";

const need = (count: number) => t("table.tricks_needed", { count });

test.each([
  [0, 0, need(7), need(4)],
  [6, 3, need(1), need(1)],
  [7, 1, t("table.made_it"), t("table.too_few")],
  [2, 4, t("table.too_few"), t("table.beat_it")],
])("a bid of seven, at %i tricks to %i: %s and %s", (ours, theirs, ...words) => {
  const now = update({ view: { tricks: [ours, theirs] } });
  expect([tricksNeeded(now, 0), tricksNeeded(now, 1)]).toEqual(words);
});

test.each<[Bid, number[], boolean[]]>([
  ["MIS", [1], [true, false, false, false]],
  ["DMIS", [], [true, true, false, false]],
])("in %s only those who must lose are told to, and no defender or spectator", (bid, out, told) => {
  const view = { contract: { seat: 3, bid }, needed: 0, out, tricks: [4, 0] };
  const lines = [{ seat: 3 }, { seat: 1 }, { seat: 0 }, null].map((you) =>
    misereCount(update({ view, you })),
  );
  const both = bid === "DMIS";
  expect(lines).toEqual(told.map((own) => t("table.misere_count", { own, both, lost: 4, tricks: 10 })));
});

test("a player reads we and they, and a spectator each team's part, or else a name from it", () => {
  const held = (you: null | object, view = {}) =>
    [0, 1].map((side) => tricksHeld(update({ view: { tricks: [3, 1], ...view }, you }), side));
  const holds = (who: string, count: number, name = "") => t("table.tricks_held", { who, count, name });
  expect(held({ seat: 1 })).toEqual([holds("they", 3), holds("we", 1)]);
  expect(held(null)).toEqual([holds("contractors", 3), holds("defenders", 1)]);
  expect(held(null, { contract: null })).toEqual([holds("team", 3, "Nora"), holds("team", 1, "Eli")]);
});

const HISTORY = { sheet: [], chat: [], tricks: [{ plays: [], winner: 3 }] };

test("each seat's tricks are counted from a snapshot on, less those that are taken back", () => {
  expect(takenByAfter([0, 0], update({ history: HISTORY, view: { tricks: [0, 1] } }))).toEqual([3]);
  expect(
    takenByAfter([3], update({ events: [{ type: "trick_won", seat: 2 }], view: { tricks: [1, 1] } })),
  ).toEqual([3, 2]);
  expect(takenByAfter([3, 2], update({ view: { tricks: [0, 1] } }))).toEqual([3]);
});

test("what a bot played for the viewer is kept until they play, or the next deal", () => {
  const you = { seat: 2, hand: [] };
  const played = (seat: number, by_bot: boolean) =>
    update({ you, events: [{ type: "card", seat, card: "5C", by_bot }] });
  expect(playedForYouAfter([], update({ you, history: { ...HISTORY, played_for_you: ["AS"] } }))).toEqual([
    "AS",
  ]);
  expect(playedForYouAfter(["AS"], played(2, true))).toEqual(["AS", "5C"]);
  expect(playedForYouAfter(["AS"], played(1, true))).toEqual(["AS"]);
  expect(playedForYouAfter(["AS"], played(2, false))).toEqual([]);
  expect(playedForYouAfter(["AS"], update({ you, events: [{ type: "dealt", dealer: 0 }] }))).toEqual([]);
});
