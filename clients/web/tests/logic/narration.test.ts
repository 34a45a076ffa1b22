import { expect, test } from "vitest";
import {
  ending,
  handHeadline,
  narrate,
  resultOf,
  seatNote,
  sentencesOf,
  sheetNote,
  winsInWords,
} from "../../src/logic/narration";
import { seatingAt } from "../../src/logic/seating";
import type { HandScored, TableEvent, View } from "../../src/wire";
import { SCORED, seat, update } from "../updates";

const OFFER = { id: 1, kind: "take_back", seat: 1 } as const;
const seating = seatingAt(update());

test.each<[string, TableEvent]>([
  ["Eli deals.", { type: "dealt", dealer: 1 }],
  ["Ada passes.", { type: "bid", seat: 2, bid: "PASS" }],
  ["Ada bids 10 no trumps.", { type: "bid", seat: 2, bid: "10NT" }],
  ["Wes wins the auction with open misère.", { type: "auction_won", seat: 3, bid: "OMIS" }],
  ["Wes discards, and puts the joker in hearts.", { type: "discarded", seat: 3, joker_suit: "H" }],
  ["Ada plays the joker, naming clubs.", { type: "card", seat: 2, card: "JK", suit: "C" }],
  ["A bot, for Nora, plays the 10 of spades.", { type: "card", seat: 0, card: "TS", by_bot: true }],
  ["Ben will take Wes's seat from the next deal.", { type: "seat_promised", seat: 3, name: "Ben" }],
  ["Ben is here.", { type: "returned", seat: 3, name: "Ben" }],
  ["Wes wants a rematch, with new partners.", { type: "rematch", seat: 3, name: "Wes", new_partners: true }],
  ["Nora wins the trick.", { type: "trick_won", seat: 0 }],
  ["Eli made 7 hearts with 8 tricks. Nora and Ada have 20 and Eli and Wes have 200.", SCORED],
  ["Eli claims the remaining tricks.", { type: "offered", id: 1, kind: "claim", seat: 1 }],
  ["Wes refuses.", { ...OFFER, type: "offer_answered", seat: 3, name: "Wes", accept: false }],
  ["Wes agrees.", { ...OFFER, type: "offer_answered", seat: 3, name: "Wes", accept: true }],
  ["Eli's take-back is refused.", { ...OFFER, type: "offer_closed", accepted: false, why: "declined" }],
  [
    "Eli's take-back gets no answer in time.",
    { ...OFFER, type: "offer_closed", accepted: false, why: "lapsed" },
  ],
  [
    "Ada is out of time, so the clock passes.",
    { type: "bid", seat: 2, bid: "PASS", by_bot: true, timeout: true },
  ],
  [
    "Nora changes the table. Clock: no clock.",
    { type: "settings", name: "Nora", changes: ["Clock: no clock"] },
  ],
  ["Wes has a bot standing in.", { type: "stand_in", seat: 3, name: "Wes", by: "Wes" }],
  ["Nora has a bot play for Wes.", { type: "stand_in", seat: 3, name: "Wes", by: "Nora" }],
  ["A bot plays for Wes, who keeps running out of time.", { type: "stand_in", seat: 3, name: "Wes" }],
  ["Bea is removed for keeping the table waiting.", { type: "removed", seat: 3, name: "Bea" }],
  [
    "Nora removes and bans Bea.",
    { type: "spectator_removed", user: "bea", name: "Bea", by: "Nora", ban: true },
  ],
  ["Nora lets Bea come back.", { type: "readmitted", name: "Bea", by: "Nora" }],
  ["Hal pauses the game.", { type: "host_paused", name: "Hal" }],
  ["Hal resumes the game.", { type: "host_resumed", name: "Hal" }],
  ["Nora swaps Eli and Ada.", { type: "swapped", seats: [1, 2], by: "Nora" }],
  ["The server's operator closes the table.", { type: "closed" }],
  ["Bea asks for the West seat.", { type: "seat_asked", seat: 3, name: "Bea" }],
  ["{seat} sits North.", { type: "seated", seat: 0, name: "{seat}" }],
])("%s", (sentence, event) => {
  expect(narrate(event, update())).toBe(sentence);
});

test("an event from a newer server is passed over", () => {
  expect(narrate({ type: "fireworks" } as never, update())).toBeUndefined();
});

test("a claim in a misère is to lose the tricks", () => {
  const claim: TableEvent = { type: "offered", id: 1, kind: "claim", seat: 1 };
  expect(narrate(claim, update({ view: { needed: 0 } }))).toBe("Eli claims to lose the remaining tricks.");
});

test.each<[string, Partial<HandScored>]>([
  ["Eli lost 7 hearts with 1 trick", { made: false, tricks: [9, 1] }],
  ["Ada made misère", { contract: { seat: 2, bid: "MIS" } }],
  ["Eli was playing 7 hearts", { made: null, ended_by: "concession" }],
  ["A bot made 7 hearts with 8 tricks", { bidder: "A bot" }],
  ["The game was conceded before anyone had a contract", { contract: null, ended_by: "concession" }],
  ["Nobody bid", { contract: null, ended_by: "passes" }],
  ["The hand was not played", { contract: null, ended_by: "abandonment" }],
])("a hand's headline: %s", (headline, changes) => {
  expect(handHeadline({ ...SCORED, ...changes }, seating)).toBe(headline);
});

test("each way for a game to end", () => {
  expect(ending({ winner: 1, outcome: "won" }, seating)).toBe("Eli and Wes win");
  expect(ending({ winner: 0, outcome: "conceded" }, seating)).toBe("Nora and Ada win by concession");
  expect(ending({ winner: null, outcome: "tied" }, seating)).toBe("The game is tied");
  expect(ending({ winner: null, outcome: "abandoned" }, seating)).toBe("The game was abandoned");
});

const news = (events: TableEvent[], view: Partial<View> = {}, before?: View) =>
  sentencesOf(update({ events, view }), before).flatMap(({ text, isNews }) => (isNews ? [text] : []));

test("an ordinary move is not news, but the clock's is, and so is a joker's suit", () => {
  const card = { type: "card", seat: 0, card: "JK" } as const;
  expect(news([card, { ...card, by_bot: true }, { type: "trick_won", seat: 0 }, SCORED])).toEqual([]);
  expect(
    news([
      { ...card, timeout: true },
      { ...card, suit: "C" },
    ]),
  ).toHaveLength(2);
});

test("a draw is told once, and not again for each seat", () => {
  const seated: TableEvent = { type: "seated", seat: 0, name: "Nora" };
  expect(news([{ type: "drawn", by: "Nora" }, seated])).toEqual(["Nora draws for partners."]);
});

test("whoever goes is named, and so is any bot that takes their seat", () => {
  const events: TableEvent[] = [
    { type: "left", seat: 0, name: "Nora" },
    { type: "removed", seat: 0, name: "Nora", by: "Eli", ban: false },
  ];
  expect(news(events, { seats: [null] })).toEqual(["Nora leaves the table.", "Eli removes Nora."]);
  expect(news(events, { seats: [seat("Magpie")] })).toEqual([
    "Nora leaves the table. Magpie, a bot, takes the seat.",
    "Eli removes Nora. Magpie, a bot, takes the seat.",
  ]);
});

test("a game that stops being rated says so once", () => {
  const unrated = "This game no longer counts.";
  expect(news([], { unrated }, update().view)).toEqual([unrated]);
  expect(news([], { unrated }, update({ view: { unrated } }).view)).toEqual([]);
});

test.each<[string, Partial<HandScored>]>([
  ["Bea, made", { bidder: "Bea" }],
  ["Eli, conceded", { made: null, ended_by: "concession" }],
  ["Conceded", { contract: null, made: null, ended_by: "concession" }],
  ["No bid", { contract: null, made: null, ended_by: "passes" }],
])("the score sheet says: %s", (note, changes) => {
  expect(sheetNote({ ...SCORED, ...changes }, seating)).toBe(note);
});

test("winners, losers and spectators are all told who conceded", () => {
  const result = (you: { seat: number } | null) =>
    resultOf(update({ you, view: { winner: 0, outcome: "conceded" } }));
  const concession = "Eli and Wes conceded.";
  expect(result({ seat: 0 })).toEqual({ heading: "You win!", concession });
  for (const you of [{ seat: 1 }, null])
    expect(result(you)).toEqual({ heading: "Nora and Ada win", concession });
});

test("the tally is by person, from the second game", () => {
  const tally = (wins: number[]) => winsInWords(update({ view: { wins, winner: 0 } }).view);
  expect(tally([1, 0, 1, 0])).toBeUndefined();
  expect(tally([1, 1, 2, 0])).toBe("Games won: Ada 2, Nora 1, Eli 1, Wes 0");
});

test("a seat's note is the most important thing about it", () => {
  const seats = [
    seat("Nora", { present: false }),
    seat("Eli"),
    seat("Ada", { stand_in: true, present: false }),
    seat("Wes"),
  ];
  const { view } = update({ view: { seats, phase: "auction" } });
  expect(seats.map((_, number) => seatNote(view, number))).toEqual([
    "away",
    "dealer",
    "bot standing in",
    undefined,
  ]);
});

test("only a seat with no countdown is said to be kept", () => {
  const away: TableEvent = { type: "away", seat: 0, name: "Nora" };
  const counting = update({ view: { seats: [seat("Nora", { unseat_at: 90_000 })] } });
  expect(narrate(away, update())).toBe("Nora is away, and keeps the seat.");
  expect(narrate(away, counting)).toBe("Nora is away.");
});
