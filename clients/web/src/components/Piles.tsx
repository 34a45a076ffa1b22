import { CardFace } from "../cards/CardFace";
import { countsAs, type Trumps } from "../logic/notation";
import type { Card, PileView } from "../wire";
import { t } from "../words";

type Props = {
  piles: PileView[];
  /** Such as "Your piles". */
  label: string;
  view: Trumps;
  /** The next card comes from these piles. */
  isNext?: boolean;
  /** They are not played in this hand. */
  sitOut?: boolean;
  /** Makes the cards that show into buttons. */
  controls?: { playable?: Card[]; selected: Card[]; touch: (card: Card) => void };
  onKeyDown?: (event: KeyboardEvent) => void;
};

/** One player's piles in the game for two. A pile keeps its place when it is empty. */
export function Piles({ piles, label, view, isNext, sitOut, controls, onKeyDown }: Props) {
  return (
    <fieldset
      class={isNext ? "piles next" : sitOut ? "piles out" : "piles"}
      aria-label={label}
      onKeyDown={onKeyDown}
    >
      {piles.map(({ card, covered }, place) => {
        const kind = covered ? "pile covered" : "pile";
        const words = t("table.pile", { card, covered });
        if (!card) return <span key={place} class={kind} role="img" aria-label={words} />;
        const face = <CardFace card={card} countsAs={countsAs(card, view)} />;
        return controls ? (
          <button
            type="button"
            key={card}
            class={kind}
            data-card={card}
            aria-label={words}
            aria-pressed={controls.selected.includes(card)}
            aria-disabled={controls.playable && !controls.playable.includes(card)}
            onClick={() => controls.touch(card)}
          >
            {face}
          </button>
        ) : (
          <span key={card} class={kind} data-card={card} role="img" aria-label={words}>
            {face}
          </span>
        );
      })}
    </fieldset>
  );
}
