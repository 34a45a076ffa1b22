/** The lobby's list of tables. */

import type { Row } from "../wire";
import type { LobbyChange } from "./messages";
import { counted, listed, points } from "./notation";
import { presetWords } from "./settings";

export function afterChange(rows: Row[], { tables, removed }: LobbyChange): Row[] {
  const stale = new Set([...removed, ...tables.map((row) => row.table)]);
  return [...rows.filter((row) => !stale.has(row.table)), ...tables];
}

/** The tables that are not the user's own, in the server's order. */
export function publicRows(all: Row[], mine: Row[]): Row[] {
  return all
    .filter((row) => !mine.some(({ table }) => table === row.table))
    .sort((one, other) => one.place - other.place || one.created_at - other.created_at);
}

export function playersAt({ seats }: Row): string {
  const names = seats.flatMap((seat) =>
    seat ? [seat.name + (seat.bot ? " (bot)" : seat.present ? "" : " (away)")] : [],
  );
  return listed(names) || "Nobody is seated";
}

const freeSeats = ({ free_seats }: Row) => free_seats.length > 0 && counted(free_seats.length, "free seat");

/** How far a table has got, in a few words. */
export function progressAt(row: Row): string {
  if (row.status === "waiting") return freeSeats(row) || "Not started";
  return row.scores.map(points).join(row.scores.length > 2 ? ", " : " to ");
}

export const sizeOf = ({ seats }: Row) => counted(seats.length, "player");

/** What a stranger would want to know before sitting. */
export function factsOf(row: Row): string {
  const facts = [
    sizeOf(row),
    progressAt(row),
    row.status === "playing" && freeSeats(row),
    ...row.summary.map(presetWords),
    row.rated && "rated",
    row.set && "set deals",
    row.spectators > 0 && `${row.spectators} watching`,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** What leaving one's own table will do. */
export function leavingCaution({ status, rated }: Row): string {
  if (status === "waiting") return "The game has not started. Someone else may have your seat.";
  return `A bot will take your seat.${rated ? " This game is rated, so it counts as a loss for you." : ""}`;
}
