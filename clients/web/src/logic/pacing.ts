/** Slows a table's updates to a pace that a person can follow. */

import type { View } from "../wire";
import type { Update } from "./messages";

/** An update as it is drawn. */
export type Scene = Update & {
  /** This device's clock less the server's, in milliseconds. */
  clockOffset: number;
  /** The winner of each trick of this hand so far. */
  takenBy: number[];
  /** Set while the trick that this update finished is still on the table. */
  trick?: "shown" | "leaving";
};

export type Frame = { scene: Scene; holdMs: number };

const USUAL_MS = { move: 250, trick: 1200, leaving: 350, partner: 2000, summary: 2500 };
const INSTANT_MS = { move: 60, trick: 550, leaving: 200, partner: 900, summary: 2000 };
const MAX_QUEUED_FRAMES = 16;

/** A queue of scenes, each held on screen for a moment. None is skipped, but a backlog is not held. */
export class Pacer {
  private frames: Frame[] = [];
  private latest: View | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly show: (scene: Scene) => void,
    private readonly isHidden: () => boolean,
  ) {}

  add(scene: Scene): void {
    this.frames.push(...framesOf(scene, this.latest));
    this.latest = scene.view;
    if (!this.timer || this.frames.length > MAX_QUEUED_FRAMES) this.advance();
  }

  /** Drop whatever has not been shown yet. */
  clear(): void {
    this.frames = [];
    this.stopTimer();
  }

  private advance(): void {
    this.stopTimer();
    for (let frame = this.frames.shift(); frame; frame = this.frames.shift()) {
      this.show(frame.scene);
      if (frame.holdMs && !this.isHidden() && this.frames.length < MAX_QUEUED_FRAMES) {
        this.timer = setTimeout(() => this.advance(), frame.holdMs);
        return;
      }
    }
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}

/** `before` is the view that the scene follows. */
export function framesOf(scene: Scene, before?: View): Frame[] {
  const holds = scene.view.settings.pace === "instant" ? INSTANT_MS : USUAL_MS;
  const has = (type: string) => scene.events.some((event) => event.type === type);
  const holdMs = has("hand_scored") ? holds.summary : has("card") || has("bid") ? holds.move : 0;
  const partnerMs = has("partner") ? holds.partner : 0;
  if (!has("trick_won")) return [{ scene, holdMs: Math.max(holdMs, partnerMs) }];
  const won = scene.events.findIndex((event) => event.type === "trick_won") + 1;
  const onTable = {
    ...(has("hand_scored") ? unscored(scene, before) : scene),
    takenBy: scene.takenBy.slice(0, -1),
  };
  return [
    {
      scene: { ...onTable, trick: "shown", events: scene.events.slice(0, won) },
      holdMs: Math.max(holds.trick, partnerMs),
    },
    { scene: { ...onTable, trick: "leaving", events: [] }, holdMs: holds.leaving },
    { scene: { ...scene, events: scene.events.slice(won) }, holdMs: has("hand_scored") ? holdMs : 0 },
  ];
}

/** A hand's last trick, with nothing yet to give away how the hand or the game has ended. */
function unscored(scene: Scene, { scores, wins }: View = scene.view): Scene {
  return { ...scene, prompts: [], view: { ...scene.view, phase: "play", scores, wins, winners: [] } };
}

const READING_MS = 10_000;
const TIME_TO_BID_MS = 10_000;

/**
 * When a summary that came up at `shownAt` gives way to the hand that has been dealt behind it.
 * At a relaxed pace the table has waited for the player, and a running clock leaves them time to bid.
 */
export function summaryEndsAt(shownAt: number, { view, you, clockOffset }: Scene): number {
  if (you && view.settings.pace === "relaxed") return shownAt;
  const deadline = you?.legal && view.deadline ? view.deadline + clockOffset : Number.POSITIVE_INFINITY;
  return Math.min(shownAt + READING_MS, deadline - TIME_TO_BID_MS);
}
