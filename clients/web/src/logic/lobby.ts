/** The lobby's lists: the public tables, and the games that wait for the user. */

import type { GroupRow, PadRow, Row, TournamentRow } from "../wire";
import { listed, t } from "../words";
import type { LobbyChange } from "./messages";
import { shownName } from "./names";
import { inDays } from "./notation";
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
  const names = peopleAt(row).flatMap((seat) =>
    (seat.present || row.slow) && !seat.bot ? [shownName(seat.name)] : [],
  );
  return t("lobby.people_wait", { count: names.length, names });
}

export const changesAt = ({ changes }: Row) =>
  t("lobby.changed_rules", { changes: listed(changes, "list.comma") });

export function playersAt({ seats, slow }: Row): string {
  const names = seats.flatMap((seat) =>
    seat
      ? [
          t("lobby.seated", {
            name: shownName(seat.name),
            state: seat.bot ? "bot" : seat.present || slow ? "" : "away",
          }),
        ]
      : [],
  );
  return listed(names) || t("lobby.nobody_seated");
}

export const freeSeats = ({ free_seats }: Row) =>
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

export type Unfinished = {
  address: string;
  call: string;
  name: string;
  facts: string;
  leavable?: Row;
  yourTurn?: boolean;
  isGroup?: boolean;
};

const NEVER = Number.MAX_SAFE_INTEGER;

/** The slow games that wait for the user, the most pressing first. */
export const slowTurns = (rows: Row[]) =>
  rows
    .filter((row) => row.slow && row.your_turn)
    .sort((one, other) => (one.deadline ?? NEVER) - (other.deadline ?? NEVER));

const EVENING_MS = 12 * 3_600_000;

export const padsInPlay = (pads: PadRow[], now: number) =>
  pads.filter((pad) => !pad.over && now - pad.changed_at < EVENING_MS);

/** A hall's director may ask to link an account to a member even after the end. */
const isOpenToUser = ({ status, yours, invited, cards }: TournamentRow) =>
  status === "over" ? invited && cards === "real" : yours || invited;

/** What waits for the user: first a club night's table, then other people, a score pad, a group, the bots, and last the slow games that wait for others. */
export function unfinished(
  rows: Row[],
  nights: TournamentRow[],
  pads: PadRow[] = [],
  groups: GroupRow[] = [],
): Unfinished[] {
  const isSeatedIn = ({ id }: TournamentRow) => rows.some((row) => row.tournament === id);
  const casual = rows.filter((row) => !row.tournament && !row.slow);
  const hasOthers = (row: Row) => peopleAt(row).length > 1;
  return [
    ...rows.filter((row) => row.tournament).map(tableToReturnTo),
    ...casual.filter((row) => hasOthers(row) && row.status === "playing").map(tableToReturnTo),
    ...slowTurns(rows).map(slowGameToReturnTo),
    ...casual.filter((row) => hasOthers(row) && row.status === "waiting").map(tableToReturnTo),
    ...nights.filter((night) => isOpenToUser(night) && !isSeatedIn(night)).map(nightToReturnTo),
    ...pads.map(padToReturnTo),
    ...groups.map(groupToReturnTo),
    ...casual.filter((row) => !hasOthers(row) && !isWithBots(row)).map(tableToReturnTo),
    ...casual.filter(isWithBots).map(tableToReturnTo),
    ...rows.filter((row) => row.slow && !row.your_turn).map(slowGameToReturnTo),
  ];
}

function tableToReturnTo(row: Row): Unfinished {
  const people = peopleAt(row).map(({ name }) => shownName(name));
  return {
    address: `/t/${row.table}`,
    call: t("lobby.return_to", { kind: row.tournament || row.status === "waiting" ? "table" : "game" }),
    name: row.name,
    facts: [
      row.your_turn && !row.slow && t("slow.your_turn"),
      progressAt(row),
      people.length > 1 ? listed(people) : sizeOf(row),
    ]
      .filter(Boolean)
      .join(" · "),
    leavable: row.tournament || row.daily ? undefined : row,
  };
}

function slowGameToReturnTo(row: Row): Unfinished {
  const game = tableToReturnTo(row);
  const names = (row.waiting_for ?? []).map((seat) => shownName(row.seats[seat]?.name ?? ""));
  if (!row.your_turn) {
    const facts = names.length ? `${t("slow.waiting_for", { names })} · ${progressAt(row)}` : game.facts;
    return { ...game, facts };
  }
  const left = row.deadline && inDays((row.deadline - Date.now()) / 1000);
  const facts = left ? `${t("clock.left", { left: t("clock.short", left) })} · ${game.facts}` : game.facts;
  return { ...game, call: t("slow.your_turn"), facts, yourTurn: true };
}

function padToReturnTo({ id, names, scores }: PadRow): Unfinished {
  const call = t("lobby.return_to", { kind: "pad" });
  return { address: `/p/${id}`, call, name: listed(names), facts: scoresInWords(scores) };
}

function groupToReturnTo({ id, name }: GroupRow): Unfinished {
  return { address: `/f/${id}`, call: name, name: "", facts: t("group.yours", { count: 1 }), isGroup: true };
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
