import { expect, test } from "vitest";
import { partnerInWords, seatNote, sentencesOf, sheetNote, winsInWords } from "../../src/logic/narration";
import { seatingAt } from "../../src/logic/seating";
import type { HandScored, TableEvent, View } from "../../src/wire";
import { t } from "../../src/words";
import { SCORED, seat, update } from "../updates";

const told = (...events: TableEvent[]) => sentencesOf(update({ events })).map(({ text }) => text);
const news = (events: TableEvent[], view: Partial<View> = {}, before?: View) =>
  sentencesOf(update({ events, view }), before).flatMap(({ text, isNews }) => (isNews ? [text] : []));

test("an event is its own text, or else the message of its type with the seats' names, or else nothing", () => {
  const text = "Bea is now the host.";
  const unworded = [{ type: "seated", seat: 0, name: "Nora" }, { type: "fireworks" }] as TableEvent[];
  expect(told({ type: "host", name: "Bea", text }, { type: "trick_won", seat: 1 }, ...unworded)).toEqual([
    text,
    t("event.trick_won", { seat: 0 }, ["Eli"]),
  ]);
});

test("the score follows a hand's headline", () => {
  expect(told(SCORED)).toEqual([
    t("event.hand_scored", SCORED),
    t("table.score", { scores: "Us 0, Them 0" }),
  ]);
});

test("an ordinary move is not news, but the clock's is, and so is a joker's suit", () => {
  const card = { type: "card", seat: 0, card: "JK" } as const;
  const ready = { type: "ready", seat: 0, name: "Nora", text: "Nora is ready." } as const;
  expect(news([card, { ...card, by_bot: true }, { type: "trick_won", seat: 0 }, SCORED, ready])).toEqual([]);
  expect(
    news([
      { ...card, timeout: true },
      { ...card, suit: "C" },
      { ...ready, type: "left" },
    ]),
  ).toHaveLength(3);
});

test("a game that stops being rated says so once", () => {
  const unrated = "This game no longer counts.";
  expect(news([], { unrated }, update().view)).toEqual([unrated]);
  expect(news([], { unrated }, update({ view: { unrated } }).view)).toEqual([]);
});

test.each<[string, string[], Partial<HandScored>]>([
  ["made", ["Bea"], { bidder: "Bea" }],
  ["lost", ["Eli", "Wes"], { made: false, partner: 3 }],
  ["unfinished", ["Eli"], { made: null, ended_by: "concession" }],
  ["unfinished", [], { contract: null, made: null, ended_by: "concession" }],
  ["no_bid", [], { contract: null, made: null, ended_by: "passes" }],
])("the score sheet says %s of %j", (outcome, names, changes) => {
  expect(sheetNote({ ...SCORED, ...changes }, seatingAt(update()))).toBe(
    t("table.sheet_note", { names, outcome }),
  );
});

test("the tally is by person, from the waiting room of the second game", () => {
  const tally = (wins: number[], winner: number | null) =>
    winsInWords(update({ view: { wins, winner } }).view);
  expect(tally([1, 0, 1, 0], 0)).toBeUndefined();
  expect(tally([1, 0, 1, 0], null)).toBe(t("table.games_won", { wins: "Nora 1, Ada 1, Eli 0, Wes 0" }));
  expect(tally([1, 1, 2, 0], 0)).toBe(t("table.games_won", { wins: "Ada 2, Nora 1, Eli 1, Wes 0" }));
});

test("the called partner is yours only if you are the contractor", () => {
  const lines = [{ seat: 1 }, { seat: 2 }, { seat: 0 }, null].map((you) =>
    partnerInWords(update({ you }), 1),
  );
  expect(lines).toEqual(
    ["you", "yours", "theirs", "theirs"].map((who) => t("table.partner_is", { who, name: "Eli" })),
  );
});

test("a seat's note is the most important thing about it", () => {
  const seats = [
    seat("Nora", { present: false }),
    seat("Eli"),
    seat("Ada", { stand_in: true, present: false }),
    seat("Wes", { present: false }),
    seat("Sam"),
  ];
  const { view } = update({ view: { seats, phase: "auction", out: [3] } });
  expect(seats.map((_, number) => seatNote(view, number))).toEqual([
    t("table.away"),
    t("table.dealer"),
    t("table.standing_in"),
    t("table.sitting_out"),
    undefined,
  ]);
});
