import { batch, signal } from "@preact/signals";
import { announce } from "../browser/notices";
import { muted } from "../browser/preferences";
import { type NewsItem, withLapsed, withMessage } from "../logic/feed";
import type { Update } from "../logic/messages";
import { sentencesOf } from "../logic/narration";
import { Pacer, type Scene } from "../logic/pacing";
import { type RecapLine, recapOf } from "../logic/recap";
import { playedForYouAfter, takenByAfter } from "../logic/trickCount";
import type { Card, ChatMessage, HandScored } from "../wire";
import { t } from "../words";
import type { Connection } from "./connection";
import type { Refused } from "./http";
import { me } from "./identity";

const MAX_NEWS = 100;
const MAX_HANDS = 1000;

export type TableRefusal = Pick<Refused, "code" | "message"> & Partial<Pick<Refused, "actions">>;

const isForUser = ({ user }: ChatMessage) => user !== me.peek()?.id && !muted.value.includes(user);

/** Watches one table, and keeps what its screen draws: the scene, the score sheet, the chat and the news. */
export class WatchedTable {
  readonly scene = signal<Scene | undefined>(undefined);
  readonly sheet = signal<HandScored[]>([]);
  readonly chat = signal<ChatMessage[]>([]);
  readonly news = signal<NewsItem[]>([]);
  /** The line that is being typed, which outlives the box that it is typed in. */
  readonly draft = signal("");
  /** Whether that box had the focus when it went. */
  wasTyping = false;
  readonly playedForYou = signal<Card[]>([]);
  /** What the player missed in a slow game, until the table has moved on from it. */
  readonly recap = signal<RecapLine[]>([]);
  readonly unread = signal(0);
  readonly refusal = signal<TableRefusal | undefined>(undefined);
  private readonly pacer = new Pacer(
    (scene) => this.show(scene),
    () => document.hidden,
  );
  /** Of the last update, or undefined while a snapshot is awaited. */
  private seq: number | undefined;
  private isSetAside = false;
  private takenBy: number[] = [];

  constructor(
    private readonly connection: Connection,
    readonly table: string,
  ) {}

  /** Start watching. Returns the function that stops. */
  open(): () => void {
    const { connection, table } = this;
    const stops = [
      connection.on("update", (update) => update.table === table && this.onUpdate(update)),
      connection.on("chat", (message) => message.table === table && this.onChat(message)),
      connection.on("dismissed", (why) => {
        if (why.table === table) this.refusal.value = why;
      }),
      // Whoever is kept out hears nothing from the table itself, even of being let back.
      connection.on(
        "invite",
        (invite) => invite.table === table && this.refusal.peek() && this.requestSnapshot(),
      ),
      connection.onEachConnection(() => this.isSetAside || this.requestSnapshot()),
    ];
    const onVisibility = () => this.followVisibility();
    document.addEventListener("visibilitychange", onVisibility);
    return () => {
      for (const stop of stops) stop();
      document.removeEventListener("visibilitychange", onVisibility);
      this.pacer.clear();
      connection.sendIfConnected("table.unwatch", { table });
    };
  }

  requestSnapshot(): void {
    this.seq = undefined;
    this.connection
      .send("table.watch", { table: this.table })
      .catch((refusal) => (this.refusal.value = refusal));
  }

  /** A slow game is not watched from a hidden tab, so that the server sends its notices, and later what was missed. */
  private followVisibility(): void {
    const wanted = document.hidden && Boolean(this.scene.peek()?.view.settings.slow);
    if (wanted === this.isSetAside) return;
    this.isSetAside = wanted;
    if (wanted) this.connection.sendIfConnected("table.unwatch", { table: this.table });
    else this.requestSnapshot();
  }

  private onUpdate(update: Update): void {
    if (update.history) {
      this.pacer.clear();
      this.catchUp(update.history.chat, update.view.phase === "waiting");
    } else if (this.seq === undefined) {
      return;
    } else if (update.seq !== this.seq + 1) {
      this.requestSnapshot();
      return;
    }
    this.seq = update.seq;
    this.takenBy = takenByAfter(this.takenBy, update);
    this.pacer.add({ ...update, takenBy: this.takenBy, clockOffset: Date.now() - update.now });
    this.followVisibility();
  }

  private show(scene: Scene): void {
    batch(() => {
      const before = this.scene.value;
      this.scene.value = scene;
      this.refusal.value = undefined;
      if (scene.history) this.sheet.value = scene.history.sheet;
      for (const event of scene.events) {
        if (event.type === "hand_scored") this.sheet.value = [...this.sheet.value, event].slice(-MAX_HANDS);
      }
      this.playedForYou.value = playedForYouAfter(this.playedForYou.value, scene);
      // After a cut, the same turn brings the same list again.
      if (scene.view.turn !== before?.view.turn && (scene.history?.missed || this.recap.value.length))
        this.recap.value = scene.history ? recapOf(scene, scene.history) : [];
      this.news.value = withLapsed(this.news.value, scene);
      for (const { text, isNews } of sentencesOf(scene, before?.view)) {
        announce(text);
        if (isNews) this.addNews(text, scene);
      }
    });
  }

  private addNews(text: string, { view, events }: Scene): void {
    const inGame = view.phase !== "waiting";
    const ofTrick = events.some((event) => event.type === "card" && event.suit);
    const [news, after] = [this.news.value, Math.max(-1, ...this.chat.value.map(({ id }) => id))];
    const id = (news[news.length - 1]?.id ?? 0) + 1;
    this.news.value = [...news, { id, text, at: Date.now(), after, inGame, ofTrick }].slice(-MAX_NEWS);
  }

  /** What was said during a cut is unread, as is all that a waiting room heard before the user came. */
  private catchUp(chat: ChatMessage[], isWaiting: boolean): void {
    const known = new Set(this.chat.value.map(({ id }) => id));
    if (isWaiting || this.scene.value)
      this.unread.value += chat.filter((line) => !known.has(line.id) && isForUser(line)).length;
    this.chat.value = chat;
  }

  /** The latest line from someone else, while any is unread. */
  get lastUnread(): ChatMessage | undefined {
    return this.unread.value ? this.chat.value.filter(isForUser).pop() : undefined;
  }

  private onChat(message: ChatMessage): void {
    const before = this.chat.value;
    this.chat.value = withMessage(before, message);
    if (this.chat.value === before || muted.value.includes(message.user)) return;
    if (isForUser(message)) this.unread.value++;
    announce(t("table.chat_from", message));
  }
}
