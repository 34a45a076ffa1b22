/** Who sits where and on which side, as one viewer sees it. Every count comes from the server. */

import type { Player } from "../wire";
import type { Update } from "./messages";
import { listed, SEAT_NAMES } from "./notation";

export type Seating = {
  /** By seat. An empty seat has none. */
  names: (string | undefined)[];
  /** The seats that share each score. */
  sides: number[][];
  /** The seat that is drawn at the bottom of the screen. */
  bottom: number;
};

/** The seat at the bottom for a spectator, and the one that a table's maker takes. */
export const SOUTH = SEAT_NAMES.indexOf("South");
const PLACES = ["bottom", "left", "top", "right"] as const;

export function seatingAt({ view, you }: Pick<Update, "view" | "you">): Seating {
  return { names: view.seats.map((seat) => seat?.name), sides: view.sides, bottom: you?.seat ?? SOUTH };
}

/** The seating of a finished game. `seat` is the viewer's, if they played. */
export function pastSeating(players: Player[], sides: number[][], seat = SOUTH): Seating {
  return { names: players.map(({ name }) => name), sides, bottom: seat };
}

export const nameOf = ({ names }: Seating, seat: number) => names[seat] ?? SEAT_NAMES[seat] ?? "";
export const sideOf = ({ sides }: Seating, seat: number) => sides.findIndex((seats) => seats.includes(seat));
export const seatsOf = ({ sides }: Seating, side: number) => sides[side] ?? [];

export function partnersOf(seating: Seating, seat: number): number[] {
  return seatsOf(seating, sideOf(seating, seat)).filter((other) => other !== seat);
}

export function placeOf({ names, bottom }: Seating, seat: number) {
  return PLACES[(seat - bottom + names.length) % names.length];
}

/** Every side, starting with the one at the bottom. */
export function sidesInOrder(seating: Seating): number[] {
  const first = sideOf(seating, seating.bottom);
  return seating.sides.map((_, step) => (first + step) % seating.sides.length);
}

/** A side's CSS class. The side at the bottom always has the first colour. */
export const sideColour = (seating: Seating, side: number) => `team-${sidesInOrder(seating).indexOf(side)}`;
export const seatColour = (seating: Seating, seat: number) => sideColour(seating, sideOf(seating, seat));

/** Such as "Ada and Ben". */
export function sideNames(seating: Seating, side: number): string {
  return listed(seatsOf(seating, side).map((seat) => nameOf(seating, seat)));
}

/** "Us" or "Them" to a player, and the names to a spectator. */
export function sideHeading(update: Pick<Update, "view" | "you">, side: number): string {
  const seating = seatingAt(update);
  if (!update.you) return sideNames(seating, side);
  return sideOf(seating, update.you.seat) === side ? "Us" : "Them";
}
