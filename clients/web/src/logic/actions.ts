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

/** The taken seats that an onlooker can have: at once if any is open to them, or else by asking. */
export function seatsOnOffer(update: Update): {
  asking: boolean;
  seats: { seat: number; command: Command }[];
} {
  const offers = (name: "table.join" | "table.ask_seat") =>
    update.view.seats.flatMap((holder, seat) => {
      const command = holder && findAction(update, name, seat);
      return command ? [{ seat, command }] : [];
    });
  const open = offers("table.join");
  return open.length ? { asking: false, seats: open } : { asking: true, seats: offers("table.ask_seat") };
}
