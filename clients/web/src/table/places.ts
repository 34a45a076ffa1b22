import type { Update } from "../net/line";
import { namesAt, teamName } from "../words/narration";

const PLACES = ["bottom", "left", "top", "right"] as const;
const SOUTH = 2;

/** A spectator looks over South's shoulder. */
export const viewpoint = ({ you }: Update) => you?.seat ?? SOUTH;
export const placeOf = (seat: number, from: number) => PLACES[(seat - from + 4) % 4];
export const teamsFrom = (update: Update) => (viewpoint(update) % 2 ? ([1, 0] as const) : ([0, 1] as const));

/** The viewer's own side is always the first colour. */
export const teamClass = (seat: number, from: number) => `team-${(seat + from) % 2}`;

export function sideName({ you, view }: Update, team: number): string {
  if (!you) return teamName(namesAt(view), team);
  return you.seat % 2 === team ? "Us" : "Them";
}
