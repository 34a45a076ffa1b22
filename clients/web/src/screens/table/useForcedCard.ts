import { useEffect, useRef } from "preact/hooks";
import { announce } from "../../browser/notices";
import { playForced } from "../../browser/preferences";
import { forcedCard, isTakeBack } from "../../logic/forcedCard";
import type { Scene } from "../../logic/pacing";
import { t } from "../../words";
import type { MoveControls } from "./useMoveChoice";

const TIME_TO_SEE_MS = 1000;

/** Lifts a forced card, and plays it after a pause. Says whether this turn is being played so. */
export function useForcedCard(scene: Scene, choice: MoveControls): boolean {
  const { turn } = scene.view;
  const takenBackTo = useRef<number>();
  const latest = useRef(choice);
  latest.current = choice;
  if (isTakeBack(scene)) takenBackTo.current = turn;
  // In a slow game the server plays it, for those who ask.
  const isWanted = playForced.value && !scene.view.settings.slow;
  const card = isWanted && takenBackTo.current !== turn ? forcedCard(scene) : undefined;
  const isDue = Boolean(choice.legal) && !scene.trick;
  useEffect(() => {
    if (!card || !isDue) return;
    if (latest.current.selection.cards[0] !== card) latest.current.touchCard(card);
    announce(t("table.forced_card", { card }));
    const timer = setTimeout(() => latest.current.legal && latest.current.confirm(), TIME_TO_SEE_MS);
    return () => clearTimeout(timer);
  }, [card, turn, isDue]);
  return Boolean(card);
}
