import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import type { MoveControls } from "./useMoveChoice";

// In order of preference. None of these makes a move at the first press.
const FOR_A_MOVE = [
  ".bids .PASS:enabled[aria-pressed=false]",
  ".bids :enabled[aria-pressed=false]",
  ".call-box [aria-current=true]",
  ".piles [aria-pressed=false][aria-disabled=false]",
  ".hand [aria-pressed=false]:not([aria-disabled=true])",
  ".prompt .words",
];
const FOR_A_PROMPT = [".prompt .words"];
const FOR_WAITING = [".hand", ".summary"];

/** Keeps the keyboard's focus where the player's next decision is, unless they are busy elsewhere. */
export function useFocus(
  table: RefObject<HTMLElement>,
  choice: MoveControls,
  decision: string | false,
  hasDialog: boolean,
): void {
  const isMove = Boolean(choice.legal && !choice.selection.asking);
  const isCalling = Boolean(choice.selection.calling);
  const focusOnFirst = (selectors: string[]) =>
    selectors
      .map((selector) => table.current?.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus({ preventScroll: true });

  useEffect(() => {
    const active = document.activeElement;
    const isFree =
      active === document.body || (table.current?.contains(active) && !active?.closest(".question"));
    if (decision && isFree && !hasDialog) focusOnFirst(isMove ? FOR_A_MOVE : FOR_A_PROMPT);
  }, [decision, isMove, hasDialog, isCalling]);
  // A card that is played, or a button that goes, would leave the focus nowhere.
  useEffect(() => {
    if (document.activeElement !== document.body) return;
    const dialog = [...document.querySelectorAll<HTMLElement>("[role=dialog]")].pop();
    if (dialog) dialog.focus();
    else focusOnFirst(FOR_WAITING);
  });
}
