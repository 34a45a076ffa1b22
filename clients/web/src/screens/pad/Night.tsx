/** What a pad has when it keeps the score of a club night's table. */

import { Countdown } from "../../components/Countdown";
import { Button, Form } from "../../ui/controls";
import { useSecondsUntil } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import type { Pad, PadNight } from "../../wire";
import { t } from "../../words";
import { sendNow } from "./sendNow";

export function NightHeading({ night, over }: { night: PadNight; over: boolean }) {
  return (
    <p class="night-heading">
      <span>{night.heading}</span>{" "}
      {night.ends_at && !over && <Countdown until={night.ends_at} after={t("result.time_is_up")} />}
    </p>
  );
}

/** Offered beside the next hand once time is up. Until then it is in the menu. */
export function StopWhenTimeIsUp({ pad, onStop }: { pad: Pad; onStop: () => void }) {
  const seconds = useSecondsUntil(pad.night?.ends_at ?? undefined);
  if (seconds !== 0 || !pad.sheet.length) return null;
  return (
    <Button class="main" does={onStop}>
      {t("pad.stop")}
    </Button>
  );
}

export function Stop({ pad, onDone }: { pad: Pad; onDone: () => void }) {
  return (
    <Form verb={t("pad.stop")} does={() => sendNow("pad.stop", { pad: pad.id }).then(onDone)}>
      <p>{t("pad.stop_about")}</p>
    </Form>
  );
}

export function StandingsLink({ night }: { night: PadNight }) {
  return (
    <Link class="button" href={`/n/${night.tournament}`}>
      {t("common.standings")}
    </Link>
  );
}
