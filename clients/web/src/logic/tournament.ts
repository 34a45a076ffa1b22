/** A watched tournament: keeping it up to date, and when it takes a player to their table. */

import type { OwnPart, Tournament, TournamentAction } from "../wire";
import { t } from "../words";
import type { TournamentMessage } from "./messages";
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
  const night = { ...before, ...fields, clockOffset: receivedAt - now } as Live;
  return {
    ...night,
    tables: withRows(night.tables, changed_tables, "table"),
    entrants: withRows(night.entrants, changed_entrants, "id"),
  };
}

/** A command's name, without its prefix. */
export type Verb = TournamentAction["command"] extends `tournament.${infer Name}` ? Name : never;

export const actionIn = ({ actions }: OwnPart, verb: Verb) =>
  actions.find(({ command }) => command === `tournament.${verb}`);

export const isPlayingIn = (night: Tournament, user: string | undefined) =>
  night.status !== "over" && night.entrants.some(({ id, withdrawn }) => id === user && !withdrawn);

/** A projector or a printed sheet is for the room, so nothing of the viewer's own goes on it. */
export const isForTheRoom = ({ screen }: Route) =>
  ["projector", "printout", "draw", "slips"].includes(screen);

/**
 * Whether a player on this screen is taken to their table unasked. `isNew` says that they were given it while
 * the page was open. Nobody is taken out of some other game, or from an address that they have just opened,
 * unless it is the night's own page and they do not direct it.
 */
export function takesToTable(night: Tournament, route: Route, isNew: boolean, user?: string): boolean {
  if (route.screen === "table") return night.tables.some(({ table }) => table === route.id);
  if (route.screen === "tournament" && route.id === night.id) return isNew || user !== night.director.id;
  return isNew && !isForTheRoom(route);
}

export const progressOf = ({ status, round, rounds }: Pick<Tournament, "status" | "round" | "rounds">) =>
  t("night.progress", { status, round, rounds });

export const scoreIn = ({ format }: Pick<Tournament, "format">, score: number) =>
  t("night.score", { score, format });
