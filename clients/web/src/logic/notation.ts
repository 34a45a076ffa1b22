/** Cards, bids and numbers, as they are shown and said. */

import type { Bid, Card, Suit, View } from "../wire";
import { t } from "../words";

export const SUITS: Suit[] = ["S", "C", "D", "H"];

export const points = (value: number) => t("form.points", { value });
export const signed = (value: number) => t("form.signed", { value });
const LONGEST_LIVE_TURN = 600;

/** A slow game's clock. A time that a live game could have is left to be counted in seconds. */
export function inDays(seconds: number) {
  if (seconds <= LONGEST_LIVE_TURN + 1) return undefined;
  const minutes = Math.round(seconds / 60);
  return { days: Math.floor(minutes / 1440), hours: Math.floor(minutes / 60) % 24, minutes: minutes % 60 };
}

export function timeInWords(seconds: number): string {
  const long = inDays(seconds);
  return long ? t("clock.spoken", long) : t("form.seconds", { value: seconds });
}

export const minutesAndSeconds = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
export const rankOf = (card: Card) => card.slice(0, -1).replace("T", "10");
export const isJoker = (card: Card) => card === "JK" || card === "JL";
export const suitOf = (card: Card) => (isJoker(card) ? undefined : (card.slice(-1) as Suit));

export type Trumps = Pick<View, "left_bower_suit" | "trumps" | "joker_suit">;

/** The suit that the left bower or a nominated joker is played as. */
export function countsAs(card: Card, view: Trumps) {
  return card === `J${view.left_bower_suit}` ? view.trumps : card === "JK" ? view.joker_suit : undefined;
}

/** The number and the suit, or NT, of a bid that has them. */
export function partsOf(bid: Bid): [string, Suit | "NT"] | undefined {
  const found = /^(\d+)(.+)$/.exec(bid);
  return found ? [found[1] as string, found[2] as Suit | "NT"] : undefined;
}

/**
 * Bids from the lowest, as a grid: a row for each number of tricks among them, and a column for each suit.
 * `numbered` fills its first row out with lower bids. `others` are the calls that are not of tricks, a pass last.
 */
export function bidGrid(bids: Bid[]): { columns: number; numbered: Bid[]; others: Bid[] } {
  const parts = bids.map(partsOf).filter((each) => each !== undefined);
  const rows = [...new Set(parts.map(([tricks]) => tricks))];
  const suits = parts.filter(([tricks]) => tricks === rows[rows.length - 1]).map(([, suit]) => suit);
  return {
    columns: suits.length,
    numbered: rows.flatMap((tricks) => suits.map((suit) => `${tricks}${suit}` as Bid)),
    others: bids.filter((bid) => !partsOf(bid)).sort((one, other) => +(one === "PASS") - +(other === "PASS")),
  };
}
