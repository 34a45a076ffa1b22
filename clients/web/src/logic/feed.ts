/** A table's chat and its news, which is whatever changes the game apart from ordinary moves. */

import type { ChatMessage } from "../wire";
import { sentences } from "../words";
import type { Scene } from "./pacing";

/** `after` is the id of the latest chat message when it happened, and `at` is this device's time. */
export type NewsItem = {
  id: number;
  text: string;
  at: number;
  after: number;
  inGame: boolean;
  ofTrick?: boolean;
};

export const FRESH_MS = 12_000;
const MAX_CHAT_MESSAGES = 100;
// What two lines hold on the narrowest phone.
const HEADLINE_LENGTH = 88;

/** Messages go by id, as what spectators said reaches the players only when the game ends. */
export function withMessage(chat: ChatMessage[], message: ChatMessage): ChatMessage[] {
  if (chat.some(({ id }) => id === message.id)) return chat;
  return [...chat, message].sort((one, other) => one.id - other.id).slice(-MAX_CHAT_MESSAGES);
}

export function interleaved(chat: ChatMessage[], news: NewsItem[]): (ChatMessage | NewsItem)[] {
  const position = (line: ChatMessage | NewsItem) => ("after" in line ? line.after + 0.5 : line.id);
  return [...chat, ...news].sort((one, other) => position(one) - position(other));
}

/** News of a trick stops being fresh when the trick is gathered, and any other with its hand or its offer. */
export function withLapsed(news: NewsItem[], { events, trick }: Pick<Scene, "events" | "trick">): NewsItem[] {
  const isAllOld = events.some(({ type }) => type === "dealt" || type === "offer_closed");
  if (!isAllOld && trick !== "leaving") return news;
  return news.map((item) => (isAllOld || item.ofTrick ? { ...item, at: item.at - FRESH_MS } : item));
}

/** The game's or the waiting room's latest fresh news: one sentence, and as many before it as fit. */
export function headline(news: NewsItem[], now: number, inGame = true): string {
  let shown = "";
  for (const { text } of news
    .filter((item) => item.inGame === inGame && now - item.at < FRESH_MS)
    .reverse()) {
    if (shown && text.length + shown.length >= HEADLINE_LENGTH) break;
    shown = sentences(text, shown);
  }
  return shown;
}
