/** How each side stands in the hand that is being played. */

import type { View } from "../wire";
import type { Update } from "./messages";
import { SEAT_NAMES, SUIT_NAMES } from "./notation";
import { seatingAt, seatsOf, sideOf } from "./seating";

export const TRICKS_IN_A_HAND = 10;

const total = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);

/** The tricks taken by the contractor's side, and by everyone else. */
export function tricksTaken(update: Update): { contractor: number; defenders: number } {
  const { contract, tricks } = update.view;
  const contractor = (contract && tricks[sideOf(seatingAt(update), contract.seat)]) ?? 0;
  return { contractor, defenders: total(tricks) - contractor };
}

/** Such as "We have 3", or to a spectator "N–S have 3". */
export function tricksHeld(update: Update, side: number): string {
  const seats = seatsOf(seatingAt(update), side);
  const initials = seats.map((seat) => SEAT_NAMES[seat]?.charAt(0)).join("–");
  const who = update.you ? (seats.includes(update.you.seat) ? "We" : "They") : initials;
  return `${who} have ${update.view.tricks[side]}`;
}

/** What a side still needs to make the contract, or to beat it. */
export function tricksNeeded(update: Update, side: number): string {
  const { contract, needed, tricks } = update.view;
  if (!contract || !needed) return "";
  const { contractor, defenders } = tricksTaken(update);
  const isContractor = side === sideOf(seatingAt(update), contract.seat);
  const more = isContractor ? needed - contractor : TRICKS_IN_A_HAND + 1 - needed - defenders;
  if (more <= 0) return isContractor ? "made it" : "beat it";
  return more > TRICKS_IN_A_HAND - total(tricks) ? "too few" : `need ${more}`;
}

/** What the hand is played for, and what is trumps. */
export function contractTerms({ contract, contract_value, trumps, joker_suit, needed }: View): string {
  const stake = contract ? `for ${contract_value}` : "10 a trick";
  const strain = trumps ? `${SUIT_NAMES[trumps]} are trumps` : needed !== 0 && "no trumps";
  return [stake, joker_suit ? `joker in ${SUIT_NAMES[joker_suit]}` : strain].filter(Boolean).join(" · ");
}
