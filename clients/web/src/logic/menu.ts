/** The commands in a game's menu, and those for each person there. Which of them there are is up to the server. */

import type { ChatMessage, Named, View } from "../wire";
import { allActions, changeableSettings, findAction } from "./actions";
import type { Command, Update } from "./messages";
import { capital } from "./notation";

/** An item with a `caution` is confirmed before it is sent. */
export type MenuItem = { label: string; command: Command; caution?: string };

function offersAt({ sides }: View) {
  const partners = (sides[0]?.length ?? 1) - 1;
  const others = sides.length > 2 ? "the other sides" : partners ? "the other team" : "the other player";
  const concession = partners
    ? `If your ${partners > 1 ? "partners agree" : "partner agrees"}, ${others} wins.`
    : `The game ends at once, and ${others} wins.`;
  return {
    claim: { label: "Claim the rest", caution: `Your cards will be shown, and ${others} must agree.` },
    take_back: { label: "Take back my move", caution: `${capital(others)} must agree.` },
    concede: { label: "Concede the game", caution: concession },
  };
}

export function menuItems(update: Update): MenuItem[] {
  const { table, view, you } = update;
  if (view.phase === "over") return [];
  const { rated, spectators } = view.settings;
  const offers = offersAt(view);
  const items: MenuItem[] = (you?.offers ?? [])
    .filter((kind) => kind in offers)
    .map((kind) => ({ ...offers[kind], command: { command: "offer", table, turn: view.turn, kind } }));
  if (changeableSettings(update).includes("spectators")) {
    const label = spectators ? "Bar spectators" : "Allow spectators";
    items.push({ label, command: { command: "table.configure", table, spectators: !spectators } });
  }
  const pause = findAction(update, "table.pause");
  if (pause) items.push({ label: "Pause", command: pause });
  for (const command of allActions(update, "table.stand_in")) {
    const caution = rated ? "If the game ends before you are back, it counts as a loss for you." : undefined;
    if (command.seat === you?.seat) items.push({ label: "Let a bot play for me", command, caution });
    else items.push({ label: `A bot for ${view.seats[command.seat]?.name}`, command });
  }
  const leave = findAction(update, "table.leave");
  // At a tournament's table, leaving does no more than a stand-in does.
  if (leave && you && !view.tournament) {
    const loss = rated ? "In a rated game this counts as a loss for you. " : "";
    const caution = `${loss}A bot will take your seat. To keep it, choose Lobby instead.`;
    items.push({ label: "Leave the game", command: leave, caution });
  }
  return items;
}

/** Someone at the table, and what the viewer can do about them. */
export type Attendee = {
  id: string;
  name: string;
  role: "playing" | "watching" | "not here now" | "banned";
  remove?: Extract<Command, { command: "table.remove" }>;
  readmit?: Command;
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
    const role = spectators?.every((each) => each.id !== id) ? "not here now" : "watching";
    if (!found.has(id)) found.set(id, { id, name, role, remove: remove && { ...remove, user: id } });
  }
  return [...found.values()].filter(({ id }) => id !== viewer);
}
