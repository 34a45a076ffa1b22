import { batch, signal } from "@preact/signals";
import type { TournamentMessage } from "../logic/messages";
import { afterMessage, type Live } from "../logic/tournament";
import type { Announcement } from "../wire";
import type { Connection } from "./connection";
import type { Refused } from "./http";

/** Watches one tournament, through any number of connections. */
export class WatchedTournament {
  readonly state = signal<Live | undefined>(undefined);
  readonly refusal = signal<Refused | undefined>(undefined);
  /** The latest announcement made since the watch began, until it is dismissed. */
  readonly news = signal<Announcement | undefined>(undefined);
  /** The last of the user's tables that they have been to or turned down, so that each calls them once. */
  readonly answered = signal<string | undefined>(undefined);
  /** The user's table when the watch began. */
  firstTable: string | undefined;

  constructor(
    private readonly connection: Connection,
    readonly id: string,
  ) {}

  /** The user's table, if they have yet to go to it. */
  get call(): string | undefined {
    const table = this.state.value?.you?.table;
    return table === this.answered.value ? undefined : table;
  }

  /** Start watching. Returns the function that stops. */
  open(): () => void {
    const { connection, id: tournament } = this;
    const stops = [
      connection.on("tournament", (message) => message.id === tournament && this.onMessage(message)),
      connection.onEachConnection(() => {
        connection
          .send("tournament.watch", { tournament, changes: true })
          .catch((refusal) => (this.refusal.value = refusal));
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      connection.sendIfConnected("tournament.unwatch", { tournament });
    };
  }

  private onMessage(message: TournamentMessage): void {
    const before = this.state.value;
    const after = afterMessage(before, message, Date.now());
    if (!before) this.firstTable = after?.you?.table;
    const [last, latest] = [before, after].map((night) => night?.announcements.slice(-1)[0]);
    batch(() => {
      this.state.value = after;
      this.refusal.value = undefined;
      if (before && latest?.id !== last?.id) this.news.value = latest;
    });
  }
}
