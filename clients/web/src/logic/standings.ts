/** A tournament's people, tables and standings, in words. */

import type { RoundTable, Standing, Tournament } from "../wire";
import { listed, t } from "../words";
import { scoreIn } from "./tournament";

export type Names = (users: string[]) => string;

export function namesIn({ entrants }: Tournament): Names {
  const names = new Map(
    entrants.map(({ id, name, bot }) => [id, bot ? t("night.bot_named", { name }) : name]),
  );
  return (users) => listed(users.map((user) => names.get(user) ?? ""));
}

export const SIDES = [0, 1] as const;
export const onSide = (seats: string[], side: number) => seats.filter((_, seat) => seat % 2 === side);

export const peopleIn = ({ entrants }: Tournament) =>
  entrants.filter(({ level, withdrawn }) => !level && !withdrawn);
export const tablesOf = ({ tables }: Tournament, round: number) =>
  tables.filter((table) => table.round === round);
export const roundsFinished = ({ status, round }: Tournament) => (status === "playing" ? round - 1 : round);
export const rowOf = ({ standings }: Tournament, user: string | undefined) =>
  standings.find(({ players }) => players.some((id) => id === user));

/** A table at which no hand was finished, and no result entered, has no score to show. */
export const scoresAt = ({ over, started, hands, note, result_by, scores }: RoundTable) =>
  note || result_by || hands || (started && !over) ? scores : undefined;

/** For a round that is over. */
export const isVoid = ({ standings }: Tournament, round: number) =>
  (standings[0]?.how[round - 1] ?? "void") === "void";

/** Who sat out a round, or is sitting it out. */
export const byesIn = (night: Tournament, round: number) =>
  round > roundsFinished(night)
    ? night.byes
    : night.standings.flatMap(({ players, how }) => (how[round - 1] === "bye" ? players : []));

export const whyNoStandings = (night: Tournament) =>
  !night.standings.length && (roundsFinished(night) || night.status === "over")
    ? t("night.no_standings")
    : undefined;

/** The people with no place yet, who can still choose a partner or take over a place. */
export const newcomersIn = (night: Tournament) => peopleIn(night).filter(({ placed }) => !placed);

/** How the room is getting on. */
export function roomInWords(night: Tournament): string {
  if (night.status === "playing") {
    const tables = tablesOf(night, night.round);
    return t("night.tables_playing", {
      playing: tables.filter(({ over }) => !over).length,
      count: tables.length,
    });
  }
  const hasResults = night.status === "over" && night.standings.length;
  const people = hasResults
    ? night.entrants.filter(({ level, placed }) => placed && !level)
    : peopleIn(night);
  return t("lobby.players", { count: people.length });
}

export function tableInWords({ settings }: Tournament, table: RoundTable): string {
  const { over, started, stopped = false, hands, note, result_by } = table;
  if (result_by) return t("draw.result_state", { state: result_by, played: hands });
  if (settings.cards === "real" && !over && !hands) return "";
  return t("night.table_state", { over, started, stopped, note, played: hands, hands: settings.hands });
}

export const roundScores = (night: Tournament, { rounds, how }: Standing) =>
  rounds.map((score, index) =>
    t("night.round_score", { score: scoreIn(night, score), how: how[index] ?? "" }),
  );

export function winnersInWords(night: Tournament): string | undefined {
  const first = night.standings.filter(({ rank, bot }) => rank === 1 && !bot);
  const users = first.flatMap(({ players }) => players);
  if (!users.length) return undefined;
  if (first.length > 2) return t("night.many_winners", { count: first.length, pairs: night.settings.pairs });
  return t("night.winners", { names: namesIn(night)(users), shared: first.length > 1, count: users.length });
}

/** As few parts as hold at most `most` each, and as even as can be. An empty list has one. */
export function inParts<T>(items: T[], most: number): T[][] {
  const length = Math.max(1, Math.ceil(items.length / most));
  const size = Math.ceil(items.length / length);
  return Array.from({ length }, (_, part) => items.slice(part * size, (part + 1) * size));
}
