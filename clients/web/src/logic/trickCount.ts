/** How each side stands in the hand that is being played. */

import type { Card, SeatCard, View } from "../wire";
import { t } from "../words";
import type { Update } from "./messages";
import { mustLose, nameOf, type Seating, seatingAt, seatsOf, sideOf, sidesInOrder } from "./seating";

const TRICKS_IN_A_HAND = 10;

const total = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);

const tricksOf = (sides: number[], tricks: number[]) => total(sides.map((side) => tricks[side] ?? 0));

/** The contractor's side, and that of a called partner who is known. */
function contractingSides(seating: Seating, contractor: number, partner?: number | null): number[] {
  return [contractor, partner ?? []].flat().map((seat) => sideOf(seating, seat));
}

/** The tricks taken by the contracting sides, and by everyone else. */
function tricksTaken(update: Update): { contractor: number; defenders: number } {
  const { contract, tricks, partner } = update.view;
  const contractor = contract
    ? tricksOf(contractingSides(seatingAt(update), contract.seat, partner), tricks)
    : 0;
  return { contractor, defenders: total(tricks) - contractor };
}

const holds = (who: string, count: number, name = "") => t("table.tricks_held", { who, count, name });

/** Such as "We have 3", "Eli has 3", or to a spectator "Defenders have 3". */
export function tricksHeld(update: Update, side: number): string {
  const { view, you } = update;
  const seating = seatingAt(update);
  const [seats, count] = [seatsOf(seating, side), view.tricks[side] ?? 0];
  const isTeam = seats.length > 1;
  if (you && seats.includes(you.seat)) return holds(isTeam ? "we" : "you", count);
  if (you && isTeam && view.sides.length === 2) return holds("they", count);
  if (isTeam && view.contract)
    return holds(seats.includes(view.contract.seat) ? "contractors" : "defenders", count);
  return holds(isTeam ? "team" : "one", count, nameOf(seating, seats[0] ?? 0));
}

/** What a side still needs to make the contract, or to beat it. */
export function tricksNeeded(update: Update, side: number): string {
  const { contract, needed, tricks } = update.view;
  if (!contract || !needed) return "";
  const { contractor, defenders } = tricksTaken(update);
  const isContractor = side === sideOf(seatingAt(update), contract.seat);
  const more = isContractor ? needed - contractor : TRICKS_IN_A_HAND + 1 - needed - defenders;
  if (more <= 0) return t(isContractor ? "table.made_it" : "table.beat_it");
  return more > TRICKS_IN_A_HAND - total(tricks)
    ? t("table.too_few")
    : t("table.tricks_needed", { count: more });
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
    return [
      {
        side,
        held: tricksHeld(update, side),
        needed: t("table.needed_together", { count: view.needed ?? 0 }),
      },
    ];
  const pair = you && [contract.seat, partner].includes(you.seat) ? "you_two" : "pair";
  const held = partner === null ? tricksHeld(update, side) : holds(pair, contractor);
  return [{ side, held, needed: tricksNeeded(update, side) }, { held: holds("rest", defenders) }];
}

/** The winner of each trick of the hand, once this update has followed those winners. */
export function takenByAfter(before: number[], { history, events, view }: Update): number[] {
  const won = events.flatMap((event) => (event.type === "trick_won" ? [event.seat] : []));
  const all = history ? history.tricks.map(({ winner }) => winner) : [...before, ...won];
  // A deal or a take-back leaves fewer.
  return all.slice(0, total(view.tricks));
}

/** The cards of this hand that a bot has played for the viewer, until they play one themselves. */
export function playedForYouAfter(before: Card[], { history, events, you }: Update): Card[] {
  let cards = history ? (history.played_for_you ?? []) : before;
  for (const event of events) {
    if (event.type === "dealt") cards = [];
    if (event.type === "card" && event.seat === you?.seat) cards = event.by_bot ? [...cards, event.card] : [];
  }
  return cards.filter((card) => you && !you.hand.includes(card));
}

/** The card that won a trick. `source` is where it came from, which matters when each seat plays two. */
export function winningPlay(plays: SeatCard[], winner?: number | null, source?: View["source"]) {
  const own = plays.filter(({ seat }) => seat === winner);
  return own.length === 1 ? own[0] : own.find((play) => source && (play.source ?? "hand") === source);
}

/** With two players, the place that the last trick was won from, as the next is led from the same. */
export const lastWonFrom = ({ trick: [lead], source }: View) => (lead ? (lead.source ?? "hand") : source);

/** What the hand is played for, and what is trumps. */
export function contractTerms({ contract_value, trumps, joker_suit, needed }: View): string {
  return t("table.terms", { value: contract_value, trumps, joker_suit, misere: needed === 0 });
}

/** How far a misère has come. */
export function misereCount(update: Update): string {
  const losers = mustLose(update.view);
  return t("table.misere_count", {
    own: losers.some((seat) => seat === update.you?.seat),
    both: losers.length > 1,
    lost: tricksTaken(update).defenders,
    tricks: TRICKS_IN_A_HAND,
  });
}
