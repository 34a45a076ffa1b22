/** What happens at a table, in sentences. */

import type {
  Discarded,
  HandScored,
  OfferClosed,
  OfferView,
  SeatEvent,
  SeatView,
  TableEvent,
  View,
} from "../wire";
import type { Update } from "./messages";
import { bidWords, capital, cardWords, counted, listed, SUIT_NAMES } from "./notation";
import {
  nameOf,
  partnersOf,
  type Seating,
  seatingAt,
  seatsOf,
  sideNames,
  sideOf,
  sidesInOrder,
} from "./seating";
import { contractingSides, tricksOf } from "./trickCount";

const ABOUT_A_PERSON: Record<Exclude<SeatEvent["type"], "removed">, string> = {
  seated: "sits {seat}",
  left: "leaves the table",
  ready: "is ready",
  away: "is away, and keeps the seat",
  // Not "back": a latecomer who has just been given a seat arrives with this event too.
  returned: "is here",
  stand_in: "has a bot standing in",
  back: "takes over from the stand-in",
  paused: "pauses the game",
  resumed: "resumes the game",
  went_on: "is ready to go on",
  rematch: "wants a rematch",
  seat_asked: "asks for the {seat} seat",
  seat_given: "is given the {seat} seat",
  seat_refused: "is refused the {seat} seat",
  seat_promised: "will take {holder}'s seat from the next deal",
};
const OFFER_NOUNS = { claim: "claim", take_back: "take-back", concede: "concession" };
const OFFER_ENDINGS: Record<OfferClosed["why"], string> = {
  accepted: "is accepted",
  declined: "is refused",
  lapsed: "gets no answer in time",
  overtaken: "is dropped, as the game has moved on",
};

const ROUTINE: TableEvent["type"][] = [
  "dealt",
  "bid",
  "auction_won",
  "discarded",
  "card",
  "trick_won",
  "turned",
  "hand_scored",
  "ready",
  "went_on",
];

/** An update in words. A screen reader is told every sentence, and those that are news are also shown. */
export function sentencesOf(update: Update, before?: View): { text: string; isNews: boolean }[] {
  const { events, view } = update;
  const isReseated = events.some(({ type }) => type === "swapped" || type === "drawn");
  const sentences = events.flatMap((event) => {
    const text = !(isReseated && event.type === "seated") && narrate(event, update);
    return text ? [{ text, isNews: isNews(event) }] : [];
  });
  if (before && view.unrated && !before.unrated) sentences.push({ text: view.unrated, isNews: true });
  return sentences;
}

function isNews(event: TableEvent): boolean {
  return (
    !ROUTINE.includes(event.type) || ["timeout", "suit", "joker_suit", "call"].some((field) => field in event)
  );
}

function moverOf(event: TableEvent, seating: Seating): string {
  const name = "seat" in event ? nameOf(seating, event.seat) : "";
  if ("timeout" in event && event.timeout) return `${name} is out of time, so the clock`;
  return "by_bot" in event && event.by_bot ? `A bot, for ${name},` : name;
}

export function narrate(event: TableEvent, update: Update): string | undefined {
  const { view } = update;
  const seating = seatingAt(update);
  const who = moverOf(event, seating);
  switch (event.type) {
    case "dealt":
      return `${nameOf(seating, event.dealer)} deals.`;
    case "bid":
      return event.bid === "PASS" ? `${who} passes.` : `${who} bids ${bidWords(event.bid)}.`;
    case "auction_won":
      return `${who} wins the auction with ${bidWords(event.bid)}.`;
    case "discarded":
      return `${who} discards${event.joker_suit ? `, and puts the joker in ${SUIT_NAMES[event.joker_suit]}` : ""}${callPhrase(event, view)}.`;
    case "partner":
      return `${who} has the called card, and is ${view.contract ? `${nameOf(seating, view.contract.seat)}'s` : "the"} partner!`;
    case "turned":
      return `${who} turns up the ${cardWords(event.card)}.`;
    case "knocked":
      return `${event.name} asks to make it a game for ${view.seats.length + 1}.`;
    case "knock_refused":
      return `The host does not add a seat for ${event.name}.`;
    case "card":
      return `${who} plays the ${cardWords(event.card)}${event.source === "piles" ? " from the piles" : ""}${event.suit ? `, naming ${SUIT_NAMES[event.suit]}` : ""}.`;
    case "trick_won":
      return `${who} wins the trick.`;
    case "hand_scored":
      return `${handHeadline(event, seating)}. ${listed(event.scores.map((score, side) => `${sideNames(seating, side)} ${seatsOf(seating, side).length > 1 ? "have" : "has"} ${score}`))}.`;
    case "game_over":
      return view.practice ? "The practice is over." : `${ending(view, seating)}.`;
    case "host":
      return `${event.name} is now the host.`;
    case "settings":
      return `${event.name} changes the table${event.changes.map((change) => `. ${change}`).join("")}.`;
    case "offered":
      return `${who} ${offerPhrase(event, view)}.`;
    case "offer_answered":
      return `${event.name} ${event.accept ? "agrees" : "refuses"}.`;
    case "offer_closed":
      return `${who}'s ${OFFER_NOUNS[event.kind]} ${OFFER_ENDINGS[event.why]}.`;
    case "swapped":
      return `${event.by} swaps ${listed(event.seats.map((seat) => nameOf(seating, seat)))}.`;
    case "drawn":
      return `${event.by} draws for partners.`;
    case "removed":
    case "spectator_removed":
      if (!event.by) return `${event.name} is removed for keeping the table waiting.`;
      return `${event.by} ${event.ban ? "removes and bans" : "removes"} ${event.name}.${botTakesOver(event, view)}`;
    case "readmitted":
      return `${event.by} lets ${event.name} come back.`;
    case "host_paused":
      return `${event.name} ${ABOUT_A_PERSON.paused}.`;
    case "host_resumed":
      return `${event.name} ${ABOUT_A_PERSON.resumed}.`;
    case "no_contract":
      return event.text;
    case "closed":
      return "The server's operator closes the table.";
    default: {
      if (event.type === "stand_in" && event.by !== event.name) {
        return event.by
          ? `${event.by} has a bot play for ${event.name}.`
          : `A bot plays for ${event.name}, who keeps running out of time.`;
      }
      if (event.new_partners) return `${event.name} ${ABOUT_A_PERSON.rematch}, with new partners.`;
      if (event.type === "away" && view.seats[event.seat]?.unseat_at) return `${event.name} is away.`;
      // A newer server may send types that this page does not know.
      const phrase: string | undefined = ABOUT_A_PERSON[event.type];
      const sequel = event.type === "left" ? botTakesOver(event, view) : "";
      const filled = phrase
        ?.replace("{seat}", view.settings.seat_names[event.seat] ?? "")
        .replace("{holder}", () => nameOf(seating, event.seat));
      return filled && `${event.name} ${filled}.${sequel}`;
    }
  }
}

/** Whether the contractor has to find a partner by calling a card, which is so in the game for five. */
export const callsPartner = ({ seats, needed }: View) => seats.length === 5 && Boolean(needed);

function callPhrase({ call }: Discarded, view: View): string {
  if (call) return `, and calls the ${cardWords(call)}`;
  return callsPartner(view) ? ", and goes alone" : "";
}

function botTakesOver(event: TableEvent, view: View): string {
  const bot = "seat" in event && view.phase !== "over" && view.seats[event.seat];
  return bot ? ` ${bot.name}, a bot, takes the seat.` : "";
}

/** Who bid a hand's contract, who need not be whoever has that seat now. */
function bidderOf({ contract, bidder }: HandScored, seating: Seating): string {
  return bidder ?? (contract ? nameOf(seating, contract.seat) : "");
}

const partnerClause = ({ partner }: HandScored, seating: Seating) =>
  partner === undefined ? "" : ` and ${nameOf(seating, partner)}`;

export function handHeadline(hand: HandScored, seating: Seating): string {
  const { contract, made, tricks, ended_by, partner } = hand;
  if (!contract) {
    if (ended_by === "concession") return "The game was conceded before anyone had a contract";
    return ended_by === "passes" || ended_by === "play" ? "Nobody bid" : "The hand was not played";
  }
  const [who, bid] = [bidderOf(hand, seating), bidWords(contract.bid)];
  if (made === null) return `${who} was playing ${bid}`;
  const count = tricksOf(contractingSides(seating, contract.seat, partner), tricks);
  const taken = contract.bid.endsWith("MIS") ? "" : ` with ${counted(count, "trick")}`;
  return `${who}${partnerClause(hand, seating)} ${made ? "made" : "lost"} ${bid}${taken}`;
}

/** What the score sheet says beside a hand's contract. */
export function sheetNote(hand: HandScored, seating: Seating): string {
  const unscored =
    hand.ended_by === "concession" ? "conceded" : hand.ended_by === "abandonment" ? "abandoned" : "no bid";
  const outcome = hand.made === null ? unscored : hand.made ? "made" : "lost";
  return hand.contract
    ? `${bidderOf(hand, seating)}${partnerClause(hand, seating)}, ${outcome}`
    : capital(outcome);
}

/** The heading of a finished game, and who conceded it if anyone did. */
export function resultOf(update: Update): { heading: string; concession?: string } {
  const { view, you } = update;
  if (view.practice) return { heading: "The practice is over" };
  const seating = seatingAt(update);
  // What counts there is how others did with the same cards.
  if (view.daily && view.outcome !== "abandoned") return { heading: "You have played the daily deal" };
  const losers = sidesInOrder(seating).filter((side) => !view.winners.includes(side));
  const isOurs = you && view.winners.includes(sideOf(seating, you.seat));
  if (isOurs && view.winners.length > 1) {
    const others = view.winners.filter((side) => side !== sideOf(seating, you.seat));
    return { heading: `You share the win with ${listed(others.map((side) => sideNames(seating, side)))}!` };
  }
  if (view.outcome !== "conceded") return { heading: isOurs ? "You win!" : ending(view, seating) };
  return {
    heading: isOurs ? "You win!" : ending({ ...view, outcome: "won" }, seating),
    concession: `${listed(losers.map((side) => sideNames(seating, side)))} conceded.`,
  };
}

/** The games that each person has won over the rematches, most first, once there has been more than one. */
export function winsInWords({ wins = [], seats, sides, winners }: View): string | undefined {
  const winning = winners.flatMap((side) => sides[side] ?? []);
  if (!wins.some((won, seat) => won > Number(winning.includes(seat)))) return undefined;
  const people = wins.map((won, seat) => ({ won, name: seats[seat]?.name })).sort((a, b) => b.won - a.won);
  return `Games won: ${people.map(({ name, won }) => `${name} ${won}`).join(", ")}`;
}

/** Such as "with Ada". */
export function partnersInWords(seating: Seating, seat: number): string {
  const partners = partnersOf(seating, seat).map((other) => nameOf(seating, other));
  return partners.length ? `with ${listed(partners)}` : "alone";
}

export function ending(
  { winner, winners, outcome }: Pick<View, "winner" | "outcome"> & { winners?: number[] },
  seating: Seating,
): string {
  if (winner === null) return outcome === "tied" ? "The game is tied" : "The game was abandoned";
  const names = (winners ?? [winner])
    .flatMap((side) => seatsOf(seating, side))
    .map((seat) => nameOf(seating, seat));
  return `${listed(names)} ${names.length > 1 ? "win" : "wins"}${outcome === "conceded" ? " by concession" : ""}`;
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
    view.out.includes(number) && (view.piles ? "piles sit out" : "sitting out"),
    view.partner === number && "partner",
    seat.successor && "until next deal",
    seat.stand_in ? "bot standing in" : !(seat.present || seat.level) && "away",
    seat.open && "open seat",
    view.phase === "auction" && view.dealer === number && "dealer",
    botWords(seat),
  ];
  return notes?.find(Boolean) || undefined;
}
