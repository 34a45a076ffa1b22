/** The one socket. It reconnects by itself, and sends a command again until it is answered. */

import { computed, effect, signal } from "@preact/signals";
import { io } from "socket.io-client";
import { tell } from "../app/notices";
import type { Bid, Card, ChatMessage, Commands, History, Row, Suit, TableEvent, View, You } from "../wire";
import { pause, Refused } from "./http";
import { dropIdentity, ensureIdentity, identity, me, updateMe } from "./identity";

export type Update = {
  table: string;
  seq: number;
  now: number;
  events: TableEvent[];
  view: View;
  you: You | null;
  history?: History;
};

type Messages = {
  update: Update;
  chat: ChatMessage;
  lobby: { tables: Row[]; removed: string[] };
  dismissed: { table: string; code: string; message: string };
  connect: undefined;
};

export type Hint = {
  command: string;
  bid?: Bid;
  card?: Card;
  cards?: Card[];
  suit?: Suit;
  joker_suit?: Suit;
};

type Answers = {
  "lobby.watch": { tables: Row[] };
  "table.mine": { tables: Row[] };
  "table.create": { table: string };
  "table.quick": { table: string };
  "table.rematch": { table: string };
  hint: { hint: Hint; reason: string };
};
export type Answer<K> = K extends keyof Answers ? Answers[K] : object;

const ANSWER_MS = 5000;
const RETRY_MS = 1000;
const NOTICE_AFTER_MS = 700;
const PATIENCE_MS = 30 * 60_000;
const MOST_WAITING = 100;

let offered: string | undefined;
let waiting = 0;
let noticeTimer = 0;
const socket = io({
  transports: ["websocket"],
  autoConnect: false,
  reconnectionDelay: 200,
  reconnectionDelayMax: 2000,
  timeout: ANSWER_MS,
  auth: (give) => {
    offered = identity.peek()?.token;
    give({ token: offered });
  },
});

/** What to tell the player while the line is down. */
export const trouble = signal("");

export function openLine(): void {
  socket.on("connect", () => {
    clearTimeout(noticeTimer);
    noticeTimer = 0;
    trouble.value = "";
    // A name can change on another device.
    updateMe("GET /api/me").catch(() => undefined);
  });
  socket.on("disconnect", noticeSoon);
  socket.on("connect_error", (error: Error & { data?: { code?: string } }) => {
    noticeSoon();
    if (error.data?.code === "forbidden") {
      tell(error.message.includes("banned") ? error.message : "You have been signed out.");
      dropIdentity(offered);
    } else if (!socket.active) {
      if (error.data?.code === "rate_limited") trouble.value = error.message;
      setTimeout(() => socket.connect(), RETRY_MS);
    }
  });
  const who = computed(() => `${identity.value?.token} ${me.value?.name} ${me.value?.username}`);
  effect(() => {
    void who.value;
    queueMicrotask(reconnect);
  });
  // A phone that was locked does not know that its connection has died.
  const probe = () => (socket.connected ? send("table.mine", {}).catch(() => undefined) : reconnect());
  addEventListener("online", probe);
  document.addEventListener("visibilitychange", () => document.hidden || probe());
}

async function reconnect(): Promise<void> {
  socket.disconnect();
  while (!identity.peek()) {
    await ensureIdentity().catch((error: Refused) => {
      trouble.value = error.message;
      return pause(3 * RETRY_MS);
    });
  }
  socket.connect();
}

function noticeSoon(): void {
  noticeTimer ||= window.setTimeout(() => (trouble.value ||= "Reconnecting…"), NOTICE_AFTER_MS);
}

/** Listen for a kind of message. Gives the function that stops it. */
export function on<K extends keyof Messages>(kind: K, listener: (message: Messages[K]) => void): () => void {
  socket.on<string>(kind, listener);
  return () => socket.off<string>(kind, listener);
}

/** Do this now if connected, and again on every new connection. */
export function whenever(listener: () => void): () => void {
  if (socket.connected) listener();
  return on("connect", listener);
}

/** Every command is safe to repeat, so one made while offline simply waits its chance. */
export async function send<K extends keyof Commands>(command: K, fields: Commands[K]): Promise<Answer<K>> {
  if (waiting >= MOST_WAITING) throw new Refused("rate_limited", "Wait for the connection to come back.");
  waiting++;
  try {
    for (const until = Date.now() + PATIENCE_MS; Date.now() < until; ) {
      if (!socket.connected) {
        await connection();
        continue;
      }
      const line = socket.id;
      const answer = await socket
        .timeout(ANSWER_MS)
        .emitWithAck(command, fields)
        .catch(() => undefined);
      if (answer?.ok) return answer;
      if (answer && answer.error.code !== "unavailable")
        throw new Refused(answer.error.code, answer.error.message);
      if (answer) await pause(RETRY_MS);
      else if (socket.connected && socket.id === line) await reconnect();
    }
    throw new Refused("unavailable", "The server has not answered for a long time.");
  } finally {
    waiting--;
  }
}

/** For what a new connection has no need to hear. */
export function sendIfConnected<K extends keyof Commands>(command: K, fields: Commands[K]): void {
  if (socket.connected) socket.emit(command, fields);
}

function connection(): Promise<void> {
  return new Promise((done) => {
    const finish = () => {
      clearTimeout(timer);
      socket.off("connect", finish);
      done();
    };
    const timer = setTimeout(finish, ANSWER_MS);
    socket.on("connect", finish);
  });
}

/** `crypto.randomUUID` is missing over plain HTTP, but this is not. */
export function randomHex(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (b) => b.toString(16).padStart(2, "0")).join(
    "",
  );
}
