/** A night with real cards: its draw, and the scores that its director types. */

import type { RoundTable, Tournament } from "../wire";
import { namesIn, tablesOf } from "./standings";

export const SEATS = 4;
const MOST_SCORE = 100_000;

/** A line of the draw by name. Whoever has a bye has no table. */
export type Place = { id: string; name: string; table?: number; partner?: string };

export function drawByName(night: Tournament): Place[] {
  const names = namesIn(night);
  const seated = tablesOf(night, night.round).flatMap(({ number, seats }) =>
    seats.map((id, seat) => ({ id, table: number, partner: names([seats[(seat + 2) % SEATS] ?? ""]) })),
  );
  return [...seated, ...night.byes.map((id) => ({ id }))]
    .map((place) => ({ ...place, name: names([place.id]) }))
    .sort(byName);
}

export const byName = (one: { name: string }, other: { name: string }) =>
  one.name.localeCompare(other.name, undefined, { numeric: true });

/** What a projector can show. */
export type Wall = "names" | "tables" | "standings" | "people";

/** Those that can be chosen, and those that it goes through by itself. Online, everyone is taken to their table. */
export function wallsOf(night: Tournament): { offered: Wall[]; inTurn: Wall[] } {
  const standings: Wall[] = night.standings.length ? ["standings"] : [];
  const resting: Wall[] = standings.length ? standings : ["people"];
  if (night.status !== "playing") return { offered: resting, inTurn: resting };
  const offered: Wall[] = ["names", "tables", ...standings];
  if (night.settings.cards === "online")
    return { offered, inTurn: standings.length ? standings : ["tables"] };
  const isUnderWay = tablesOf(night, night.round).some(({ over }) => over);
  return { offered, inTurn: isUnderWay ? ["tables", ...standings] : ["names", "tables"] };
}

/** A score as people write it: −120, 120-, (120), +1,020. Nothing if it is not a whole number. */
export function scoreOf(typed: string): number | undefined {
  const text = typed
    .normalize("NFKC")
    .replace(/[\p{Pd}−]/gu, "-")
    .trim();
  const [, before = "", digits = "", after = ""] =
    /^([-+(]?) *(\d{1,3}(?:[ ,.]\d{3})+|\d+) *([-)]?)$/.exec(text) ?? [];
  const sign = { "": 1, "+": 1, "-": -1, "()": -1 }[before + after];
  const size = Number(digits.replace(/\D/g, ""));
  return digits && sign && size <= MOST_SCORE ? sign * size || 0 : undefined;
}

/** The next table after this one that has no result, going round to the first. */
export function nextMissing(tables: RoundTable[], after: RoundTable): RoundTable | undefined {
  const missing = tables.filter(({ over, table }) => !over && table !== after.table);
  return missing.find(({ number }) => number > after.number) ?? missing[0];
}
