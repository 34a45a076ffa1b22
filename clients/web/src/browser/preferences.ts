/** What the player has chosen on this device. */

import type { Rules } from "../wire";
import { stored } from "./stored";

const MAX_MUTED = 500;

export const fourColours = stored("four-colours", false);
export const largePrint = stored("large-print", false);
export const sound = stored("sound", false);
export const chosenRules = stored<Partial<Rules> | null>("rules", null);
export const muted = stored<string[]>("muted", []);

export function toggleMute(user: string): void {
  const others = muted.value.filter((each) => each !== user);
  muted.value = others.length < muted.value.length ? others : [...others, user].slice(-MAX_MUTED);
}

/** The fields of a command that takes rules. With none chosen, the server's own apply. */
export function withChosenRules(): { rules?: Partial<Rules> } {
  return chosenRules.value ? { rules: chosenRules.value } : {};
}
