/** Suits are drawn, not typed, as phones turn the characters into emoji. */

import { partsOf, rankOf, suitOf } from "../logic/notation";
import type { Bid, Card, Suit } from "../wire";
import { t } from "../words";

// Each fills a square of 100.
const PATHS: Record<Suit, string> = {
  S: "M50 2C38 24 6 38 6 61c0 22 27 28 40 11-1 12-6 20-14 26h36c-8-6-13-14-14-26 13 17 40 11 40-11C94 38 62 24 50 2z",
  H: "M50 96C38 74 4 56 4 30 4 2 42-4 50 26 58-4 96 2 96 30c0 26-34 44-46 66z",
  D: "M50 0Q68 28 90 50 68 72 50 100 32 72 10 50 32 28 50 0z",
  C: "M50 2a22 22 0 0 0-15 38 22 22 0 1 0 11 30c-1 13-6 22-14 28h36c-8-6-13-15-14-28a22 22 0 1 0 11-30A22 22 0 0 0 50 2z",
};

/** The CSS class of a card's colour. */
export const inkOf = (card: Card) => `ink-${suitOf(card) ?? (card === "JL" ? "low-joker" : "joker")}`;

/** A suit within an SVG, by its centre. */
export function Pip({ suit, x, y, size }: { suit: Suit; x: number; y: number; size: number }) {
  const place = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`;
  return <path d={PATHS[suit]} transform={place} fill="currentColor" />;
}

export function SuitMark({ suit }: { suit: Suit }) {
  return (
    <svg
      class={`suit-mark ink-${suit}`}
      viewBox="0 0 100 100"
      role="img"
      aria-label={t("table.suit_name", { suit })}
    >
      <path d={PATHS[suit]} fill="currentColor" />
    </svg>
  );
}

export function BidMark({ bid }: { bid: Bid }) {
  const parts = partsOf(bid);
  const name = t("table.bid_name", { bid });
  if (!parts) return <span class="bid-mark">{name}</span>;
  return (
    <span class="bid-mark" role="img" aria-label={name}>
      {parts[0]}
      {parts[1] === "NT" ? <small>{t("form.symbol", { value: "NT" })}</small> : <SuitMark suit={parts[1]} />}
    </span>
  );
}

/** A card small enough for a line of text. */
export function Chip({ card, marked }: { card: Card; marked?: boolean }) {
  const [suit, name] = [suitOf(card), t("table.card_name", { card })];
  return (
    <span class={`chip paper ${inkOf(card)}${marked ? " marked" : ""}`} role="img" aria-label={name}>
      {suit ? rankOf(card) : name}
      {suit && <SuitMark suit={suit} />}
    </span>
  );
}

export function Chips({ cards }: { cards: Card[] }) {
  return (
    <span class="chips">
      {cards.map((card) => (
        <Chip key={card} card={card} />
      ))}
    </span>
  );
}

const SYMBOLS: Record<string, Suit> = { "♠": "S", "♣": "C", "♦": "D", "♥": "H" };

/** One of the server's sentences, with its suits drawn. */
export function Suited({ text }: { text: string }) {
  return (
    <>
      {text.split(/(\w{0,2}[♠♣♦♥][.,:]?)/).map((piece, index) => {
        const [before, symbol = "", after] = piece.split(/([♠♣♦♥])/);
        const suit = SYMBOLS[symbol];
        return suit ? (
          <span key={index} class="unbroken">
            {before}
            <SuitMark suit={suit} />
            {after}
          </span>
        ) : (
          piece
        );
      })}
    </>
  );
}
