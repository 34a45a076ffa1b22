/** How touches on cards and bids become a move. The first touch selects, and only a second sends. */

import type { Bid, Card, Legal, Suit } from "../wire";
import { t } from "../words";
import type { Command, Hint, Update } from "./messages";
import { isJoker, rankOf, suitOf } from "./notation";

/** What the player has selected for one turn. */
export type Selection = {
  turn: number;
  bid?: Bid;
  cards: Card[];
  sent?: boolean;
  /** The question about the joker is on screen. */
  asking?: boolean;
  /** The discards are settled, and the cards that may be called are on screen. */
  calling?: boolean;
  /** The card to call, or null to go alone. */
  call?: Card | null;
  hint?: string;
};

export type MoveChoice = {
  table: string;
  selection: Selection;
  /** Absent unless a move can be made now. */
  legal?: Legal;
  /** The suits that the joker may be given with this selection. */
  suits?: Suit[];
  warning?: string;
  isComplete: boolean;
  /** Why no move can be made, if `legal` is absent. */
  obstacle: string;
};

/** What a touch leads to. `explain` is an illegal move, sent so that the server says what is wrong with it. */
export type Outcome = { select?: Selection; send?: Command; explain?: Command; tell?: string };

// A thumb that bounces lands twice within this.
const BOUNCE_MS = 350;

export const isBounce = (pointer: string, msSinceLast: number) =>
  pointer === "touch" && msSinceLast < BOUNCE_MS;

/** A selection from another turn counts as empty. */
export function choiceAt({ table, view, you }: Update, kept?: Selection): MoveChoice {
  const selection = kept?.turn === view.turn ? kept : { turn: view.turn, cards: [] };
  const { bid, cards, sent, calling, call } = selection;
  const legal = sent || view.offer ? undefined : (you?.legal ?? undefined);
  const usesJoker = legal?.discard ? !cards.includes("JK") : cards.some(isJoker);
  return {
    table,
    selection,
    legal,
    suits: usesJoker ? legal?.suits : undefined,
    warning: you?.warning && !cards.includes(you.warning.card) ? you.warning.message : undefined,
    isComplete: legal?.discard
      ? cards.length === legal.discard && !(calling && call === undefined)
      : Boolean(bid ?? cards[0]),
    obstacle: view.offer
      ? t("table.offer_waits")
      : view.paused
        ? t("prompt.paused", {})
        : t("table.not_your_turn"),
  };
}

export function touchBid(choice: MoveChoice, bid: Bid, bounced: boolean): Outcome {
  const { turn, hint } = choice.selection;
  if (!choice.legal) return {};
  if (choice.selection.bid !== bid) return { select: { turn, hint, bid, cards: [] } };
  return bounced ? {} : confirm(choice);
}

export function touchCard(choice: MoveChoice, card: Card, bounced: boolean): Outcome {
  const { table, legal, selection } = choice;
  const { turn, hint } = selection;
  if (legal?.discard) return toggleDiscard(selection, card, legal);
  if (selection.sent) return {};
  if (!legal?.cards) return { tell: legal ? t("table.auction_first") : choice.obstacle };
  if (!legal.cards.includes(card)) return { explain: { command: "play", table, turn, card } };
  if (selection.cards[0] !== card) return { select: { turn, hint, cards: [card] } };
  return bounced ? {} : confirm(choice);
}

export function touchCall(choice: MoveChoice, call: Card | null, bounced: boolean): Outcome {
  if (!choice.legal?.calls) return {};
  if (choice.selection.call !== call) return { select: { ...choice.selection, asking: false, call } };
  return bounced ? {} : confirm(choice);
}

/** The cards of one suit that may be called, highest first. */
export function callsIn(calls: Card[], suit: Suit): Card[] {
  const height = (card: Card) => Number(rankOf(card)) || 20 + "JQKA".indexOf(rankOf(card));
  return calls.filter((card) => suitOf(card) === suit).sort((one, other) => height(other) - height(one));
}

/** The cards that the rules make the player discard, and that are not among those chosen. */
export const yetToGo = ({ must_discard = [] }: Legal, chosen: Card[]) =>
  must_discard.filter((card) => !chosen.includes(card));

function toggleDiscard(selection: Selection, card: Card, legal: Legal): Outcome {
  const count = legal.discard ?? 0;
  const others = selection.cards.filter((each) => each !== card);
  if (others.length === count) return { tell: t("table.too_many_discards", { count }) };
  const cards = others.length < selection.cards.length ? others : [...others, card];
  const owed = yetToGo(legal, cards);
  if (cards.length + owed.length > count) return { tell: t("error.must_discard", { cards: owed }) };
  return { select: { ...selection, asking: false, calling: false, cards } };
}

/** Send the selection, or first ask for a call and about the joker. `suit` is the joker's, and null means none. */
export function confirm(choice: MoveChoice, suit?: Suit | null): Outcome {
  const { selection, suits, warning } = choice;
  if (!choice.isComplete) return {};
  if (choice.legal?.calls && !selection.calling) return { select: { ...selection, calling: true } };
  if (suit === undefined && (suits || warning)) return { select: { ...selection, asking: true } };
  return { select: { ...selection, sent: true, asking: false }, send: moveOf(choice, suit ?? undefined) };
}

function moveOf({ table, legal, selection: { turn, bid, cards, call } }: MoveChoice, suit?: Suit): Command {
  if (legal?.discard)
    return { command: "discard", table, turn, cards, joker_suit: suit, call: call ?? undefined };
  if (bid) return { command: "bid", table, turn, bid };
  return { command: "play", table, turn, card: cards[0] as Card, suit };
}

/** The selection that a hint makes, with the hint in words. */
export function hinted(turn: number, { hint, reason }: Hint): Selection & { hint: string } {
  return {
    turn,
    bid: hint.bid,
    cards: cardsOf(hint),
    call: hint.call,
    hint: t("table.hint", { move: moveWords(hint), reason }),
  };
}

const cardsOf = (move: Hint["hint"]) => move.cards ?? (move.card ? [move.card] : []);

export const moveWords = (move: Hint["hint"]) => t("table.move", { ...move, cards: cardsOf(move) });

/** A hint takes a moment, and must not replace a move that was made meanwhile. */
export function unlessMoved(now: Selection | undefined, hint: Selection): Selection {
  return now && (now.turn > hint.turn || (now.turn === hint.turn && now.sent)) ? now : hint;
}
