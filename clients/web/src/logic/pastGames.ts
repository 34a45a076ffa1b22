/** Who did what in a finished game, whose seats may have changed hands. */

import type { GameRecord, PastGame, Player, Replay, Step } from "../wire";
import { listed, points, versus } from "./notation";
import { nameOf, partnersOf, pastSeating, type Seating, sideNames, sidesInOrder } from "./seating";

type Game = Pick<PastGame, "players" | "substitutes" | "sides">;

/** Everyone who had a seat, in the order that they had it. */
export function holdersOf({ players, substitutes }: Game, seat: number): Player[] {
  return [...players.slice(seat, seat + 1), ...substitutes.filter((each) => each.seat === seat)];
}

/** The seat that a user had, if they played. */
export function seatHeldBy(game: Game, user: string | undefined): number | undefined {
  const seat = game.players.findIndex((_, seat) => holdersOf(game, seat).some(({ id }) => id === user));
  return seat < 0 ? undefined : seat;
}

export function absencesInWords({ players, substitutes }: Game): string {
  const did = { left: "left the game", missed: "missed the game" };
  return [...players, ...substitutes]
    .flatMap(({ name, absence }) => (absence ? `${name} ${did[absence]}.` : []))
    .join(" ");
}

/** The seating of a whole game, with names such as "Wren (then Zoe)". */
export function wholeGameSeating(game: Game, bottom?: number): Seating {
  const names = game.players.map((first, seat) => {
    const later = holdersOf(game, seat).slice(1);
    return later.length ? `${first.name} (then ${listed(later.map(({ name }) => name))})` : first.name;
  });
  return { ...pastSeating(game.players, game.sides, bottom), names };
}

/** The seating in one hand, counted from 1. A seat is named for its latest player, and not for a stand-in. */
export function handSeating(record: GameRecord, hand: number, bottom?: number): Seating {
  const players = [...record.players];
  for (const { bids, plays } of record.hands.slice(0, hand)) {
    for (const { seat, by } of [...bids, ...plays]) {
      const mover = by ? holdersOf(record, seat).find(({ id }) => id === by) : record.players[seat];
      if (mover) players[seat] = mover;
    }
  }
  return pastSeating(players, record.sides, bottom);
}

/** One figure for each side. More than two need their names. */
export function figuresInWords(figures: number[], seating: Seating): string {
  const sides = sidesInOrder(seating);
  if (sides.length === 2) return versus(figures, sides);
  return sides.map((side) => `${sideNames(seating, side)} ${points(figures[side] ?? 0)}`).join(", ");
}

/** A game's scores and company, for one player's history. */
export function resultInWords(game: PastGame): string {
  const seating = wholeGameSeating(game, game.seat);
  const [own = 0, ...others] = sidesInOrder(seating);
  const partners = listed(partnersOf(seating, game.seat).map((seat) => nameOf(seating, seat)));
  const score = (side: number) => points(game.scores[side] ?? 0);
  const [ours, theirs] =
    others.length === 1
      ? [versus(game.scores, [own, ...others]), others.map((side) => sideNames(seating, side))]
      : [`on ${score(own)}`, others.map((side) => `${sideNames(seating, side)} (${score(side)})`)];
  return `${ours}${partners && ` with ${partners},`} against ${listed(theirs)}`;
}

/** Whoever made a move, and in whose seat if it was not their own. */
export function moverOf({ seat, name }: { seat: number; name?: string }, seating: Seating): string {
  const holder = nameOf(seating, seat);
  return !name || name === holder ? holder : `${name} (for ${holder})`;
}

export function stepInWords({ seat, name, move, winner }: Step, seating: Seating): string {
  if (seat === undefined || !move) return "The deal.";
  const did =
    move.bid === "PASS" ? "passes" : `${move.bid ? "bids" : move.cards ? "discards" : "plays"} ${move.label}`;
  const trick = winner === undefined ? "" : ` ${nameOf(seating, winner)} wins the trick.`;
  return `${moverOf({ seat, name }, seating)} ${did}.${trick}`;
}

/** Who made a hand's winning bid. */
export function bidderOf({ steps, summary: { contract } }: Replay, seating: Seating): string | undefined {
  const name = steps.find(({ move }) => move?.bid === contract?.bid)?.name;
  return contract ? moverOf({ seat: contract.seat, name }, seating) : undefined;
}

/** Why the moves stop after this hand's last, if the game was not played out. */
export function earlyEnd({ outcome, winner }: Replay, seating: Seating, stopped = false): string | undefined {
  if (outcome && stopped) return "The game was stopped";
  if (outcome === "abandoned") return "The game was abandoned";
  if (outcome !== "conceded") return undefined;
  const losers = seating.sides.flatMap((_, side) => (side === winner ? [] : [sideNames(seating, side)]));
  return `${listed(losers)} conceded the game`;
}
