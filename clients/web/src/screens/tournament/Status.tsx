import { Countdown } from "../../components/Countdown";
import { minutesAndSeconds } from "../../logic/notation";
import { roomInWords } from "../../logic/standings";
import { type Live, progressOf } from "../../logic/tournament";
import { t } from "../../words";

/** Whichever clock is running: the round's, or the break's. */
export function RoundClock({ night }: { night: Live }) {
  if (night.paused) {
    return (
      <span class="running">
        <b class="loss">{t("night.clock", { state: "paused" })}</b>{" "}
        {night.time_left !== null && (
          <b class="countdown" role="timer">
            {minutesAndSeconds(Math.ceil(night.time_left / 1000))}
          </b>
        )}
      </span>
    );
  }
  const until = night.ends_at ?? night.starts_at;
  if (!until) return null;
  return (
    <span class="running">
      <span class="quiet">{t("night.clock", { state: night.ends_at ? "running" : "break" })}</span>{" "}
      <Countdown
        until={until + night.clockOffset}
        after={night.ends_at ? t("night.clock", { state: "up" }) : undefined}
      />
    </span>
  );
}

export function RoundStatus({ night }: { night: Live }) {
  return (
    <p class="round-status">
      <b>{progressOf(night)}</b> <span class="quiet">{roomInWords(night)}</span> <RoundClock night={night} />
    </p>
  );
}
