/** What the player has chosen on this device. */

import type { RuleSet } from "../logic/settings";
import type { BotLevel, Rules } from "../wire";
import { stored } from "./stored";

export type Level = BotLevel["name"];

export const COURSE_DONE = "done";
const MAX_MUTED = 500;

export const fourColours = stored("four-colours", false);
export const largePrint = stored("large-print", false);
export const wantsAlerts = stored("alerts", false);
export const sound = stored("sound", false);
export const playForced = stored("play-forced", false);
export const chosenRules = stored<Partial<Rules> | null>("rules", null);
/** The rules that the user last chose at a table for friends. Until then, `chosenRules` apply there too. */
export const friendsRules = stored<Partial<Rules> | null>("friends-rules", null);
export const quickPlayers = stored<number | null>("quick-players", null);
export const ruleSets = stored<RuleSet[]>("rule-sets", []);
/** The level of the bots that Play now seats, or null for the server's usual one. */
export const opponents = stored<Level | null>("opponents", null);
/** The id of the course's next step, or COURSE_DONE, or null before it is begun. */
export const courseStep = stored<string | null>("course-step", null);
/** The table at which a learner is shown the way to a hint, until they have asked for one. */
export const firstGame = stored<string | null>("first-game", null);
export const muted = stored<string[]>("muted", []);

export function toggleMute(user: string): void {
  const others = muted.value.filter((each) => each !== user);
  muted.value = others.length < muted.value.length ? others : [...others, user].slice(-MAX_MUTED);
}

/** The fields of a command that takes rules. With none chosen, the server's own apply. */
export function withChosenRules(): { rules?: Partial<Rules> } {
  return chosenRules.value ? { rules: chosenRules.value } : {};
}
