/** Who is in a group, and its games in words. */

import type { Group, GroupMember, GroupTable, Row } from "../wire";
import { listed, t } from "../words";
import { freeSeats, scoresInWords } from "./lobby";
import { shownName } from "./names";
import { whoPlays } from "./pads";

const MOST_NAMED = 6;

export const memberOf = ({ members }: Group, user?: string | null) => members.find(({ id }) => id === user);

export const byName = (members: GroupMember[]) =>
  [...members].sort((one, other) => one.name.localeCompare(other.name));

/** The reader, then whoever is here, then the rest. */
export function hereFirst({ members }: Group, reader?: string): GroupMember[] {
  const place = ({ id, here }: GroupMember) => (id === reader ? 0 : here ? 1 : 2);
  return byName(members).sort((one, other) => place(one) - place(other));
}

export function whoIsHere({ members }: Group, reader?: string): string {
  if (members.length === 1) return t("group.only_member");
  const names = byName(members).flatMap(({ id, here, name }) =>
    here && id !== reader ? shownName(name) : [],
  );
  return names.length > MOST_NAMED
    ? t("group.many_here", { count: names.length })
    : t("group.here", { count: names.length, names });
}

/** A table of the group's usual kind, with a seat to take and someone at it. */
export function tableThatWaits({ tables, settings }: Group): Row | undefined {
  const rows = tables.map(({ row }) => row).filter((row) => Boolean(row.slow) === settings.slow);
  return rows.find(
    ({ status, free_seats, seats }) =>
      status === "waiting" && free_seats.length > 0 && seats.some((seat) => seat?.present && !seat.bot),
  );
}

export function whoPlaysAt({ row }: GroupTable): string {
  const names = row.seats.map((seat) => (seat ? shownName(seat.name) : ""));
  if (row.status === "playing" && names.every(Boolean)) return whoPlays({ names, sides: row.sides });
  return listed(names.filter(Boolean)) || t("lobby.nobody_seated");
}

export function stateOf({ row }: GroupTable): string {
  const progress = row.status === "playing" ? scoresInWords(row.scores) : t("lobby.not_started");
  return [progress, freeSeats(row), row.slow && t("group.slow")].filter(Boolean).join(" · ");
}
