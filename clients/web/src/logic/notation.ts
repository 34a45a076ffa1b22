/** Cards, bids and numbers, as they are shown and said. */

import type { Bid, Card, Suit, View } from "../wire";
import { listed as joined, t } from "../words";

export const SEAT_NAMES = ["North", "East", "South", "West"];
export const SUITS: Suit[] = ["S", "C", "D", "H"];

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const points = (value: number) => t("form.points", { value });
export const signed = (value: number) => t("form.signed", { value });
export const ordinal = (value: number) => t("form.ordinal", { value });
export const minutesAndSeconds = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
export const day = (time: number) =>
  new Date(time).toLocaleDateString(t("language.locale"), { dateStyle: "medium" });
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
  return joined(
    sides.map((side) => format(figures[side] ?? 0)),
    "list.versus",
    "list.versus",
  );
}

export function listed(items: string[]): string {
  return [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" and ");
}

/** The number and the suit, or NT, of a bid that has them. */
export function partsOf(bid: Bid): [string, Suit | "NT"] | undefined {
  const found = /^(\d+)(.+)$/.exec(bid);
  return found ? [found[1] as string, found[2] as Suit | "NT"] : undefined;
}
