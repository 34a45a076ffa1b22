import { minutesAndSeconds } from "../logic/notation";
import type { Live } from "../logic/tournament";
import { useSecondsUntil } from "../ui/hooks";
import { rich } from "../words";

/** Minutes and seconds until a time on this device's clock, and then the words `after`. */
export function Countdown({ until, after = "0:00" }: { until: number; after?: string }) {
  const seconds = useSecondsUntil(until);
  return (
    <b class={seconds ? "countdown" : "loss"} role="timer">
      {seconds ? minutesAndSeconds(seconds) : after}
    </b>
  );
}

export function NextRound({ night }: { night: Live }) {
  if (!night.starts_at) return null;
  return <>{rich("night.starts_in", { time: <Countdown until={night.starts_at + night.clockOffset} /> })}</>;
}
