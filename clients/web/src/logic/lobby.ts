/** The lobby's list of tables. */

import type { Row } from "../wire";
import type { LobbyChange } from "./messages";

export function afterChange(rows: Row[], { tables, removed }: LobbyChange): Row[] {
  const stale = new Set([...removed, ...tables.map((row) => row.table)]);
  return [...rows.filter((row) => !stale.has(row.table)), ...tables];
}

/** The tables that are not the user's own: those with a free seat first, then those yet to start, then the newest. */
export function publicRows(all: Row[], mine: Row[]): Row[] {
  const group = (row: Row) => (row.free_seats.length ? 0 : 2) + (row.status === "waiting" ? 0 : 1);
  return all
    .filter((row) => !mine.some(({ table }) => table === row.table))
    .sort((one, other) => group(one) - group(other) || other.created_at - one.created_at);
}
