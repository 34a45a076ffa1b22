import { useEffect, useRef, useState } from "preact/hooks";
import { type Scene, summaryEndsAt } from "../../logic/pacing";

/** The scene of a hand's summary while it stays up after the next deal, and the way to put it away sooner. */
export function useLingeringSummary(scene: Scene): [Scene | undefined, () => void] {
  const kept = useRef<{ scene: Scene; shownAt: number }>();
  const [, redraw] = useState(0);
  const { phase, summary, offer } = scene.view;
  const isScored = phase === "scored";
  // A hand that everyone passed has nothing to read, and an offer may show cards on the table.
  if (isScored && (summary?.ended_by !== "passes" || summary.shown)) {
    const isSame = kept.current?.scene.view.turn === scene.view.turn;
    kept.current = { scene, shownAt: (isSame && kept.current?.shownAt) || Date.now() };
  } else if (isScored || phase === "over" || offer) kept.current = undefined;

  const endsAt = kept.current && !isScored ? summaryEndsAt(kept.current.shownAt, scene) : undefined;
  const putAway = () => {
    kept.current = undefined;
    redraw(Date.now());
  };
  useEffect(() => {
    const timer = endsAt === undefined ? undefined : setTimeout(putAway, endsAt - Date.now());
    return () => clearTimeout(timer);
  }, [endsAt]);
  return [endsAt && endsAt > Date.now() ? kept.current?.scene : undefined, putAway];
}
