/** A hall's list of people: the series' members, who of them is here, and who is about to be added. */

import type { Entrant, Member, Tournament } from "../wire";
import { byName } from "./hall";
import { peopleIn } from "./standings";

export const LONGEST_NAME = 40;

/** Shared by names that differ only in case, accents, punctuation, the order of "Roy, Anne", or a "(2)". */
const nameKey = (name: string) =>
  name
    .replace(/ \(\d+\)$/, "")
    .replace(/^([^,]+),([^,]+)$/, "$2$1")
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}]/gu, "");

/** One person or a pair. `isIn` says that they seem to be here already, as when a list is pasted twice. */
export type Arrival = { key: string; names: string[]; isIn: boolean; isNamesake: boolean };

export function arrivalsOf(night: Tournament, lines: string[][]): Arrival[] {
  const tally = (counts: Map<string, number>, name: string) => {
    const count = (counts.get(nameKey(name)) ?? 0) + 1;
    counts.set(nameKey(name), count);
    return count;
  };
  const [present, seen] = [new Map<string, number>(), new Map<string, number>()];
  for (const { name } of peopleIn(night)) tally(present, name);
  const isPair = (names: string[]) => night.settings.pairs && names.length === 2;
  return lines
    .flatMap((names) => (isPair(names) ? [names] : names.map((name) => [name])))
    .map((names) => {
      const nths = names.map((name) => tally(seen, name));
      return {
        key: [...names, ...nths].join(),
        names,
        isIn: names.some((name, at) => (nths[at] ?? 0) <= (present.get(nameKey(name)) ?? 0)),
        isNamesake: nths.some((nth) => nth > 1),
      };
    });
}

export type Listed = Member & { entrant?: Entrant };

/** Tonight's entrants are live, and the series' list is as it was last fetched. */
export function rollOf(night: Tournament, members: Member[]): Listed[] {
  const roll = new Map<string, Listed>(members.map((member) => [member.id, member]));
  for (const entrant of night.entrants) {
    const { id, name, member, username } = entrant;
    if (roll.has(id) || !entrant.withdrawn || entrant.placed)
      roll.set(id, { nights: 0, ...roll.get(id), id, name, member, username, entrant });
  }
  return [...roll.values()].sort(byName);
}

export const isHere = ({ entrant }: Listed) => entrant !== undefined && !entrant.withdrawn;

/** The ids of those who arrive, each in a pair with their last partner if both are here and free. */
export function withPartners(arriving: Listed[], here: Listed[]): string[][] {
  const isFree = ({ entrant }: Listed) => !entrant?.placed && !entrant?.partner;
  const free = new Map([...here, ...arriving].filter(isFree).map((each) => [each.id, each]));
  return arriving.flatMap(({ id, partner }) => {
    if (!partner || !free.has(id) || free.get(partner)?.partner !== id) return [[id]];
    const isGivenAlready = partner < id && arriving.some((other) => other.id === partner);
    return isGivenAlready ? [] : [[id, partner]];
  });
}
