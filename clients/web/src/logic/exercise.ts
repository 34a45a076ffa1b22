/** An exercise's positions as the table draws them, and its verdicts in words. */

import type { Attempt, Position, Verdict } from "../wire";
import { type Frame, framesOf, type Scene } from "./pacing";

// Slower than a game, as there is something to learn from each card.
const LEAST_HOLD_MS = 550;

export const isSettled = (verdict?: Verdict) => verdict?.result === "right" || verdict?.result === "shown";

/** The table forgets a selection when `turn` changes. */
export function sceneOf({ view, you, events, tricks }: Position, turn: number): Scene {
  return {
    table: "",
    seq: 0,
    now: 0,
    clockOffset: 0,
    takenBy: tricks.map(({ winner }) => winner),
    actions: [],
    prompts: [],
    view: { ...view, turn },
    you,
    events,
  };
}

/** The moves that follow a verdict, none of which is the player's to make. The last trick stays on the table. */
export function framesAfter({ then = [] }: Verdict): Frame[] {
  const frames = then.flatMap((position) =>
    framesOf({ ...sceneOf(position, -1), you: { ...position.you, legal: null } }),
  );
  const endsOnATrick = frames[frames.length - 2]?.scene.trick && !then[then.length - 1]?.view.summary;
  return frames
    .slice(0, endsOnATrick ? -2 : undefined)
    .map(({ scene, holdMs }) => ({ scene, holdMs: holdMs && Math.max(holdMs, LEAST_HOLD_MS) }));
}

export function attemptOf(move: object): Attempt {
  const { table: _table, turn: _turn, ...attempt } = move as Attempt & { table: string; turn: number };
  return attempt;
}
