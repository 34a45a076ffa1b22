/** One table's updates, slowed to a pace that a person can follow. */

import { batch, signal } from "@preact/signals";
import { announce } from "../app/notices";
import { muted } from "../app/preferences";
import type { Refused } from "../net/http";
import { on, send, sendIfConnected, type Update, whenever } from "../net/line";
import type { ChatMessage, HandScored } from "../wire";
import { narrate } from "../words/narration";

/** While `trick` is set, the trick that this update finished is still on the table. */
export type Scene = Update & { trick?: "shown" | "leaving"; clockOffset: number };

type Frame = { scene: Scene; holdMs: number };

const USUAL = { move: 250, trick: 1200, leaving: 350, summary: 2500 };
const INSTANT = { move: 60, trick: 550, leaving: 200, summary: 2000 };
const MOST_BEHIND = 16;
const MOST_CHAT = 100;
const MOST_HANDS = 1000;

export class Feed {
  readonly scene = signal<Scene | undefined>(undefined);
  readonly sheet = signal<HandScored[]>([]);
  readonly chat = signal<ChatMessage[]>([]);
  readonly unread = signal(0);
  readonly refusal = signal<Pick<Refused, "code" | "message"> | undefined>(undefined);
  private frames: Frame[] = [];
  private holding = 0;
  private seq: number | undefined;

  constructor(readonly table: string) {}

  /** Gives the function that closes it. */
  open(): () => void {
    const { table } = this;
    const stops = [
      on("update", (update) => update.table === table && this.take(update)),
      on("chat", (message) => message.table === table && this.hear(message)),
      on("dismissed", (why) => {
        if (why.table === table) this.refusal.value = why;
      }),
      whenever(() => this.watch()),
    ];
    return () => {
      for (const stop of stops) stop();
      clearTimeout(this.holding);
      sendIfConnected("table.unwatch", { table });
    };
  }

  private watch(): void {
    this.seq = undefined;
    send("table.watch", { table: this.table }).catch((refusal) => (this.refusal.value = refusal));
  }

  private take(update: Update): void {
    const scene = { ...update, clockOffset: Date.now() - update.now };
    if (update.history) {
      clearTimeout(this.holding);
      [this.frames, this.holding] = [[{ scene, holdMs: 0 }], 0];
      this.chat.value = update.history.chat;
    } else if (this.seq === undefined) {
      return;
    } else if (update.seq !== this.seq + 1) {
      this.watch();
      return;
    } else {
      this.frames.push(...framesOf(scene));
    }
    this.seq = update.seq;
    if (!this.holding || this.frames.length > MOST_BEHIND) this.advance();
  }

  private advance(): void {
    clearTimeout(this.holding);
    this.holding = 0;
    for (let frame = this.frames.shift(); frame; frame = this.frames.shift()) {
      this.show(frame.scene);
      if (frame.holdMs && !document.hidden && this.frames.length < MOST_BEHIND) {
        this.holding = window.setTimeout(() => this.advance(), frame.holdMs);
        return;
      }
    }
  }

  private show(scene: Scene): void {
    batch(() => {
      this.scene.value = scene;
      this.refusal.value = undefined;
      if (scene.history) this.sheet.value = scene.history.sheet;
      for (const event of scene.events) {
        if (event.type === "hand_scored") this.sheet.value = [...this.sheet.value, event].slice(-MOST_HANDS);
        const sentence = narrate(event, scene.view);
        if (sentence) announce(sentence);
      }
    });
  }

  private hear(message: ChatMessage): void {
    if (this.chat.value.some(({ id }) => id === message.id)) return;
    this.chat.value = [...this.chat.value, message].slice(-MOST_CHAT);
    if (muted.value.includes(message.user)) return;
    this.unread.value++;
    announce(`Chat from ${message.name}: ${message.text}`);
  }
}

function framesOf(scene: Scene): Frame[] {
  const holds = scene.view.settings.pace === "instant" ? INSTANT : USUAL;
  const has = (type: string) => scene.events.some((event) => event.type === type);
  const holdMs = has("hand_scored") ? holds.summary : has("card") || has("bid") ? holds.move : 0;
  if (!has("trick_won")) return [{ scene, holdMs }];
  const won = scene.events.findIndex((event) => event.type === "trick_won") + 1;
  return [
    { scene: { ...scene, trick: "shown", events: scene.events.slice(0, won) }, holdMs: holds.trick },
    { scene: { ...scene, trick: "leaving", events: [] }, holdMs: holds.leaving },
    { scene: { ...scene, events: scene.events.slice(won) }, holdMs: has("hand_scored") ? holdMs : 0 },
  ];
}
