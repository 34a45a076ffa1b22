/** The commands in a game's menu, in words. Which of them there are is up to the server. */

import { allActions, changeableSettings, findAction } from "./actions";
import type { Command, Update } from "./messages";

/** An item with a `caution` is confirmed before it is sent. */
export type MenuItem = { label: string; command: Command; caution?: string };

const OFFERS = {
  claim: { label: "Claim the rest", caution: "Your cards will be shown, and the other team must agree." },
  take_back: { label: "Take back my move", caution: "The other team must agree." },
  concede: { label: "Concede the game", caution: "If your partner agrees, the other team wins." },
};

export function menuItems(update: Update): MenuItem[] {
  const { table, view, you } = update;
  if (view.phase === "over") return [];
  const { rated, spectators } = view.settings;
  const items: MenuItem[] = (you?.offers ?? [])
    .filter((kind) => kind in OFFERS)
    .map((kind) => ({ ...OFFERS[kind], command: { command: "offer", table, turn: view.turn, kind } }));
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
  if (leave && you) {
    const loss = rated ? "In a rated game this counts as a loss for you. " : "";
    const caution = `${loss}A bot will take your seat. To keep it, choose Lobby instead.`;
    items.push({ label: "Leave the game", command: leave, caution });
  }
  return items;
}
