/** What happens at a table, in sentences. */

import type { HandScored, OfferView, SeatEvent, SeatView, Step, TableEvent, View } from "../wire";
import type { Update } from "./messages";
import { bidWords, cardWords, counted, listed, SEAT_NAMES, SUIT_NAMES } from "./notation";
import { nameOf, type Seating, seatingAt, sideNames, sideOf } from "./seating";

const ABOUT_A_PERSON: Record<SeatEvent["type"], string> = {
  seated: "sits {seat}",
  left: "leaves the table",
  removed: "is removed from the table",
  ready: "is ready",
  away: "is away, and keeps the seat",
  returned: "is back",
  stand_in: "has a bot standing in",
  back: "takes over from the stand-in",
  paused: "pauses the game",
  resumed: "resumes the game",
  went_on: "is ready to go on",
  rematch: "wants a rematch",
  seat_asked: "asks for the {seat} seat",
  seat_given: "is given the {seat} seat",
  seat_refused: "is refused the {seat} seat",
  seat_promised: "will take the {seat} seat from the next deal",
};
const OFFER_NOUNS = { claim: "claim", take_back: "take-back", concede: "concession" };

const ROUTINE: TableEvent["type"][] = [
  "dealt",
  "bid",
  "auction_won",
  "discarded",
  "card",
  "trick_won",
  "hand_scored",
  "ready",
  "went_on",
];

/** An update in words. A screen reader is told every sentence, and those that are news are also shown. */
export function sentencesOf(update: Update, _before?: View): { text: string; isNews: boolean }[] {
  return update.events.flatMap((event) => {
    const text = narrate(event, update);
    return text ? [{ text, isNews: isNews(event) }] : [];
  });
}

function isNews(event: TableEvent): boolean {
  return !ROUTINE.includes(event.type) || "suit" in event || "joker_suit" in event;
}

export function narrate(event: TableEvent, update: Update): string | undefined {
  const { view } = update;
  const seating = seatingAt(update);
  const name = "seat" in event ? nameOf(seating, event.seat) : "";
  const who = "by_bot" in event && event.by_bot ? `A bot, for ${name},` : name;
  switch (event.type) {
    case "dealt":
      return `${nameOf(seating, event.dealer)} deals.`;
    case "bid":
      return event.bid === "PASS" ? `${who} passes.` : `${who} bids ${bidWords(event.bid)}.`;
    case "auction_won":
      return `${who} wins the auction with ${bidWords(event.bid)}.`;
    case "discarded":
      return `${who} discards${event.joker_suit ? `, and puts the joker in ${SUIT_NAMES[event.joker_suit]}` : ""}.`;
    case "card":
      return `${who} plays the ${cardWords(event.card)}${event.suit ? `, naming ${SUIT_NAMES[event.suit]}` : ""}.`;
    case "trick_won":
      return `${who} wins the trick.`;
    case "hand_scored":
      return `${handHeadline(event, seating)}. ${listed(event.scores.map((score, side) => `${sideNames(seating, side)} have ${score}`))}.`;
    case "game_over":
      return `${ending(view, seating)}.`;
    case "host":
      return `${event.name} is now the host.`;
    case "settings":
      return "The host changes the table's settings.";
    case "offered":
      return `${who} ${offerPhrase(event, view)}.`;
    case "offer_closed":
      return `${who}'s ${OFFER_NOUNS[event.kind]} is ${event.accepted ? "accepted" : "declined"}.`;
    default: {
      // A newer server may send types that this page does not know.
      const phrase: string | undefined = ABOUT_A_PERSON[event.type];
      return phrase && `${event.name} ${phrase.replace("{seat}", SEAT_NAMES[event.seat] ?? "")}.`;
    }
  }
}

export function handHeadline({ contract, made, tricks, ended_by }: HandScored, seating: Seating): string {
  if (!contract)
    return ended_by === "passes" || ended_by === "play" ? "Nobody bid" : "The hand was not played";
  const [who, bid] = [nameOf(seating, contract.seat), bidWords(contract.bid)];
  if (made === null) return `${who} was playing ${bid}`;
  const taken = contract.bid.endsWith("MIS")
    ? ""
    : ` with ${counted(tricks[sideOf(seating, contract.seat)] ?? 0, "trick")}`;
  return `${who} ${made ? "made" : "lost"} ${bid}${taken}`;
}

export function ending({ winner, outcome }: Pick<View, "winner" | "outcome">, seating: Seating): string {
  if (winner === null) return outcome === "tied" ? "The game is tied" : "The game was abandoned";
  return `${sideNames(seating, winner)} win${outcome === "conceded" ? " by concession" : ""}`;
}

export function offerPhrase({ kind }: Pick<OfferView, "kind">, view: View): string {
  if (kind === "claim") return `claims ${view.needed === 0 ? "to lose " : ""}the remaining tricks`;
  return kind === "take_back" ? "asks to take back their last move" : "proposes to concede the game";
}

export const rulesInWords = (differences: string[]) =>
  differences.length ? `House rules: ${differences.join("; ")}` : "Classic rules";

export function botWords(seat: SeatView): string | false {
  return seat.bot && (seat.level ? `${seat.level} bot` : "bot");
}

/** The most important thing to say under a name at the table. */
export function seatNote(view: View, number: number): string | undefined {
  const seat = view.seats[number];
  const notes = seat && [
    view.sitting_out === number && "sitting out",
    seat.successor && "changing hands",
    seat.stand_in ? "bot standing in" : !(seat.present || seat.level) && "away",
    seat.open && "open seat",
    view.phase === "auction" && view.dealer === number && "dealer",
    botWords(seat),
  ];
  return notes?.find(Boolean) || undefined;
}

/** One step of a replay. */
export function narrateStep({ seat, move, winner }: Step, seating: Seating): string {
  if (seat === undefined || !move) return "The deal.";
  const did =
    move.bid === "PASS" ? "passes" : `${move.bid ? "bids" : move.cards ? "discards" : "plays"} ${move.label}`;
  return `${nameOf(seating, seat)} ${did}.${winner === undefined ? "" : ` ${nameOf(seating, winner)} wins the trick.`}`;
}
