/** A question about a hand, as text in each field, and the link that carries it. */

import type { Card, Pad, QuestionDraft, Rules } from "../wire";
import { TRAILING } from "./houseRules";

// The rules come last, so that what follows a pasted link is never taken for a card or a score.
const FIELDS = [
  "hand",
  "piles",
  "their_piles",
  "bids",
  "scores",
  "played",
  "kitty",
  "contract",
  "rules",
] as const;

export type Question = Partial<Record<(typeof FIELDS)[number], string>>;
export type CardField = "hand" | "piles" | "their_piles" | "kitty";

const filled = (question: Question) =>
  FIELDS.flatMap((name) => (question[name] ? [[name, question[name]]] : []));

/** A link to the answer, or with `edit` or with no hand to the form. */
export function askLink(question: Question, { edit = false } = {}): string {
  const query = `${new URLSearchParams([...(edit ? [["edit", "1"]] : []), ...filled(question)])}`;
  return `/ask${query && "?"}${query.replace(/%2C/g, ",").replace(/%3A/g, ":")}`;
}

export function readQuestion(search: string): { question: Question; isAsked: boolean } {
  const query = new URLSearchParams(search.replace(TRAILING, ""));
  const question: Question = Object.fromEntries(FIELDS.map((name) => [name, query.get(name) ?? undefined]));
  return { question, isAsked: Boolean(question.hand) && !query.has("edit") };
}

/** As the API takes it. */
export const bodyOf = (question: Question) => ({
  hand: "",
  ...Object.fromEntries(filled(question)),
  played: Number(question.played) || undefined,
});

export const rulesAsText = (rules: Partial<Rules>) =>
  Object.entries(rules)
    .map(([name, value]) => `${name}:${value}`)
    .join(",");

/** Tapped cards are in the short notation, and show at once. Only the server can read any other text. */
export function cardsIn(question: Question, field: CardField, draft: QuestionDraft): Card[] {
  const words = (question[field] ?? "").split(" ").filter(Boolean) as Card[];
  const cards = words.every((word) => draft.pack.includes(word)) ? words : draft[field].cards;
  return [...new Set(cards)].filter((card) => draft.pack.includes(card));
}

/** The form for a seat's hand at a score pad, with its rules and its score after so many lines. */
export function linkFromPad(pad: Pad, seat: number, lines: number): string {
  const own = pad.sides.findIndex((seats) => seats.includes(seat));
  const before = pad.sheet.slice(0, lines);
  const scores = before[lines - 1]?.scores ?? pad.sides.map(() => 0);
  const played = before.filter(({ bid, tricks }) => {
    return bid !== "PASS" || tricks.some(Boolean) || pad.rules.thrown_in === "counts";
  });
  return askLink({
    scores: [...scores.slice(own), ...scores.slice(0, own)].join(","),
    played: pad.rules.hands ? `${played.length}` : "",
    rules: rulesAsText(pad.rules),
  });
}
