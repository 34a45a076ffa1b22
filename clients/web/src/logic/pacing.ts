/** Slows a table's updates to a pace that a person can follow. */

import type { Update } from "./messages";

/** An update as it is drawn. */
export type Scene = Update & {
  /** This device's clock less the server's, in milliseconds. */
  clockOffset: number;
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
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly show: (scene: Scene) => void,
    private readonly isHidden: () => boolean,
  ) {}

  add(scene: Scene): void {
    this.frames.push(...framesOf(scene));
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

export function framesOf(scene: Scene): Frame[] {
  const holds = scene.view.settings.pace === "instant" ? INSTANT_MS : USUAL_MS;
  const has = (type: string) => scene.events.some((event) => event.type === type);
  const holdMs = has("hand_scored") ? holds.summary : has("card") || has("bid") ? holds.move : 0;
  const partnerMs = has("partner") ? holds.partner : 0;
  if (!has("trick_won")) return [{ scene, holdMs: Math.max(holdMs, partnerMs) }];
  const won = scene.events.findIndex((event) => event.type === "trick_won") + 1;
  return [
    {
      scene: { ...scene, trick: "shown", events: scene.events.slice(0, won) },
      holdMs: Math.max(holds.trick, partnerMs),
    },
    { scene: { ...scene, trick: "leaving", events: [] }, holdMs: holds.leaving },
    { scene: { ...scene, events: scene.events.slice(won) }, holdMs: has("hand_scored") ? holdMs : 0 },
  ];
}
