/** A watched tournament: keeping it up to date, and when it takes a player to their table. */

import type { OwnPart, Tournament, TournamentAction } from "../wire";
import type { TournamentMessage } from "./messages";
import { points } from "./notation";
import type { Route } from "./routes";

/** `clockOffset` is this device's clock less the server's, in milliseconds. */
export type Live = Tournament & OwnPart & { clockOffset: number };

function withRows<T>(rows: T[], changed: T[] | undefined, key: keyof T): T[] {
  return changed ? [...new Map([...rows, ...changed].map((row) => [row[key], row])).values()] : rows;
}

/** Changes that come before the whole are left over from an earlier watch, and give nothing. */
export function afterMessage(
  before: Live | undefined,
  message: TournamentMessage,
  receivedAt: number,
): Live | undefined {
  const { now, changed_tables, changed_entrants, ...fields } = message;
  if (!before && !fields.format) return undefined;
  const t = { ...before, ...fields, clockOffset: receivedAt - now } as Live;
  return {
    ...t,
    tables: withRows(t.tables, changed_tables, "table"),
    entrants: withRows(t.entrants, changed_entrants, "id"),
  };
}

export const actionIn = ({ actions }: OwnPart, name: TournamentAction["command"]) =>
  actions.find(({ command }) => command === name);

export const isPlayingIn = (t: Tournament, user: string | undefined) =>
  t.status !== "over" && t.entrants.some(({ id, withdrawn }) => id === user && !withdrawn);

/** A projector or a printed sheet is for the room, so nothing of the viewer's own goes on it. */
export const isForTheRoom = ({ screen }: Route) => screen === "projector" || screen === "printout";

/**
 * Whether a player on this screen is taken to their table unasked. `isNew` says that they were given it while
 * the page was open. Nobody is taken out of some other game, or from an address that they have just opened.
 */
export function takesToTable(t: Tournament, route: Route, isNew: boolean): boolean {
  if (route.screen === "table") return t.tables.some(({ table }) => table === route.id);
  if (route.screen === "tournament" && route.id === t.id) return true;
  return isNew && !isForTheRoom(route);
}

export function progressOf({
  status,
  round,
  rounds,
}: Pick<Tournament, "status" | "round" | "rounds">): string {
  if (status === "entering") return "Taking entries";
  if (status === "over") return "Finished";
  return `${status === "between" ? "After round" : "Round"} ${round} of ${rounds}`;
}

export const scoreIn = ({ format }: Pick<Tournament, "format">, score: number) =>
  `${points(score)}${format === "duplicate" ? "%" : ""}`;
