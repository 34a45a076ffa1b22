import { expect, test } from "vitest";
import { menuItems } from "../../src/logic/menu";
import { callsIn, choiceAt, confirm, touchCall, touchCard } from "../../src/logic/moveChoice";
import { headingLines, seatingAt, sideHeading } from "../../src/logic/seating";
import { lastWonFrom, tallies, winningPlay } from "../../src/logic/trickCount";
import type { SeatCard, View, You } from "../../src/wire";
import { t } from "../../src/words";
import { seat, update } from "../updates";

/** A game in which each plays for themselves, seen by Nora. */
function among(players: number, view: Partial<View> = {}, you: Partial<You> | null = {}) {
  const seats = ["Nora", "Eli", "Ada", "Wes", "Sam"].slice(0, players).map((name) => seat(name));
  return update({
    view: { seats, sides: seats.map((_, number) => [number]), ...view },
    you: you && { seat: 0, ...you },
  });
}

test("a spectator of two has a seat at the bottom, and a player's own side is You", () => {
  expect(seatingAt(among(2, {}, null)).bottom).toBe(1);
  expect([0, 1, 2].map((side) => sideHeading(among(3), side))).toEqual([t("common.you"), "Eli", "Ada"]);
});

test("the score sheet names both of another pair", () => {
  const seats = ["Nora", "Eli", "Ada", "Wes", "Sam", "Bea"].map((name) => seat(name));
  const scene = among(6, { seats, sides: [0, 1, 2].map((first) => [first, first + 3]) });
  expect([0, 1].map((side) => headingLines(scene, side))).toEqual([[t("table.us")], ["Eli", "Sam"]]);
});

test("a discard in five is not sent until a card is called or the contractor goes alone", () => {
  const scene = among(5, {}, { legal: { discard: 1, calls: ["AS", "TS", "KS", "2S", "AH"] } });
  const asked = confirm(choiceAt(scene, { turn: 7, cards: ["5C"] }));
  expect(asked.send).toBeUndefined();
  const choice = choiceAt(scene, asked.select);
  expect(confirm(choice)).toEqual({});
  expect(callsIn(choice.legal?.calls ?? [], "S")).toEqual(["AS", "KS", "TS", "2S"]);
  for (const call of ["AS", null] as const) {
    const chosen = choiceAt(scene, touchCall(choice, call, false).select);
    expect(confirm(chosen).send).toMatchObject({
      command: "discard",
      cards: ["5C"],
      call: call ?? undefined,
    });
  }
  expect(touchCard(choice, "5C", false).select).toMatchObject({ calling: false, cards: [] });
});

test("the low joker is asked for its suit when it leads", () => {
  const scene = update({ you: { legal: { cards: ["JL"], suits: ["S"] } } });
  expect(confirm(choiceAt(scene, { turn: 7, cards: ["JL"] })).select?.asking).toBe(true);
});

test("a partner's tricks count with the contractor's only once the partner is shown", () => {
  const view = { tricks: [1, 3, 2, 0, 1], called: "AS" } as const;
  const counts = (partner: number | null) =>
    tallies(among(5, { ...view, tricks: [...view.tricks], partner })).map(({ held, needed }) => [
      held,
      needed,
    ]);
  const holds = (who: string, count: number) => t("table.tricks_held", { who, count, name: "Ada" });
  expect(counts(null)).toEqual([[holds("one", 2), t("table.needed_together", { count: 7 })]]);
  expect(counts(1)).toEqual([
    [holds("pair", 5), t("table.tricks_needed", { count: 2 })],
    [holds("rest", 2), undefined],
  ]);
});

test("of the winner's two cards, the one from the place that leads next has won", () => {
  const plays: SeatCard[] = [
    { seat: 0, card: "5S" },
    { seat: 0, card: "AS", source: "piles" },
  ];
  const won = (view: Partial<View>) => winningPlay(plays, 0, lastWonFrom(among(2, view).view))?.card;
  expect(won({ source: "piles" })).toBe("AS");
  expect(won({ source: "piles", trick: [{ seat: 0, card: "6S" }] })).toBe("5S");
});

test("a player of two is warned that conceding needs no answer", () => {
  const [concede] = menuItems(among(2, {}, { offers: ["concede"] }));
  expect(concede?.caution).toBe(t("action.offer_caution", { kind: "concede", partners: 0 }));
});
