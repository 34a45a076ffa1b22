import { batch, signal } from "@preact/signals";
import type { Pad } from "../wire";
import type { Connection } from "./connection";
import { isRefusal, type Refused } from "./http";
import { PadOutbox } from "./padOutbox";

/** Watches one score pad, through any number of connections. */
export class WatchedPad {
  readonly state = signal<Pad | undefined>(undefined);
  readonly refusal = signal<Refused | undefined>(undefined);
  readonly outbox: PadOutbox;

  constructor(
    private readonly connection: Connection,
    readonly id: string,
  ) {
    this.outbox = new PadOutbox(connection, id);
  }

  /** Start watching. Returns the function that stops. Hands that wait are still sent after that. */
  open(): () => void {
    const { connection, id: pad } = this;
    const stops = [
      connection.on("pad", (message) => message.id === pad && this.onMessage(message)),
      connection.onEachConnection(() => void this.watch()),
    ];
    return () => {
      for (const stop of stops) stop();
      connection.sendIfConnected("pad.unwatch", { pad });
    };
  }

  async watch(): Promise<void> {
    try {
      await this.connection.send("pad.watch", { pad: this.id });
    } catch (error) {
      // However long a cut lasts, hands can still be entered. The next connection watches again.
      if (!(this.state.peek() && isRefusal(error, "unavailable"))) this.refusal.value = error as Refused;
    }
  }

  private onMessage(pad: Pad): void {
    batch(() => {
      this.state.value = pad;
      this.refusal.value = undefined;
    });
    void this.outbox.flush();
  }
}
