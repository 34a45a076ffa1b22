import type { Scene } from "../../logic/pacing";
import { useSecondsUntil } from "../../ui/hooks";

const HURRY_SECONDS = 10;

export function Clock({ scene: { view, clockOffset } }: { scene: Scene }) {
  const seconds = useSecondsUntil(view.deadline ? view.deadline + clockOffset : undefined);
  if (seconds === undefined) return null;
  return (
    <span
      class={`clock${seconds <= HURRY_SECONDS ? " hurry" : ""}`}
      role="timer"
      aria-label={`${seconds} seconds left`}
    >
      {seconds}
    </span>
  );
}
