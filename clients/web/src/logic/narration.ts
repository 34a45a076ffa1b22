/** What a table's events, hands and seats are called. */

import type { HandScored, SeatView, TableEvent, View } from "../wire";
import { listed, t } from "../words";
import type { Update } from "./messages";
import { nameOf, partnersOf, type Seating, seatingAt, sideHeading, sidesInOrder } from "./seating";

// The screen shows these in other ways.
const NOT_NEWS: TableEvent["type"][] = ["ready", "went_on", "game_over"];
// What makes a move more than a card or a bid on the table.
const UNUSUAL = ["timeout", "suit", "joker_suit", "call", "alone"];

/** An update in words. A screen reader is told every sentence, and those that are news are also shown. */
export function sentencesOf(update: Update, before?: View): { text: string; isNews: boolean }[] {
  const { events, view } = update;
  const { names } = seatingAt(update);
  const sentences = events.map((event) =>
    "text" in event
      ? { text: event.text ?? "", isNews: !NOT_NEWS.includes(event.type) }
      : {
          // The fields of an event are the arguments of the message that has its name, if there is one.
          text: t(`event.${event.type}` as "event.dealt", event as never, names),
          isNews: UNUSUAL.some((field) => field in event),
        },
  );
  if (events.some(({ type }) => type === "hand_scored"))
    sentences.push({ text: scoreInWords(update), isNews: false });
  if (before && view.unrated && !before.unrated) sentences.push({ text: view.unrated, isNews: true });
  return sentences.filter(({ text }) => text);
}

const figures = (all: { name: string; figure: number }[]) =>
  listed(
    all.map((each) => t("table.figure_of", each)),
    "list.comma",
  );

export function scoreInWords(update: Update): string {
  const scores = sidesInOrder(seatingAt(update)).map((side) => ({
    name: sideHeading(update, side),
    figure: update.view.scores[side] ?? 0,
  }));
  return t("table.score", { scores: figures(scores) });
}

/** The games that each person has won over the rematches, most first, unless this game's is the only win. */
export function winsInWords({ wins = [], seats, sides, winners }: View): string | undefined {
  const winning = winners.flatMap((side) => sides[side] ?? []);
  if (!wins.some((won, seat) => won > Number(winning.includes(seat)))) return undefined;
  const people = seats.flatMap((seat, number) =>
    seat ? [{ name: seat.name, figure: wins[number] ?? 0 }] : [],
  );
  return t("table.games_won", { wins: figures(people.sort((one, other) => other.figure - one.figure)) });
}

/** What the score sheet says beside a hand's contract. Its bidder need not be whoever has that seat now. */
export function sheetNote(
  { contract, bidder, partner, made, ended_by, shown, headline }: HandScored,
  seating: Seating,
): string {
  if (shown) return headline;
  if (!contract) {
    const isCutShort = ended_by === "concession" || ended_by === "abandonment";
    return t("table.sheet_note", { outcome: isCutShort ? "unfinished" : "no_bid" });
  }
  const names = [bidder ?? nameOf(seating, contract.seat)];
  const partners = contract.bid === "DMIS" ? partnersOf(seating, contract.seat) : [partner ?? []].flat();
  names.push(...partners.map((seat) => nameOf(seating, seat)));
  return t("table.sheet_note", { names, outcome: made === null ? "unfinished" : made ? "made" : "lost" });
}

/** Who has turned out to hold the called card, as this viewer is told it. */
export function partnerInWords(update: Update, partner: number): string {
  const own = update.you?.seat;
  const who = partner === own ? "you" : update.view.contract?.seat === own ? "yours" : "theirs";
  return t("table.partner_is", { who, name: nameOf(seatingAt(update), partner) });
}

export const rulesInWords = (differences: string[]) =>
  t("table.house_rules", { rules: listed(differences, "list.semicolon", "list.semicolon") });

export const botWords = ({ bot, level }: SeatView) => bot && t("table.bot", { level });

/** Nobody is expected to be at a slow game. */
export const isAway = ({ settings }: View, seat: SeatView) => !(seat.present || seat.level || settings.slow);

/** The most important thing to say under a name at the table. */
export function seatNote(view: View, number: number): string | undefined {
  const seat = view.seats[number];
  const notes = seat && [
    view.out.includes(number) && t("table.sitting_out"),
    view.partner === number && t("table.partner"),
    seat.successor && t("table.until_next_deal"),
    seat.stand_in ? t("table.standing_in") : isAway(view, seat) && t("table.away"),
    seat.open && t("table.open_seat"),
    view.phase === "auction" && view.dealer === number && t("table.dealer"),
    botWords(seat),
  ];
  return notes?.find(Boolean) || undefined;
}
