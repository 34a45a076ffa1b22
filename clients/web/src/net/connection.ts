/** A Socket.IO connection that reconnects by itself, and resends each command until it is acknowledged. */

import { signal } from "@preact/signals";
import { io, type Socket } from "socket.io-client";
import { BASE } from "../browser/base";
import { language } from "../browser/language";
import { Deltas } from "../logic/deltas";
import { type Answer, type Messages, PROTOCOL } from "../logic/messages";
import type { Commands } from "../wire";
import { t } from "../words";
import { Refused } from "./http";

export type Credentials = {
  token: () => string | undefined;
  /** Get a token, when there is none. */
  obtain: () => Promise<unknown>;
  /** The server will never accept this token. */
  rejected: (token: string | undefined, refusal: Refused) => void;
};

const ACK_TIMEOUT_MS = 5000;
const RETRY_MS = 1000;
const NOTICE_AFTER_MS = 700;
const GIVE_UP_MS = 30 * 60_000;
const MAX_PENDING = 100;

const sleep = (ms: number) => new Promise((done) => setTimeout(done, ms));

export class Connection {
  /** What to tell the player while there is no connection. */
  readonly outage = signal("");
  private readonly socket: Socket;
  private offeredToken: string | undefined;
  private pending = 0;
  private noticeTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    url: string,
    private readonly credentials: Credentials,
  ) {
    this.socket = io(url, {
      path: `${BASE}/socket.io`,
      // Polling is only for a network that blocks WebSockets, as a server with several workers refuses it.
      transports: ["websocket", "polling"],
      tryAllTransports: true,
      autoConnect: false,
      reconnectionDelay: 200,
      reconnectionDelayMax: 2000,
      timeout: ACK_TIMEOUT_MS,
      auth: (give) => {
        this.offeredToken = credentials.token();
        give({ token: this.offeredToken, protocol: PROTOCOL, deltas: true, prompts: true, language });
      },
    });
    // This listener is the first, so the others are given the update once it has been filled in.
    const deltas = new Deltas();
    this.socket.on("update", (message) => Object.assign(message, deltas.whole(message)));
    this.socket.on("connect", () => this.clearOutage());
    this.socket.on("disconnect", () => this.reportOutageSoon());
    this.socket.on("connect_error", (error) => this.onConnectError(error));
  }

  get isConnected(): boolean {
    return this.socket.connected;
  }

  disconnect(): void {
    this.socket.disconnect();
  }

  /** Drop any connection, and make a new one with the current token. */
  async reconnect(): Promise<void> {
    this.disconnect();
    while (!this.credentials.token()) {
      await this.credentials.obtain().catch((error: Error) => {
        this.outage.value = error.message;
        return sleep(3 * RETRY_MS);
      });
    }
    this.socket.connect();
  }

  /** Find out whether the connection is alive, and replace it if not. */
  async probe(): Promise<void> {
    if (this.socket.connected) await this.send("table.mine", {}).catch(() => undefined);
    else await this.reconnect();
  }

  /** Listen for a kind of message. Returns the function that stops listening. */
  on<K extends keyof Messages>(kind: K, listener: (message: Messages[K]) => void): () => void {
    this.socket.on<string>(kind, listener);
    return () => this.socket.off<string>(kind, listener);
  }

  /** Call this now if connected, and again on every new connection. */
  onEachConnection(listener: () => void): () => void {
    if (this.socket.connected) listener();
    return this.on("connect", listener);
  }

  /** Every command is safe to repeat, so one that is made offline waits for the next connection, if it still `isWanted`. */
  async send<K extends keyof Commands>(
    command: K,
    fields: Commands[K],
    isWanted = () => true,
  ): Promise<Answer<K>> {
    if (this.pending >= MAX_PENDING) throw new Refused("rate_limited", t("connection.wait"));
    const { socket } = this;
    this.pending++;
    try {
      for (const until = Date.now() + GIVE_UP_MS; Date.now() < until; ) {
        if (!isWanted()) throw new Refused("unavailable", t("connection.try_again"));
        if (!socket.connected) {
          await this.nextConnection();
          continue;
        }
        const sentOn = socket.id;
        const answer = await socket
          .timeout(ACK_TIMEOUT_MS)
          .emitWithAck(command, fields)
          .catch(() => undefined);
        if (answer?.ok) return answer;
        if (answer && answer.error.code !== "unavailable")
          throw new Refused(answer.error.code, answer.error.message, answer.error.id, answer.error.actions);
        if (answer) await sleep(RETRY_MS);
        else if (socket.connected && socket.id === sentOn) await this.reconnect();
      }
      throw new Refused("unavailable", t("connection.long_silence"));
    } finally {
      this.pending--;
    }
  }

  /** Send once or not at all: for a command such as `table.unwatch`, which a new connection does not need. */
  sendIfConnected<K extends keyof Commands>(command: K, fields: Commands[K]): void {
    if (this.socket.connected) this.socket.emit(command, fields);
  }

  private onConnectError(error: Error & { data?: { code?: string; id?: string } }): void {
    this.reportOutageSoon();
    if (error.data?.code === "forbidden" || error.data?.code === "invitation_needed") {
      this.credentials.rejected(
        this.offeredToken,
        new Refused(error.data.code, error.message, error.data.id),
      );
    } else if (!this.socket.active) {
      // Socket.IO retries a failed connection by itself, but not one that the server refused.
      if (error.data?.code === "rate_limited") this.outage.value = error.message;
      setTimeout(() => this.socket.connect(), RETRY_MS);
    }
  }

  private reportOutageSoon(): void {
    this.noticeTimer ??= setTimeout(
      () => (this.outage.value ||= t("connection.reconnecting")),
      NOTICE_AFTER_MS,
    );
  }

  private clearOutage(): void {
    clearTimeout(this.noticeTimer);
    this.noticeTimer = undefined;
    this.outage.value = "";
  }

  /** Resolves on connecting, or after a while without. */
  private nextConnection(): Promise<void> {
    return new Promise((done) => {
      const finish = () => {
        clearTimeout(timer);
        this.socket.off("connect", finish);
        done();
      };
      const timer = setTimeout(finish, ACK_TIMEOUT_MS);
      this.socket.on("connect", finish);
    });
  }
}
