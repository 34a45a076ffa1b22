/** What the waiting room says about its seats, and the swaps that it offers. */

import { allActions } from "./actions";
import type { Update } from "./messages";
import { counted, listed } from "./notation";
import type { Question } from "./questions";
import { partnersOf, seatingAt } from "./seating";
import { numberWord } from "./settings";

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

/** How the seats make up the sides. */
export function sidesInWords({ view: { sides, seats } }: Room): string {
  if (sides.length === seats.length) return "Each has their own score";
  return seats.length === 2 * sides.length ? "Partners sit opposite" : "The teams sit alternately";
}

/** What someone who finds every seat taken may ask. The number of seats is unknown to one who cannot watch. */
export const knockLabel = (seats?: number) =>
  seats ? `Ask to make it a game for ${numberWord(seats + 1)}` : "Ask for one more seat";

/** A newcomer's request for one more seat, as those at the table see it. */
export function knockAt(update: Update): Question | undefined {
  const { knocking, seats } = update.view;
  if (!knocking) return undefined;
  return {
    id: `knock ${knocking.id}`,
    words: `${knocking.name} asks to make it a game for ${numberWord(seats.length + 1)}.`,
    answers: allActions(update, "table.answer_knock").map((command) => ({
      label: command.accept ? "Add a seat" : "Refuse",
      command,
    })),
  };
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
  const swaps = view.seats.flatMap((other, number): Swap[] => {
    if (number === seat) return [];
    const name = number === you?.seat ? "me" : other?.name;
    const plain = name ? `Swap with ${name}` : `Move to ${view.settings.seat_names[number]}`;
    return [{ label: number === target ? `Make ${holder.name} my partner` : plain, seats: [seat, number] }];
  });
  return swaps.sort((one, other) => +(other.seats[1] === target) - +(one.seats[1] === target));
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
