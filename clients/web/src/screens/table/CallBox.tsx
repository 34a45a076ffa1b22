import { useState } from "preact/hooks";
import { Chip, SuitMark } from "../../cards/suits";
import { callsIn } from "../../logic/moveChoice";
import { SUITS, suitOf } from "../../logic/notation";
import type { Card, Suit } from "../../wire";
import { t } from "../../words";
import { moveFocus } from "./arrowKeys";
import type { MoveControls } from "./useMoveChoice";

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
    <fieldset
      class="call-box paper"
      aria-label={t("table.your_call")}
      onKeyDown={(event) => moveFocus(event, 0)}
    >
      <div class="suits">
        {SUITS.map((suit) => (
          <button type="button" key={suit} aria-current={suit === shown} onClick={() => show(suit)}>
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
        {t("table.go_alone_for_all")}
      </button>
    </fieldset>
  );
}
