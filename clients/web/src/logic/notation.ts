/** Cards, bids and numbers, as they are shown and said. */

import type { Bid, Card, Suit, View } from "../wire";

export const SEAT_NAMES = ["North", "East", "South", "West"];
export const SUIT_NAMES: Record<Suit, string> = { S: "spades", C: "clubs", D: "diamonds", H: "hearts" };

const RANK_NAMES: Record<string, string> = { A: "ace", K: "king", Q: "queen", J: "jack" };
const CALLS: Partial<Record<Bid, string>> = { PASS: "pass", MIS: "misère", OMIS: "open misère" };

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const points = (value: number) => `${value}`.replace("-", "−");
export const signed = (value: number) => (value > 0 ? `+${value}` : points(value));
export const minutesAndSeconds = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
export const day = (time: number) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
export const rankOf = (card: Card) => card.slice(0, -1).replace("T", "10");
export const isJoker = (card: Card) => card === "JK" || card === "JL";
export const suitOf = (card: Card) => (isJoker(card) ? undefined : (card.slice(-1) as Suit));

export type Trumps = Pick<View, "left_bower_suit" | "trumps" | "joker_suit">;

/** The suit that the left bower or a nominated joker is played as. */
export function countsAs(card: Card, view: Trumps) {
  return card === `J${view.left_bower_suit}` ? view.trumps : card === "JK" ? view.joker_suit : undefined;
}

/** One figure for each side, such as "120 to −40". */
export function versus(figures: number[], sides: number[], format = points): string {
  return sides.map((side) => format(figures[side] ?? 0)).join(" to ");
}

export function ordinal(place: number): string {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!isTeen && ["th", "st", "nd", "rd"][place % 10]) || "th"}`;
}

export function listed(items: string[]): string {
  return [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" and ");
}

export function cardWords(card: Card): string {
  const suit = suitOf(card);
  if (!suit) return card === "JL" ? "low joker" : "joker";
  return `${RANK_NAMES[rankOf(card)] ?? rankOf(card)} of ${SUIT_NAMES[suit]}`;
}

/** The number and the suit, or NT, of a bid that has them. */
export function partsOf(bid: Bid): [string, Suit | "NT"] | undefined {
  const found = /^(\d+)(.+)$/.exec(bid);
  return found ? [found[1] as string, found[2] as Suit | "NT"] : undefined;
}

export function bidWords(bid: Bid): string {
  const parts = partsOf(bid);
  return parts
    ? `${parts[0]} ${parts[1] === "NT" ? "no trumps" : SUIT_NAMES[parts[1]]}`
    : (CALLS[bid] ?? bid);
}
