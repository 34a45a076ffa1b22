import { minutesAndSeconds } from "../logic/notation";
import type { Live } from "../logic/tournament";
import { useSecondsUntil } from "../ui/hooks";

/** Minutes and seconds until a time on this device's clock, and then the words `after`. */
export function Countdown({ until, after = "0:00" }: { until: number; after?: string }) {
  const seconds = useSecondsUntil(until);
  return (
    <b class={seconds ? "countdown" : "loss"} role="timer">
      {seconds ? minutesAndSeconds(seconds) : after}
    </b>
  );
}

export function NextRound({ t }: { t: Live }) {
  if (!t.starts_at) return null;
  return (
    <>
      It starts in <Countdown until={t.starts_at + t.clockOffset} />.
    </>
  );
}
