/** Who sits where and on which side, as one viewer sees it. Every count comes from the server. */

import type { Bid, View } from "../wire";
import { listed, t } from "../words";
import type { Update } from "./messages";

export type Seating = {
  /** By seat. An empty seat has none. */
  names: (string | undefined)[];
  /** The seats that share each score. */
  sides: number[][];
  /** The seat that is drawn at the bottom of the screen. */
  bottom: number;
  /** By seat, whether a bot has it. */
  bots?: boolean[];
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
    bots: view.seats.map((seat) => Boolean(seat?.bot)),
    sides: view.sides,
    bottom: you?.seat ?? southOf(view.seats.length),
    seatNames: view.settings.seat_names,
  };
}

export const nameOf = ({ names, seatNames }: Seating, seat: number) => names[seat] ?? seatNames?.[seat] ?? "";
export const sideOf = ({ sides }: Seating, seat: number) => sides.findIndex((seats) => seats.includes(seat));
export const seatsOf = ({ sides }: Seating, side: number) => sides[side] ?? [];

export function partnersOf(seating: Seating, seat: number): number[] {
  return seatsOf(seating, sideOf(seating, seat)).filter((other) => other !== seat);
}

/** Who must lose every trick: a misère's contractor, and then any partner who does not sit out. */
export function mustLose(view: View): number[] {
  const { contract, needed, out } = view;
  if (!contract || needed !== 0) return [];
  const partners = partnersOf(seatingAt({ view, you: null }), contract.seat);
  return [contract.seat, ...partners.filter((seat) => !out.includes(seat))];
}

/** In a double misère, the name of the partner who takes this seat's discards. */
export function passedTo(view: View, seat?: number | null): string | undefined {
  const [contractor, partner] = mustLose(view);
  return seat === contractor && partner !== undefined ? view.seats[partner]?.name : undefined;
}

/** Whether the cards that this seat takes up are a partner's discards, and not the kitty. */
export const takesFromPartner = (view: View, seat: number) => mustLose(view)[1] === seat;

const stepsFromBottom = ({ names, bottom }: Seating, seat: number) =>
  (seat - bottom + names.length) % names.length;

/** The edge of the table that a seat is at. One seat may be across it, and the others share its sides. */
export function placeOf(seating: Seating, seat: number): Place {
  const [steps, half] = [stepsFromBottom(seating, seat), seating.names.length / 2];
  if (steps === 0) return "bottom";
  return steps < half ? "left" : steps > half ? "right" : "top";
}

/** The seats at one edge, clockwise. */
export function seatsAt(seating: Seating, place: Place): number[] {
  const { names, bottom } = seating;
  return names
    .map((_, step) => (bottom + step) % names.length)
    .filter((seat) => placeOf(seating, seat) === place);
}

/** Where a seat's card lies: from -1 to 1 across the table, and likewise down it. */
export function directionOf(seating: Seating, seat: number): { x: number; y: number } {
  const place = placeOf(seating, seat);
  if (place === "top" || place === "bottom") return { x: 0, y: place === "top" ? -1 : 1 };
  const [x, sharing] = [place === "left" ? -1 : 1, seatsAt(seating, place)];
  if (sharing.length === 1) return { x, y: seating.names.length === 3 ? -0.5 : 0 };
  return { x, y: (sharing[0] === seat ? -0.7 : 0.7) * x };
}

/** A seat's look, from 0 to `count`. It follows from the name, unless someone before them has that look. */
export function lookOf({ names }: Seating, seat: number, count: number): number {
  const looks: number[] = [];
  for (const name of names.slice(0, seat + 1)) {
    let look = [...(name ?? "")].reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0) % count;
    while (looks.includes(look)) look = (look + 1) % count;
    looks.push(look);
  }
  return looks[seat] ?? 0;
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

/** The latest raise of a player's own bid, after which no earlier pass stands. It is an index, or -1. */
export function reopenedAt({ bids }: View): number {
  let [found, leader] = [-1, -1];
  for (const [index, { seat, bid }] of bids.entries()) {
    if (bid === "PASS") continue;
    if (seat === leader) found = index;
    leader = seat;
  }
  return found;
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
