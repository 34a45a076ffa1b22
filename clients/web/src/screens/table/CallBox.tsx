import { useState } from "preact/hooks";
import { Chip, SuitMark } from "../../cards/suits";
import { callsIn } from "../../logic/moveChoice";
import { capital, SUIT_NAMES, suitOf } from "../../logic/notation";
import type { Card, Suit } from "../../wire";
import { moveFocus } from "./arrowKeys";
import type { MoveControls } from "./useMoveChoice";

const SUITS = Object.keys(SUIT_NAMES) as Suit[];

/** The cards that the contractor may call, a suit at a time, as they would not all fit a phone. */
export function CallBox({
  calls,
  trumps,
  choice,
}: {
  calls: Card[];
  trumps: Suit | null;
  choice: MoveControls;
}) {
  const { call } = choice.selection;
  const [shown, show] = useState((call && suitOf(call)) ?? trumps ?? "S");
  return (
    <fieldset class="call-box paper" aria-label="Your call" onKeyDown={(event) => moveFocus(event, 0)}>
      <div class="suits">
        {SUITS.map((suit) => (
          <button
            type="button"
            key={suit}
            aria-label={capital(SUIT_NAMES[suit])}
            aria-current={suit === shown}
            onClick={() => show(suit)}
          >
            <SuitMark suit={suit} />
          </button>
        ))}
      </div>
      <div class="callable">
        {callsIn(calls, shown).map((card) => (
          <button
            type="button"
            key={card}
            aria-pressed={call === card}
            onClick={() => choice.touchCall(card)}
          >
            <Chip card={card} />
          </button>
        ))}
      </div>
      <button type="button" aria-pressed={call === null} onClick={() => choice.touchCall(null)}>
        Go alone, for all the points
      </button>
    </fieldset>
  );
}
