/** The commands in a game's menu, and those for each person there. Which of them there are is up to the server. */

import type { ChatMessage, Named } from "../wire";
import { t } from "../words";
import { allActions, changeableSettings, findAction } from "./actions";
import type { Labelled, Update } from "./messages";
import { partnersOf, seatingAt } from "./seating";

const IN_THE_MENU = ["table.pause", "table.stand_in", "table.leave"] as const;

export function menuItems(update: Update): Labelled[] {
  const { table, view, you } = update;
  if (view.phase === "over") return [];
  const partners = you ? partnersOf(seatingAt(update), you.seat).length : 0;
  const items: Labelled[] = (you?.offers ?? []).map((kind) => ({
    command: "offer",
    table,
    turn: view.turn,
    kind,
    label: t("action.offer", { kind }),
    caution: t("action.offer_caution", { kind, partners }),
  }));
  if (changeableSettings(update).includes("spectators")) {
    const allow = !view.settings.spectators;
    items.push({
      command: "table.configure",
      table,
      spectators: allow,
      label: t("table.spectators", { allow }),
    });
  }
  return [...items, ...IN_THE_MENU.flatMap((name) => allActions(update, name))].filter(({ label }) => label);
}

/** Someone at the table, and what the viewer can do about them. */
export type Attendee = {
  id: string;
  name: string;
  role: "playing" | "watching" | "gone" | "banned";
  remove?: Extract<Labelled, { command: "table.remove" }>;
  readmit?: Labelled;
};

/** The other people who are seated, are banned or have spoken, and the `spectators`, whom only a host is told. */
export function attendees(
  update: Update,
  chat: ChatMessage[],
  viewer: string | undefined,
  spectators?: Named[],
): Attendee[] {
  const found = new Map<string, Attendee>();
  for (const [number, seat] of update.view.seats.entries()) {
    if (!seat || seat.level) continue;
    const remove = findAction(update, "table.remove", number);
    found.set(seat.id, { id: seat.id, name: seat.name, role: "playing", remove });
  }
  for (const { id, name } of update.view.removed ?? []) {
    const readmit = allActions(update, "table.readmit").find(({ user }) => user === id);
    found.set(id, { id, name, role: "banned", readmit });
  }
  const remove = findAction(update, "table.remove");
  const successors = update.view.seats.flatMap((seat) => seat?.successor ?? []);
  for (const { id, name } of [
    ...(spectators ?? []),
    ...successors,
    ...chat.map(({ user, name }) => ({ id: user, name })).reverse(),
  ]) {
    const role = spectators?.every((each) => each.id !== id) ? "gone" : "watching";
    if (!found.has(id)) found.set(id, { id, name, role, remove: remove && { ...remove, user: id } });
  }
  return [...found.values()].filter(({ id }) => id !== viewer);
}
