/** How each side stands in the hand that is being played. */

import type { SeatCard, View } from "../wire";
import type { Update } from "./messages";
import { SUIT_NAMES } from "./notation";
import { nameOf, type Seating, seatingAt, seatsOf, sideOf, sidesInOrder } from "./seating";

export const TRICKS_IN_A_HAND = 10;

const total = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);

export const tricksOf = (sides: number[], tricks: number[]) => total(sides.map((side) => tricks[side] ?? 0));

/** The contractor's side, and that of a called partner who is known. */
export function contractingSides(seating: Seating, contractor: number, partner?: number | null): number[] {
  return [contractor, partner ?? []].flat().map((seat) => sideOf(seating, seat));
}

/** The tricks taken by the contracting sides, and by everyone else. */
export function tricksTaken(update: Update): { contractor: number; defenders: number } {
  const { contract, tricks, partner } = update.view;
  const contractor = contract
    ? tricksOf(contractingSides(seatingAt(update), contract.seat, partner), tricks)
    : 0;
  return { contractor, defenders: total(tricks) - contractor };
}

const initialsOf = (seatName = "") =>
  seatName
    .split("-")
    .map((word) => word.charAt(0).toUpperCase())
    .join("");

/** Such as "We have 3" or "Eli has 3", or to a spectator "N–S have 3". */
export function tricksHeld(update: Update, side: number): string {
  const seats = seatsOf(seatingAt(update), side);
  const isOwn = update.you && seats.includes(update.you.seat);
  if (seats.length === 1)
    return `${isOwn ? "You have" : `${nameOf(seatingAt(update), seats[0] ?? 0)} has`} ${update.view.tricks[side]}`;
  const initials = seats.map((seat) => initialsOf(update.view.settings.seat_names[seat])).join("–");
  const who = isOwn ? "We" : update.you && update.view.sides.length === 2 ? "They" : initials;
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

export type Tally = { side?: number; held: string; needed?: string };

/** The count of tricks. More than two sides are counted as those with the contract, and those against it. */
export function tallies(update: Update): Tally[] {
  const { view, you } = update;
  const { contract, called, partner } = view;
  const seating = seatingAt(update);
  if (view.sides.length === 2) {
    return sidesInOrder(seating).map((side) => ({
      side,
      held: tricksHeld(update, side),
      needed: tricksNeeded(update, side),
    }));
  }
  // Each seat shows its own side's tricks.
  if (!contract) return [];
  const side = sideOf(seating, contract.seat);
  const { contractor, defenders } = tricksTaken(update);
  // Until the partner is shown, nobody can say whose the other tricks are.
  if (called && partner === null)
    return [{ side, held: tricksHeld(update, side), needed: `${view.needed} needed together` }];
  const pair = you && [contract.seat, partner].includes(you.seat) ? "You two" : "The pair";
  const held = partner === null ? tricksHeld(update, side) : `${pair} have ${contractor}`;
  return [{ side, held, needed: tricksNeeded(update, side) }, { held: `The rest have ${defenders}` }];
}

/** The card that won a trick. `source` is where it came from, which matters when each seat plays two. */
export function winningPlay(plays: SeatCard[], winner?: number | null, source?: View["source"]) {
  const own = plays.filter(({ seat }) => seat === winner);
  return own.length === 1 ? own[0] : own.find((play) => source && (play.source ?? "hand") === source);
}

/** With two players, the place that the last trick was won from, as the next is led from the same. */
export const lastWonFrom = ({ trick: [lead], source }: View) => (lead ? (lead.source ?? "hand") : source);

/** What the hand is played for, and what is trumps. */
export function contractTerms({ contract, contract_value, trumps, joker_suit, needed }: View): string {
  const stake = contract ? `for ${contract_value}` : "10 a trick";
  const strain = trumps ? `${SUIT_NAMES[trumps]} are trumps` : needed !== 0 && "no trumps";
  return [stake, joker_suit ? `joker in ${SUIT_NAMES[joker_suit]}` : strain].filter(Boolean).join(" · ");
}
