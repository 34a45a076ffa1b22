import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardFace } from "../../cards/CardFace";
import { capital, cardWords, countsAs } from "../../logic/notation";
import type { View, You } from "../../wire";
import { moveFocus } from "./arrowKeys";
import type { MoveControls } from "./useMoveChoice";

// In pixels: the least of each card that shows, and what the last one in a row needs beyond that.
const MIN_CARD_WIDTH = 45;
const LAST_CARD_EXTRA = 26;

export function Hand({ you, view, choice }: { you: You; view: View; choice: MoveControls }) {
  const box = useRef<HTMLFieldSetElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(box.current?.clientWidth ?? 0));
    if (box.current) observer.observe(box.current);
    setWidth(box.current?.clientWidth ?? 0);
    return () => observer.disconnect();
  }, []);

  const fit = Math.max(3, Math.floor((width - LAST_CARD_EXTRA) / MIN_CARD_WIDTH));
  const rows = Math.max(1, Math.ceil(you.hand.length / fit));
  // Leave room for a full hand, so that the layout does not jump as cards are played.
  const room = Math.max(rows, Math.ceil(10 / fit));
  const perRow = Math.ceil(you.hand.length / rows);
  const playable = choice.legal?.cards;
  return (
    <fieldset
      class="hand"
      aria-label="Your hand"
      ref={box}
      style={{ "--rows": room }}
      onKeyDown={(event) => moveFocus(event, perRow)}
    >
      {width > 0 &&
        you.hand.map((card, index) => {
          const [row, column] = [Math.floor(index / perRow), index % perRow];
          const inRow = Math.min(perRow, you.hand.length - row * perRow);
          const isTrump = you.trumps?.includes(card);
          const notes = [
            card === `J${view.left_bower_suit}` && "left bower",
            isTrump && "a trump",
            you.kitty?.includes(card) && "from the kitty",
          ];
          const kinds = {
            trump: isTrump,
            kitty: you.kitty?.includes(card),
            "row-end": column === inRow - 1,
            front: row === rows - 1,
          };
          return (
            <button
              type="button"
              key={card}
              data-card={card}
              class={Object.entries(kinds)
                .flatMap(([kind, is]) => (is ? [kind] : []))
                .join(" ")}
              style={{
                "--row": row + (room - rows) / 2,
                "--place": column - (inRow - 1) / 2,
                "--gaps": Math.max(1, perRow - 1),
              }}
              aria-label={capital(cardWords(card))}
              title={capital(notes.filter(Boolean).join(", ")) || undefined}
              aria-pressed={choice.selection.cards.includes(card)}
              aria-disabled={playable ? !playable.includes(card) : undefined}
              onClick={() => choice.touchCard(card)}
            >
              <CardFace card={card} countsAs={countsAs(card, view)} />
            </button>
          );
        })}
    </fieldset>
  );
}
