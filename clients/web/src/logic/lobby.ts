/** The lobby's lists: the public tables, and the games that wait for the user. */

import type { PadRow, Row, TournamentRow } from "../wire";
import { listed, t } from "../words";
import type { LobbyChange } from "./messages";
import { shownName } from "./names";
import { progressOf } from "./tournament";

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

/** Those that have not started, where a person waits and this user may sit. */
export const waitingForPlayers = (rows: Row[], hasAccount: boolean) =>
  rows.filter((row) => row.place === 0 && (hasAccount || !row.rated));

const peopleAt = ({ seats }: Row) => seats.flatMap((seat) => (seat && !seat.level ? [seat] : []));

/** Whether one of the user's own games has only the server's bots in its other seats. */
const isWithBots = (row: Row) => row.status === "playing" && peopleAt(row).length === 1;

export function whoWaitsAt(row: Row): string {
  const names = peopleAt(row).flatMap((seat) => (seat.present && !seat.bot ? [shownName(seat.name)] : []));
  return t("lobby.people_wait", { count: names.length, names });
}

export const changesAt = ({ changes }: Row) =>
  t("lobby.changed_rules", { changes: listed(changes, "list.comma") });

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
function progressAt(row: Row): string {
  if (row.status === "waiting") return freeSeats(row) || t("lobby.not_started");
  return scoresInWords(row.scores);
}

export function scoresInWords(scores: number[]): string {
  const figures = scores.map((value) => t("form.points", { value }));
  return listed(figures, scores.length > 2 ? "list.comma" : "list.versus");
}

const sizeOf = ({ seats }: Row) => t("lobby.players", { count: seats.length });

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

export type Unfinished = { address: string; call: string; name: string; facts: string; leavable?: Row };

const EVENING_MS = 12 * 3_600_000;

export const padsInPlay = (pads: PadRow[], now: number) =>
  pads.filter((pad) => !pad.over && now - pad.changed_at < EVENING_MS);

/** A hall's director may ask to link an account to a member even after the end. */
const isOpenToUser = ({ status, yours, invited, cards }: TournamentRow) =>
  status === "over" ? invited && cards === "real" : yours || invited;

/** What waits for the user: first a club night's table, then other people, a score pad, and last the bots. */
export function unfinished(rows: Row[], nights: TournamentRow[], pads: PadRow[] = []): Unfinished[] {
  const isSeatedIn = ({ id }: TournamentRow) => rows.some((row) => row.tournament === id);
  const casual = rows.filter((row) => !row.tournament);
  const hasOthers = (row: Row) => peopleAt(row).length > 1;
  return [
    ...rows.filter((row) => row.tournament).map(tableToReturnTo),
    ...casual.filter(hasOthers).map(tableToReturnTo),
    ...nights.filter((night) => isOpenToUser(night) && !isSeatedIn(night)).map(nightToReturnTo),
    ...pads.map(padToReturnTo),
    ...casual.filter((row) => !hasOthers(row) && !isWithBots(row)).map(tableToReturnTo),
    ...casual.filter(isWithBots).map(tableToReturnTo),
  ];
}

function tableToReturnTo(row: Row): Unfinished {
  const people = peopleAt(row).map(({ name }) => shownName(name));
  return {
    address: `/t/${row.table}`,
    call: t("lobby.return_to", { kind: row.tournament || row.status === "waiting" ? "table" : "game" }),
    name: row.name,
    facts: `${progressAt(row)} · ${people.length > 1 ? listed(people) : sizeOf(row)}`,
    leavable: row.tournament || row.daily ? undefined : row,
  };
}

function padToReturnTo({ id, names, scores }: PadRow): Unfinished {
  const call = t("lobby.return_to", { kind: "pad" });
  return { address: `/p/${id}`, call, name: listed(names), facts: scoresInWords(scores) };
}

function nightToReturnTo(night: TournamentRow): Unfinished {
  return {
    address: `/n/${night.id}`,
    call: night.yours
      ? t("lobby.return_to", { kind: "night" })
      : t("lobby.director_invites", { name: night.director }),
    name: night.name,
    facts: night.yours ? progressOf(night) : t("lobby.club_night"),
  };
}
