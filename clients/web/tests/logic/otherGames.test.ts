import { expect, test } from "vitest";
import { menuItems } from "../../src/logic/menu";
import { callsIn, choiceAt, confirm, touchCall, touchCard } from "../../src/logic/moveChoice";
import { handHeadline, narrate, resultOf, seatNote } from "../../src/logic/narration";
import { cardWords } from "../../src/logic/notation";
import { headingLines, seatingAt, sideHeading } from "../../src/logic/seating";
import { lastWonFrom, tallies, winningPlay } from "../../src/logic/trickCount";
import type { Card, SeatCard, View, You } from "../../src/wire";
import { SCORED, seat, update } from "../updates";

/** A game in which each plays for themselves, seen by Nora. */
function among(players: number, view: Partial<View> = {}, you: Partial<You> | null = {}) {
  const seats = ["Nora", "Eli", "Ada", "Wes", "Sam"].slice(0, players).map((name) => seat(name));
  return update({
    view: { seats, sides: seats.map((_, number) => [number]), ...view },
    you: you && { seat: 0, ...you },
  });
}

test("every new card has words of its own", () => {
  const cards: Card[] = ["2C", "11S", "13H", "JK", "JL"];
  expect(cards.map(cardWords)).toEqual(["2 of clubs", "11 of spades", "13 of hearts", "joker", "low joker"]);
});

test("a spectator of two has a seat at the bottom, and a player's own side is You", () => {
  expect(seatingAt(among(2, {}, null)).bottom).toBe(1);
  expect([0, 1, 2].map((side) => sideHeading(among(3), side))).toEqual(["You", "Eli", "Ada"]);
});

test("the score sheet names both of another pair", () => {
  const seats = ["Nora", "Eli", "Ada", "Wes", "Sam", "Bea"].map((name) => seat(name));
  const scene = among(6, { seats, sides: [0, 1, 2].map((first) => [first, first + 3]) });
  expect([0, 1].map((side) => headingLines(scene, side))).toEqual([["Us"], ["Eli", "Sam"]]);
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
  expect(counts(null)).toEqual([["Ada has 2", "7 needed together"]]);
  expect(counts(1)).toEqual([
    ["The pair have 5", "need 2"],
    ["The rest have 2", undefined],
  ]);
  const hand = { ...SCORED, tricks: [1, 5, 0, 3, 1], partner: 3 };
  expect(handHeadline(hand, seatingAt(among(5)))).toBe("Eli and Wes made 7 hearts with 8 tricks");
});

test("the call, the partner and the piles are narrated", () => {
  const five = among(5);
  expect(narrate({ type: "discarded", seat: 2, call: "AS" }, five)).toBe(
    "Ada discards, and calls the ace of spades.",
  );
  expect(narrate({ type: "discarded", seat: 2 }, five)).toBe("Ada discards, and goes alone.");
  expect(narrate({ type: "partner", seat: 1 }, five)).toBe("Eli has the called card, and is Ada's partner!");
  expect(narrate({ type: "turned", seat: 1, card: "9C" }, among(2))).toBe("Eli turns up the 9 of clubs.");
});

test("every winner is named, and everyone who sits out", () => {
  const heading = (winners: number[]) =>
    resultOf(among(3, { winner: winners[0], winners, outcome: "won" })).heading;
  expect([[1], [1, 2], [0, 2]].map(heading)).toEqual([
    "Eli wins",
    "Eli and Ada win",
    "You share the win with Ada!",
  ]);
  const { view } = update({ view: { out: [1, 3] } });
  expect([1, 2, 3].map((number) => seatNote(view, number))).toEqual([
    "sitting out",
    undefined,
    "sitting out",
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
  expect(concede?.caution).toBe("The game ends at once, and the other player wins.");
});
