/** A tournament's people, tables and standings, in words. */

import type { BoardResult, Entrant, RoundTable, Standing, Tournament } from "../wire";
import { counted, listed, ordinal } from "./notation";
import { scoreIn } from "./tournament";

export type Names = (users: string[]) => string;

export function namesIn({ entrants }: Tournament): Names {
  const names = new Map(entrants.map(({ id, name, bot }) => [id, bot ? `${name} (bot)` : name]));
  return (users) => listed(users.map((user) => names.get(user) ?? "someone"));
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
export const scoresAt = ({ over, started, hands, note, scores }: RoundTable) =>
  note || hands || (started && !over) ? scores : undefined;

/** For a round that is over. */
export function whyUncounted({ standings }: Tournament, round: number): string | undefined {
  const how = standings[0]?.how[round - 1] ?? "void";
  return how === "void" ? "Nobody scored in this round, so it does not count." : undefined;
}

export function whyNoStandings(t: Tournament): string | undefined {
  if (t.standings.length || !(roundsFinished(t) || t.status === "over")) return undefined;
  return "No round has been scored, so there are no standings.";
}

/** Who has a score or is earning one. The standings are empty until a round has counted. */
export function placedIn(t: Tournament): Set<string> {
  const tables = t.standings.length ? tablesOf(t, t.status === "playing" ? t.round : 0) : t.tables;
  const seated = tables.flatMap(({ seats }) => seats);
  return new Set([...t.standings.flatMap(({ players }) => players), ...seated, ...t.byes]);
}

/** The people with no place yet, who can still choose a partner or take over a place. */
export function newcomersIn(t: Tournament): Entrant[] {
  const placed = placedIn(t);
  return peopleIn(t).filter(({ id }) => !placed.has(id));
}

/** How the room is getting on. */
export function roomInWords(t: Tournament): string {
  if (t.status === "over" && t.standings.length) {
    const placed = placedIn(t);
    return counted(t.entrants.filter(({ id, level }) => !level && placed.has(id)).length, "player");
  }
  if (t.status !== "playing") return counted(peopleIn(t).length, "player");
  const tables = tablesOf(t, t.round);
  return `${tables.filter(({ over }) => !over).length} of ${counted(tables.length, "table")} still playing`;
}

export function tableInWords(
  { settings }: Tournament,
  { over, started, stopped, hands, note }: RoundTable,
): string {
  if (!over) return started ? `${hands} of ${counted(settings.hands, "hand")} played` : "Sitting down";
  if (!started) return note ? "Result entered" : "Not played";
  return stopped ? `Stopped after ${counted(hands, "hand")}` : "Finished";
}

export function roundScores(t: Tournament, { rounds, how }: Standing): string[] {
  return rounds.map((score, index) => {
    if (how[index] === "void") return "not played";
    return scoreIn(t, score) + (how[index] === "played" ? "" : ` (${how[index]})`);
  });
}

export function placeInWords(t: Tournament, user: string | undefined): string | undefined {
  const row = rowOf(t, user);
  if (!row) return undefined;
  const people = t.standings.filter(({ bot }) => !bot);
  const equal = people.some((other) => other !== row && other.rank === row.rank) ? "equal " : "";
  const verb = t.status === "over" ? "came" : "are";
  return `You ${verb} ${equal}${ordinal(row.rank)} of ${people.length}, with ${scoreIn(t, row.score)}.`;
}

export function winnersInWords(t: Tournament): string | undefined {
  const first = t.standings.filter(({ rank, bot }) => rank === 1 && !bot);
  const users = first.flatMap(({ players }) => players);
  if (!users.length) return undefined;
  if (first.length > 2)
    return `${counted(first.length, t.settings.pairs ? "pair" : "player")} share first place.`;
  return `${namesIn(t)(users)} ${first.length > 1 ? "share first place" : users.length > 1 ? "win" : "wins"}.`;
}

/** Where a newcomer's choice of partner stands. */
export function partnerInWords(t: Tournament, user: string | undefined): string {
  const newcomers = newcomersIn(t);
  const wanted = newcomers.find(({ id }) => id === user)?.partner;
  const other = newcomers.find(({ id }) => id === wanted);
  if (!other) return "Two who choose each other are a pair. The rest are paired when the round starts.";
  return other.partner === user
    ? `You and ${other.name} are a pair.`
    : `Waiting for ${other.name} to choose you.`;
}

/** What came of a duplicate's hand at one table, to follow its contract. */
export function outcomeInWords({ bidder, tricks, seats }: BoardResult, names: Names): string {
  if (bidder === null) return "Nobody bid";
  return `by ${names(seats.slice(bidder, bidder + 1))}, who took ${counted(tricks[bidder % 2] ?? 0, "trick")}`;
}

/** One page of a list that is too long for a projector. `turn` counts up for ever. */
export function pageOf<T>(
  items: T[],
  size: number,
  turn: number,
): { items: T[]; page: number; pages: number } {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = turn % pages;
  return { items: items.slice(page * size, (page + 1) * size), page: page + 1, pages };
}
