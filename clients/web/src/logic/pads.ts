/** A score pad's sides, the hands that wait to go on it, and what has changed on it. */

import type { Pad, PadRow } from "../wire";
import { listed, t } from "../words";
import { type Entry, type Hand, isSameHand, namesOf, type Reply } from "./padEntry";
import type { Seating } from "./seating";

export type Place = { game: number; hand: number };

/** A `pad.score` that the server has yet to accept. */
export type Waiting = Entry & Place & { key: string; correct?: boolean };

/**
 * A hand that is half entered. It keeps the number that it had at the first touch.
 * Its owner `insists` on finishing it, though another phone has.
 */
export type Draft = Place & { replies: Reply[]; insists?: boolean };

export type Correction = Place & { was: Hand };

type Players = Pick<PadRow, "names" | "sides">;

export const seatingOf = ({ names, sides }: Players): Seating => ({ names, sides, bottom: 0 });

/** The sides of a pad that is still to be made. Partners sit apart, and with two, three or five there are none. */
export function sidesFor(players: number, teams: number): number[][] {
  const count = players === 4 || players === 6 ? teams : players;
  const seats = [...Array(players).keys()];
  return seats.slice(0, count).map((side) => seats.filter((seat) => seat % count === side));
}

export function whoPlays(pad: Players): string {
  const sides = pad.sides.map((_, side) => listed(namesOf(pad, [side])));
  return listed(sides, "list.against", "list.against");
}

/** One figure for each side, after its names. */
export function bySide(pad: Players, figures: number[]): string {
  const each = figures.map((figure, side) =>
    t("table.figure_of", { name: listed(namesOf(pad, [side])), figure }),
  );
  return listed(each, "list.comma");
}

/** Those that would be new lines at the foot of the sheet. */
export const waitingBelow = (pad: Pad, waiting: Waiting[]) =>
  waiting.filter(({ game, hand }) => game === pad.game && hand > pad.sheet.length);

export const nextHand = (pad: Pad, waiting: Waiting[]) =>
  Math.max(pad.sheet.length, ...waitingBelow(pad, waiting).map(({ hand }) => hand)) + 1;

/** The hand that this device is entering. One that was begun is given up once the table has played another. */
export function draftOn(pad: Pad, { draft, waiting }: { draft?: Draft; waiting: Waiting[] }): Draft {
  const next = nextHand(pad, waiting);
  const isCurrent = draft?.game === pad.game && draft.hand >= next - 1;
  return isCurrent
    ? { ...draft, hand: Math.min(draft.hand, next) }
    : { game: pad.game, hand: next, replies: [] };
}

/** The same hands, as those that follow the sheet's last. Corrections stay as they are. */
export function renumbered(pad: Pick<Pad, "game" | "sheet">, waiting: Waiting[]): Waiting[] {
  let hand = pad.sheet.length;
  return waiting.map((each) => (each.correct ? each : { ...each, game: pad.game, hand: ++hand }));
}

/** What was done to lines that were already on the sheet, which a reader could otherwise miss. */
export function alteration(before: Pad, after: Pad): string | undefined {
  if (before.game !== after.game) return undefined;
  const game =
    before.earlier.findIndex(({ scores }, at) => `${scores}` !== `${after.earlier[at]?.scores}`) + 1;
  if (game) return t("pad.game_altered", { game });
  const hands = [...after.sheet, ...after.uncounted];
  const index = before.sheet.findIndex((line, at) => !hands[at] || !isSameHand(after, line, hands[at]));
  return index < 0 ? undefined : t("pad.altered", { hand: index + 1, undone: !hands[index] });
}
