import { largePrint } from "../browser/preferences";
import { rankOf, suitOf } from "../logic/notation";
import type { Card, Suit } from "../wire";
import { FIGURES } from "./figures";
import { Pip } from "./suits";

/** `countsAs` marks a card that is played as another suit than its own: the left bower, or a named joker. */
export function CardFace({ card, countsAs }: { card: Card; countsAs?: Suit | null }) {
  const suit = suitOf(card);
  const rank = suit ? rankOf(card) : "JK";
  const large = largePrint.value;
  const figure = large && suit ? undefined : FIGURES[rank];
  const size = large ? 58 : 40;
  return (
    <svg class={`card-face paper ink-${suit ?? "joker"}`} viewBox="0 0 100 140" aria-hidden="true">
      <rect class="stock" x="0.5" y="0.5" width="99" height="139" rx="9" />
      {figure ?? (suit && !large && <Pip suit={suit} x={62} y={100} size={58} />)}
      {suit ? (
        <>
          <text
            x={rank === "10" ? 3 : rank === "J" ? 13 : 7}
            y={size * 0.74 + 7}
            font-size={size}
            letter-spacing={-size / 14}
          >
            {rank}
          </text>
          {large ? <Pip suit={suit} x={27} y={76} size={40} /> : <Pip suit={suit} x={20} y={58} size={26} />}
        </>
      ) : (
        <text x="6" y="27" font-size="23" textLength="62" lengthAdjust="spacingAndGlyphs">
          JOKER
        </text>
      )}
      {countsAs && (
        <g class={`ink-${countsAs}`}>
          <circle class="badge" cx={large ? 62 : 52} cy={suit ? 23 : 46} r="15" />
          <Pip suit={countsAs} x={large ? 62 : 52} y={suit ? 23 : 46} size={18} />
        </g>
      )}
    </svg>
  );
}
