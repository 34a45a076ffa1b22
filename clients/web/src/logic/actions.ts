/** Reading what the server says of this viewer: the commands that they may send, and what to show them. */

import type { Action, Prompt } from "../wire";
import type { Labelled, Update } from "./messages";

type Name = Action["command"];
type Listing = Pick<Update, "table" | "actions">;
type Ready<K extends Name> = Extract<Labelled, { command: K }>;

const readyToSend = (table: string, { needs: _, ...action }: Action) => ({ ...action, table }) as Labelled;

/** Every listed action of this name, ready to send. */
export function allActions<K extends Name>({ table, actions }: Listing, name: K): Ready<K>[] {
  return actions
    .filter(({ command }) => command === name)
    .map((action) => readyToSend(table, action) as Ready<K>);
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

export type OpenPrompt = Omit<Prompt, "answers"> & { answers: Labelled[] };

/** The prompts of this role that apply at `now`, on the server's clock, most urgent first. */
export function promptsOf(update: Update, role: Prompt["role"], now = update.now): OpenPrompt[] {
  const applies = ({ to_act, after = 0 }: Prompt) =>
    (to_act === undefined || to_act === update.view.to_act) && after <= now;
  return update.prompts
    .filter((each) => each.role === role && applies(each))
    .map((each) => ({ ...each, answers: (each.answers ?? []).map((one) => readyToSend(update.table, one)) }));
}

export const promptOf = (update: Update, role: Prompt["role"], now?: number): OpenPrompt | undefined =>
  promptsOf(update, role, now)[0];
