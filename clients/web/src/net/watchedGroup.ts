import { signal } from "@preact/signals";
import type { Group } from "../wire";
import type { Connection } from "./connection";
import { isRefusal, type Refused } from "./http";

/** What a group's link shows to this user. */
export type Standing =
  | { is: "member"; group: Group }
  | { is: "newcomer"; name: string }
  | { is: "moved"; to: string }
  | { is: "out"; message: string }
  | { is: "refused"; refusal: Refused };

// Long enough to set up the call in another tab.
const HIDDEN_MS = 5 * 60_000;

/** Watches one group, through any number of connections. Watching is what makes a member "here". */
export class WatchedGroup {
  readonly standing = signal<Standing | undefined>(undefined);
  private isWanted = false;
  private hiddenTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly connection: Connection,
    readonly id: string,
  ) {}

  /** Start watching. Returns the function that stops. */
  open(): () => void {
    const { connection, id } = this;
    const note = (group: string, standing: Standing) => {
      if (group === id) this.standing.value = standing;
    };
    this.isWanted = true;
    const stops = [
      connection.on("group", (group) => note(group.id, { is: "member", group })),
      connection.on("group_moved", ({ group, to }) => note(group, { is: "moved", to })),
      connection.on("group_left", ({ group, message }) => note(group, { is: "out", message })),
      connection.onEachConnection(() => void this.watch()),
    ];
    document.addEventListener("visibilitychange", this.followVisibility);
    this.followVisibility();
    return () => {
      for (const stop of stops) stop();
      document.removeEventListener("visibilitychange", this.followVisibility);
      clearTimeout(this.hiddenTimer);
      this.unwatch();
    };
  }

  async watch(): Promise<void> {
    try {
      const { name, member } = await this.connection.send(
        "group.watch",
        { group: this.id },
        () => this.isWanted,
      );
      if (!member) this.standing.value = { is: "newcomer", name };
    } catch (error) {
      // What was last seen stays through a cut. The next connection watches again.
      if (!this.isWanted || (this.standing.peek() && isRefusal(error, "unavailable"))) return;
      this.standing.value = { is: "refused", refusal: error as Refused };
    }
  }

  async join(): Promise<void> {
    await this.connection.send("group.join", { group: this.id });
    await this.watch();
  }

  private unwatch(): void {
    const standing = this.standing.peek();
    this.isWanted = false;
    this.connection.sendIfConnected("group.unwatch", {
      group: standing?.is === "moved" ? standing.to : this.id,
    });
  }

  /** A forgotten tab would show its owner as here for days, and so keep them from being told when others are. */
  private readonly followVisibility = () => {
    clearTimeout(this.hiddenTimer);
    if (document.hidden) {
      this.hiddenTimer = setTimeout(() => this.unwatch(), HIDDEN_MS);
    } else if (!this.isWanted) {
      this.isWanted = true;
      void this.watch();
    }
  };
}
