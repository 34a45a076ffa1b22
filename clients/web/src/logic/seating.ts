/** Who sits where and on which side, as one viewer sees it. Every count comes from the server. */

import type { Bid, Player, View } from "../wire";
import { listed, t } from "../words";
import type { Update } from "./messages";

export type Seating = {
  /** By seat. An empty seat has none. */
  names: (string | undefined)[];
  /** The seats that share each score. */
  sides: number[][];
  /** The seat that is drawn at the bottom of the screen. */
  bottom: number;
  /** What an empty seat is called. */
  seatNames?: string[];
};

/** The seat at the bottom for a spectator, which is across the table from the first. */
export const southOf = (players: number) => Math.floor(players / 2);
export const PLACES = ["bottom", "left", "top", "right"] as const;
export type Place = (typeof PLACES)[number];

export function seatingAt({ view, you }: Pick<Update, "view" | "you">): Seating {
  return {
    names: view.seats.map((seat) => seat?.name),
    sides: view.sides,
    bottom: you?.seat ?? southOf(view.seats.length),
    seatNames: view.settings.seat_names,
  };
}

/** The seating of a finished game. `seat` is the viewer's, if they played. */
export function pastSeating(players: Player[], sides: number[][], seat = southOf(players.length)): Seating {
  return { names: players.map(({ name }) => name), sides, bottom: seat };
}

export const nameOf = ({ names, seatNames }: Seating, seat: number) => names[seat] ?? seatNames?.[seat] ?? "";
export const sideOf = ({ sides }: Seating, seat: number) => sides.findIndex((seats) => seats.includes(seat));
export const seatsOf = ({ sides }: Seating, side: number) => sides[side] ?? [];

export function partnersOf(seating: Seating, seat: number): number[] {
  return seatsOf(seating, sideOf(seating, seat)).filter((other) => other !== seat);
}

const stepsFromBottom = ({ names, bottom }: Seating, seat: number) =>
  (seat - bottom + names.length) % names.length;

/** The edge of the table that a seat is at. Each side takes one neighbour, and the top takes the rest. */
export function placeOf(seating: Seating, seat: number): Place {
  const [steps, count] = [stepsFromBottom(seating, seat), seating.names.length];
  if (steps === 0) return "bottom";
  if (count === 2) return "top";
  return steps === 1 ? "left" : steps === count - 1 ? "right" : "top";
}

/** The seats at one edge, from left to right. */
export function seatsAt(seating: Seating, place: Place): number[] {
  const { names, bottom } = seating;
  return names
    .map((_, step) => (bottom + step) % names.length)
    .filter((seat) => placeOf(seating, seat) === place);
}

/** The direction of a seat from the middle, as a point on a circle. `y` is 1 at the bottom. */
export function directionOf(seating: Seating, seat: number): { x: number; y: number } {
  const angle = (2 * Math.PI * stepsFromBottom(seating, seat)) / seating.names.length;
  const rounded = (value: number) => Math.round(value * 100) / 100 || 0;
  return { x: rounded(-Math.sin(angle)), y: rounded(Math.cos(angle)) };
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

/** "You" or "Us" for a player's own side, "Them" for the only other team, and otherwise the names. */
export function sideHeading(update: Pick<Update, "view" | "you">, side: number): string {
  const seating = seatingAt(update);
  if (!update.you) return sideNames(seating, side);
  const isTeam = seatsOf(seating, side).length > 1;
  if (sideOf(seating, update.you.seat) === side) return t(isTeam ? "table.us" : "common.you");
  return isTeam && seating.sides.length === 2 ? t("table.them") : sideNames(seating, side);
}

/** A side's heading on the score sheet. In a narrow column each name of a pair has its own line. */
export function headingLines(update: Pick<Update, "view" | "you">, side: number): string[] {
  const seating = seatingAt(update);
  const isOurs = update.you && sideOf(seating, update.you.seat) === side;
  if (isOurs || seating.sides.length === 2) return [sideHeading(update, side)];
  return seatsOf(seating, side).map((seat) => nameOf(seating, seat));
}

/** The auction as a table: the seats from the first to speak, and each round's calls under them. */
export function auctionInRounds({ seats, dealer, bids }: View): {
  seats: number[];
  rounds: (Bid | undefined)[][];
} {
  const order = seats.map((_, step) => ((dealer ?? 0) + 1 + step) % seats.length);
  const rounds: (Bid | undefined)[][] = [];
  let last = order.length;
  for (const { seat, bid } of bids) {
    const column = order.indexOf(seat);
    if (column <= last) rounds.push(order.map(() => undefined));
    rounds[rounds.length - 1]?.splice(column, 1, bid);
    last = column;
  }
  return { seats: order, rounds };
}
