import { Countdown } from "../../components/Countdown";
import { roomInWords } from "../../logic/standings";
import { type Live, progressOf } from "../../logic/tournament";

/** Whichever clock is running: the round's, or the break's. */
export function RoundClock({ t }: { t: Live }) {
  if (t.paused) return <b class="loss">Paused</b>;
  const until = t.ends_at ?? t.starts_at;
  if (!until) return null;
  return (
    <span class="running">
      <span class="quiet">{t.ends_at ? "Time left" : "Next round in"}</span>{" "}
      <Countdown until={until + t.clockOffset} after={t.ends_at ? "Last hand" : undefined} />
    </span>
  );
}

export function RoundStatus({ t }: { t: Live }) {
  return (
    <p class="round-status">
      <b>{progressOf(t)}</b> <span class="quiet">{roomInWords(t)}</span> <RoundClock t={t} />
    </p>
  );
}
