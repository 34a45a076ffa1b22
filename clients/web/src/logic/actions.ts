/** Reading an update's `actions`: the commands that the server says this viewer may send now. */

import type { Action } from "../wire";
import type { Command, Update } from "./messages";

type Name = Action["command"];
type Listing = Pick<Update, "table" | "actions">;
type Ready<K extends Name> = Extract<Command, { command: K }>;

/** Every listed action of this name, ready to send. */
export function allActions<K extends Name>({ table, actions }: Listing, name: K): Ready<K>[] {
  return actions
    .filter(({ command }) => command === name)
    .map(({ needs: _, ...action }) => ({ ...action, table }) as Ready<K>);
}

/** The action of this name for this seat, or the one for no seat. */
export function findAction<K extends Name>(listing: Listing, name: K, seat?: number): Ready<K> | undefined {
  return allActions(
    { ...listing, actions: listing.actions.filter((action) => action.seat === seat) },
    name,
  )[0];
}

/** The settings that the viewer may change now. */
export function changeableSettings({ actions }: Listing): string[] {
  return actions.find(({ command }) => command === "table.configure")?.needs ?? [];
}

/** The taken seats that an onlooker can have, each by joining if that is open to them, or else by asking. */
export function seatsOnOffer(update: Update): Ready<"table.join" | "table.ask_seat">[] {
  return update.view.seats.flatMap(
    (holder, seat) =>
      (holder && (findAction(update, "table.join", seat) ?? findAction(update, "table.ask_seat", seat))) ??
      [],
  );
}
