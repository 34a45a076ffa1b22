/** What this device has entered on a pad and the server does not have yet. It is stored, so a reload loses nothing. */

import { signal } from "@preact/signals";
import { randomHex } from "../browser/random";
import { stored } from "../browser/stored";
import type { Draft, Place, Waiting } from "../logic/pads";
import { t } from "../words";
import type { Connection } from "./connection";
import { isRefusal, type Refused } from "./http";

/** `last` is the latest new hand that was entered here. */
type Kept = { pad: string; waiting: Waiting[]; draft?: Draft; last?: Place };

const MOST_PADS = 20;
const MOST_WAITING = 50;
const RETRY_MS = 3000;

const kept = stored<Kept[]>("pad-outboxes", []);

/** Sends hands one at a time, in order. One that is refused holds up the rest, until it is changed or dropped. */
export class PadOutbox {
  private readonly refusal = signal<{ key: string; error: Refused } | undefined>(undefined);
  private isSending = false;

  constructor(
    private readonly connection: Connection,
    private readonly pad: string,
  ) {}

  get state(): Kept {
    return kept.value.find(({ pad }) => pad === this.pad) ?? { pad: this.pad, waiting: [] };
  }

  get refused(): { hand: Waiting; error: Refused } | undefined {
    const [[hand], refusal] = [this.state.waiting, this.refusal.value];
    return hand && hand.key === refusal?.key ? { hand, error: refusal.error } : undefined;
  }

  setDraft(draft: Draft | undefined): void {
    this.store({ draft });
  }

  /** It takes the place of any that waits with its number. A correction goes first, as it may let a refused hand in. */
  add(hand: Omit<Waiting, "key">): void {
    const { waiting } = this.state;
    const old = this.waitingAs(hand);
    if (!old && waiting.length >= MOST_WAITING) throw new Error(t("connection.wait"));
    const added = { ...hand, key: randomHex() };
    if (!hand.correct) this.store({ last: { game: hand.game, hand: hand.hand } });
    if (old) this.replace(waiting.map((each) => (each === old ? added : each)));
    else this.replace(hand.correct ? [added, ...waiting] : [...waiting, added]);
  }

  /** A hand that has yet to go in must not overwrite another phone's, so it stays a new one. */
  correct(hand: Omit<Waiting, "key">): void {
    const old = this.waitingAs(hand);
    this.add({ ...hand, correct: !old || old.correct });
  }

  drop(key: string): void {
    this.replace(this.state.waiting.filter((each) => each.key !== key));
  }

  replace(waiting: Waiting[]): void {
    this.store({ waiting });
    void this.flush();
  }

  /** A hand that was refused is tried again, since the pad may have changed. */
  async flush(): Promise<void> {
    if (this.isSending) return;
    this.isSending = true;
    for (let [hand] = this.state.waiting; hand && (await this.send(hand)); ) [hand] = this.state.waiting;
    this.isSending = false;
  }

  /** Whether to go on with whichever is then the first. */
  private async send(hand: Waiting): Promise<boolean> {
    const { key } = hand;
    const isWanted = () => JSON.stringify(this.state.waiting[0]) === JSON.stringify(hand);
    try {
      await this.connection.send("pad.score", { pad: this.pad, ...hand }, isWanted);
      this.store({ waiting: this.state.waiting.filter((each) => each.key !== key) });
    } catch (error) {
      if (!isWanted()) return true;
      if (!isRefusal(error, "unavailable", "rate_limited")) {
        this.refusal.value = { key, error: error as Refused };
        return false;
      }
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
    return true;
  }

  private waitingAs({ game, hand }: Place): Waiting | undefined {
    return this.state.waiting.find((each) => each.game === game && each.hand === hand);
  }

  private store(change: Partial<Kept>): void {
    const others = kept.value.filter(({ pad }) => pad !== this.pad);
    // Those with nothing waiting are the first to be forgotten.
    others.sort((one, other) => Math.sign(other.waiting.length) - Math.sign(one.waiting.length));
    kept.value = [{ ...this.state, ...change }, ...others].slice(0, MOST_PADS);
  }
}
