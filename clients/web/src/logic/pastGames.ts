/** Who sat where in a finished game, whose seats may have changed hands. */

import type { GameRecord, Player } from "../wire";
import { listed, t } from "../words";
import { type Seating, sideNames, sidesInOrder } from "./seating";

/** Everyone who had a seat, in the order that they had it. */
export function holdersOf({ players, substitutes }: GameRecord, seat: number): Player[] {
  return [...players.slice(seat, seat + 1), ...substitutes.filter((each) => each.seat === seat)];
}

/** The seat that a user had, if they played. */
export function seatHeldBy(game: GameRecord, user: string | undefined): number | undefined {
  const seat = game.players.findIndex((_, seat) => holdersOf(game, seat).some(({ id }) => id === user));
  return seat < 0 ? undefined : seat;
}

/** One figure for each side. More than two need their names. */
export function figuresInWords(
  figures: number[],
  seating: Seating,
  form: "form.points" | "form.signed" = "form.points",
): string {
  const sides = sidesInOrder(seating);
  const shown = (side: number) => t(form, { value: figures[side] ?? 0 });
  if (sides.length === 2) return listed(sides.map(shown), "list.versus");
  const named = sides.map((side) => t("list.spaced", { first: sideNames(seating, side), last: shown(side) }));
  return listed(named, "list.comma");
}
