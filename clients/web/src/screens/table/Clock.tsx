import { inDays, timeInWords } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { useSecondsUntil } from "../../ui/hooks";
import { t } from "../../words";

const HURRY_SECONDS = 10;

/** The time left until a time on the server's clock. */
export function Clock({ until, scene }: { until?: number | null; scene: Scene }) {
  const seconds = useSecondsUntil(until ? until + scene.clockOffset : undefined);
  if (seconds === undefined) return null;
  const long = inDays(seconds);
  return (
    <span
      class={`clock${seconds <= HURRY_SECONDS ? " hurry" : ""}`}
      role="timer"
      aria-label={t("clock.left", { left: timeInWords(seconds) })}
    >
      {long ? t("clock.short", long) : seconds}
    </span>
  );
}
