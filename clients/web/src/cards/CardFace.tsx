import { largePrint } from "../browser/preferences";
import { rankOf, suitOf } from "../logic/notation";
import type { Card, Suit } from "../wire";
import { t } from "../words";
import { FIGURES } from "./figures";
import { inkOf, Pip } from "./suits";

/**
 * All that tells a card apart is down its left edge, which is all that shows in a hand on a phone.
 * `countsAs` marks a card that is played as another suit than its own: the left bower, or a named joker.
 */
export function CardFace({ card, countsAs }: { card: Card; countsAs?: Suit | null }) {
  const suit = suitOf(card);
  return (
    <svg class={`card-face paper ${inkOf(card)}`} viewBox="0 0 100 140" aria-hidden="true">
      <rect class="stock" x="0.5" y="0.5" width="99" height="139" rx="9" />
      {suit ? (
        <SuitCard rank={rankOf(card)} suit={suit} countsAs={countsAs} />
      ) : (
        <Joker card={card} named={countsAs} />
      )}
    </svg>
  );
}

function SuitCard({ rank, suit, countsAs }: { rank: string; suit: Suit; countsAs?: Suit | null }) {
  const large = largePrint.value;
  const [x, size] = large ? [23, 54] : [21, 40];
  const squeezed = rank.length > 1 && { textLength: large ? 42 : 36, lengthAdjust: "spacingAndGlyphs" };
  return (
    <>
      {!large && (FIGURES[rank] ?? <Pip suit={suit} x={67} y={100} size={48} />)}
      <text x={x} y={size * 0.74 + 7} font-size={size} {...squeezed}>
        {rank}
      </text>
      <Pip suit={suit} x={x} y={large ? 78 : 60} size={large ? 38 : 27} />
      {countsAs && <Badge suit={countsAs} x={x} y={large ? 118 : 96} radius={17} />}
    </>
  );
}

function Joker({ card, named }: { card: Card; named?: Suit | null }) {
  return (
    <>
      {named ? <Badge suit={named} x={61} y={70} radius={32} /> : FIGURES[card]}
      {[...t(card === "JL" ? "table.low_joker_face" : "table.joker_face")].map((letter, place) => (
        <text key={place} x="15" y={26 + 23 * place} font-size="23">
          {letter}
        </text>
      ))}
      {card === "JL" && (
        <text x="50" y="130" font-size="23">
          {t("table.joker_face")}
        </text>
      )}
    </>
  );
}

function Badge({ suit, x, y, radius }: { suit: Suit; x: number; y: number; radius: number }) {
  return (
    <g class={`ink-${suit}`}>
      <circle class="badge" cx={x} cy={y} r={radius} />
      <Pip suit={suit} x={x} y={y} size={radius * 1.25} />
    </g>
  );
}
