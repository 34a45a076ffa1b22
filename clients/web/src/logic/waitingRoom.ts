/** What the waiting room says about its seats, and the swaps that it offers. */

import type { Update } from "./messages";
import { counted, listed, SEAT_NAMES } from "./notation";
import { partnersOf, seatingAt } from "./seating";

type Room = Pick<Update, "view" | "you">;

/** Everything that stands between this table and its first deal. */
export function whomItWaitsFor({ view, you }: Room): string {
  const people = view.seats.flatMap((seat, number) =>
    seat && !seat.level ? [{ ...seat, name: number === you?.seat ? "you" : seat.name }] : [],
  );
  const namesOf = (some: typeof people) => listed(some.map(({ name }) => name));
  const unready = namesOf(people.filter((seat) => seat.present && !seat.ready));
  const away = namesOf(people.filter((seat) => !seat.present));
  const empty = view.seats.filter((seat) => !seat).length;
  const awaited = [
    unready && `${unready} to be ready`,
    away && `${away} to come back`,
    empty && counted(empty, "more player"),
  ].filter(Boolean);
  if (!awaited.length) return "Dealing…";
  return `Waiting ${awaited.map((what, index) => `${index && index === awaited.length - 1 ? "and " : ""}for ${what}`).join(", ")}.`;
}

export type Swap = { label: string; seats: [number, number] };

/** The swaps that move whoever has this seat. One that gives the viewer a new partner comes first, and says so. */
export function swapsOf(room: Room, seat: number): Swap[] {
  const { view, you } = room;
  const holder = view.seats[seat];
  if (!holder) return [];
  const [opposite] = you && seat !== you.seat ? partnersOf(seatingAt(room), you.seat) : [];
  const swaps = view.seats.flatMap((other, number): Swap[] => {
    if (number === seat) return [];
    const name = number === you?.seat ? "me" : other?.name;
    const plain = name ? `Swap with ${name}` : `Move to ${SEAT_NAMES[number]}`;
    return [{ label: number === opposite ? `Make ${holder.name} my partner` : plain, seats: [seat, number] }];
  });
  return swaps.sort((one, other) => +(other.seats[1] === opposite) - +(one.seats[1] === opposite));
}

/** Who has won how many games before this rematch, if anyone has. */
export function winsSoFar({ view: { seats, wins } }: Room): string | undefined {
  if (!wins?.some(Boolean)) return undefined;
  const figures = seats.flatMap((seat, number) => (seat ? [`${seat.name} ${wins[number] ?? 0}`] : []));
  return `Games won: ${figures.join(", ")}`;
}

/** Why the user has no seat, if this update took it from them. A ban is told by `dismissed`. */
export function whyUnseated({ events }: Update, user: string | undefined): string | undefined {
  for (const event of events) {
    if (event.type !== "removed" || event.user !== user || event.ban) continue;
    const why = event.by
      ? `${event.by} removed you from your seat.`
      : "Your seat was freed, as the others were waiting.";
    return `${why} You may come back.`;
  }
  return undefined;
}
