/** What the waiting room says about its seats, and the swaps that it offers. */

import { t } from "../words";
import type { Update } from "./messages";
import { nameOf, partnersOf, seatingAt } from "./seating";

type Room = Pick<Update, "view" | "you">;

/** How the seats make up the sides. */
export function sidesInWords({ view: { sides, seats } }: Room): string {
  if (sides.length === seats.length) return t("waiting.own_scores");
  return t(seats.length === 2 * sides.length ? "waiting.partners_opposite" : "waiting.teams_alternate");
}

export type Swap = { label: string; seats: [number, number] };

/** The swaps that move whoever has this seat. One that gives the viewer a new partner comes first, and says so. */
export function swapsOf(room: Room, seat: number): Swap[] {
  const { view, you } = room;
  const holder = view.seats[seat];
  if (!holder) return [];
  const partners = you && seat !== you.seat ? partnersOf(seatingAt(room), you.seat) : [];
  const free = partners.find((other) => !view.seats[other]);
  const target = partners.includes(seat) ? undefined : (free ?? partners[0]);
  const labelOf = (number: number) => {
    const name = nameOf(seatingAt(room), number);
    if (number === target) return t("waiting.make_partner", { name: holder.name });
    if (number === you?.seat) return t("waiting.swap_with_me");
    return view.seats[number] ? t("waiting.swap_with", { name }) : t("action.move", { seat: name });
  };
  const swaps = view.seats.flatMap((_, number): Swap[] =>
    number === seat ? [] : [{ label: labelOf(number), seats: [seat, number] }],
  );
  return swaps.sort((one, other) => +(other.seats[1] === target) - +(one.seats[1] === target));
}
