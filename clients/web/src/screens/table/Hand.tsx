import { useState } from "preact/hooks";
import { CardFace } from "../../cards/CardFace";
import { countsAs } from "../../logic/notation";
import { takesFromPartner } from "../../logic/seating";
import { useMedia } from "../../ui/hooks";
import type { Card, View, You } from "../../wire";
import { listed, t } from "../../words";
import { moveFocus } from "./arrowKeys";
import type { MoveControls } from "./useMoveChoice";

// More than this would be too narrow to touch on a phone.
const MOST_IN_A_ROW = 13;

/** The player's cards, in one row if they fit. It is one stop for Tab, and the arrow keys move along it. */
export function Hand({ you, view, choice }: { you: You; view: View; choice: MoveControls }) {
  const [focused, setFocused] = useState<Card>();
  const stop = you.hand.find((card) => card === focused) ?? you.hand[0];
  const playable = choice.legal?.cards;
  const isNarrow = useMedia("(max-width: 699px), (max-height: 599px)");
  const rows = isNarrow && you.hand.length > MOST_IN_A_ROW ? 2 : 1;
  const perRow = Math.ceil(you.hand.length / rows);
  return (
    <fieldset
      class="hand"
      aria-label={t("table.your_hand")}
      tabIndex={-1}
      style={{ "--count": perRow, "--rows": rows }}
      onKeyDown={(event) => moveFocus(event, rows > 1 ? perRow : 0)}
    >
      {you.hand.map((card, place) => {
        const [isTrump, isFromKitty] = [you.trumps?.includes(card), you.kitty?.includes(card)];
        const notes = [
          card === `J${view.left_bower_suit}` && t("table.left_bower"),
          isTrump && t("table.a_trump"),
          isFromKitty && t("table.from_kitty", { passed: takesFromPartner(view, you.seat) }),
          card === view.called && t("table.the_called_card"),
        ].filter((note) => typeof note === "string");
        return (
          <button
            type="button"
            key={card}
            data-card={card}
            class={`${isTrump ? "trump" : ""} ${isFromKitty ? "kitty" : ""}`}
            style={{ "--place": place % perRow, "--row": Math.floor(place / perRow) }}
            tabIndex={card === stop ? 0 : -1}
            aria-label={t("table.card_name", { card })}
            title={t("table.card_notes", { notes: listed(notes, "list.comma") }) || undefined}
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
