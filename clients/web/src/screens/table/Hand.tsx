import { useState } from "preact/hooks";
import { CardFace } from "../../cards/CardFace";
import { capital, cardWords, countsAs } from "../../logic/notation";
import type { Card, View, You } from "../../wire";
import { moveFocus } from "./arrowKeys";
import type { MoveControls } from "./useMoveChoice";

/** The player's cards in one row. It is one stop for Tab, and the arrow keys move along it. */
export function Hand({ you, view, choice }: { you: You; view: View; choice: MoveControls }) {
  const [focused, setFocused] = useState<Card>();
  const stop = you.hand.find((card) => card === focused) ?? you.hand[0];
  const playable = choice.legal?.cards;
  return (
    <fieldset
      class="hand"
      aria-label="Your hand"
      tabIndex={-1}
      style={{ "--count": you.hand.length }}
      onKeyDown={(event) => moveFocus(event, 0)}
    >
      {you.hand.map((card, place) => {
        const [isTrump, isFromKitty] = [you.trumps?.includes(card), you.kitty?.includes(card)];
        const notes = [
          card === `J${view.left_bower_suit}` && "left bower",
          isTrump && "a trump",
          isFromKitty && "from the kitty",
          card === view.called && "the called card",
        ];
        return (
          <button
            type="button"
            key={card}
            data-card={card}
            class={`${isTrump ? "trump" : ""} ${isFromKitty ? "kitty" : ""}`}
            style={{ "--place": place }}
            tabIndex={card === stop ? 0 : -1}
            aria-label={capital(cardWords(card))}
            title={capital(notes.filter(Boolean).join(", ")) || undefined}
            aria-pressed={choice.selection.cards.includes(card)}
            aria-disabled={playable ? !playable.includes(card) : undefined}
            onFocus={() => setFocused(card)}
            onClick={() => choice.touchCard(card)}
          >
            <CardFace card={card} countsAs={countsAs(card, view)} />
          </button>
        );
      })}
    </fieldset>
  );
}
