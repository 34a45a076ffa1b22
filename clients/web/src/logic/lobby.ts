/** The lobby's list of tables. */

import type { Row } from "../wire";
import { listed, t } from "../words";
import type { LobbyChange } from "./messages";
import { shownName } from "./names";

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
    seat
      ? [
          t("lobby.seated", {
            name: shownName(seat.name),
            state: seat.bot ? "bot" : seat.present ? "" : "away",
          }),
        ]
      : [],
  );
  return listed(names) || t("lobby.nobody_seated");
}

const freeSeats = ({ free_seats }: Row) =>
  free_seats.length > 0 && t("lobby.free_seats", { count: free_seats.length });

/** How far a table has got, in a few words. */
export function progressAt(row: Row): string {
  if (row.status === "waiting") return freeSeats(row) || t("lobby.not_started");
  const scores = row.scores.map((value) => t("form.points", { value }));
  return listed(scores, scores.length > 2 ? "list.comma" : "list.versus");
}

export const sizeOf = ({ seats }: Row) => t("lobby.players", { count: seats.length });

/** What a stranger would want to know before sitting. */
export function factsOf(row: Row): string {
  const facts = [
    sizeOf(row),
    progressAt(row),
    row.status === "playing" && freeSeats(row),
    ...row.summary,
    row.rated && t("lobby.rated"),
    row.set && t("lobby.set_deals"),
    row.spectators > 0 && t("lobby.watching", { count: row.spectators }),
  ];
  return facts.filter(Boolean).join(" · ");
}
