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
      <g transform={large ? "matrix(.86 0 0 .86 14 10)" : undefined}>
        <rect class="panel-of-card" x="42" y="7" width="52" height="126" rx="4" />
        {FIGURES[rank] ? <Court rank={rank} /> : <Pips count={Number(rank) || 1} suit={suit} />}
      </g>
      <text x={x} y={size * 0.74 + 7} font-size={size} {...squeezed}>
        {rank}
      </text>
      <Pip suit={suit} x={x} y={large ? 78 : 60} size={large ? 38 : 27} />
      {countsAs && <Badge suit={countsAs} x={x} y={large ? 118 : 96} radius={17} />}
    </>
  );
}

/** A court card reads the same from either end. */
function Court({ rank }: { rank: string }) {
  return (
    <>
      {[0, 180].map((turn) => (
        <g key={turn} transform={`rotate(${turn} 68 70)`}>
          <svg x="42" y="8" width="52" height="62" viewBox="31 43 62 74" aria-hidden="true">
            {FIGURES[rank]}
          </svg>
        </g>
      ))}
    </>
  );
}

// By count: the pips down each side, and the heights of those down the middle, from -1 to 1.
const PIPS: Record<number, [number, number[]]> = {
  1: [0, [0]],
  2: [0, [-1, 1]],
  3: [0, [-1, 0, 1]],
  4: [2, []],
  5: [2, [0]],
  6: [3, []],
  7: [3, [-0.5]],
  8: [3, [-0.5, 0.5]],
  9: [4, [0]],
  10: [4, [-0.67, 0.67]],
  11: [4, [-0.67, 0, 0.67]],
  12: [5, [-0.75, 0.75]],
  13: [5, [-0.75, -0.25, 0.75]],
};

function Pips({ count, suit }: { count: number; suit: Suit }) {
  const [down, middle] = PIPS[count] ?? [0, []];
  const side = Array.from({ length: down }, (_, row) => (2 * row) / (down - 1) - 1);
  const size = count === 1 ? 46 : count < 9 ? 23 : count < 12 ? 20 : 17;
  return (
    <>
      {[side, middle, side].flatMap((heights, column) =>
        heights.map((y) => (
          <Pip key={`${column} ${y}`} suit={suit} x={55 + 13 * column} y={70 + 48 * y} size={size} />
        )),
      )}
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
