import { Confetti, Cup } from "../../components/Celebration";
import { Faces } from "../../components/Face";
import { seatingOf } from "../../logic/pads";
import { Button } from "../../ui/controls";
import type { Pad } from "../../wire";
import { t } from "../../words";
import { NewPadLink } from "./NewPadPage";
import { StandingsLink } from "./Night";
import { Step } from "./Step";
import { sendNow, startNextGame } from "./sendNow";

/** Who won, and the way to another game. */
export function Ending({ pad }: { pad: Pad }) {
  const { closed, night } = pad;
  const winners = pad.winners.flatMap((side) => pad.sides[side] ?? []);
  const trophy = winners.length > 0 && (
    <div class="trophy">
      {!closed && <Confetti />}
      <Cup />
      <Faces seating={seatingOf(pad)} seats={winners} />
    </div>
  );
  return (
    <Step key="ending" kind="ending" title={pad.result ?? t("lobby.score_pad")} before={trophy}>
      {pad.why_over && <p>{pad.why_over}</p>}
      {closed && <p class="quiet">{t("pad.closed")}</p>}
      {night && <p class="quiet">{night.note}</p>}
      <div class="row wrap even">
        {!closed && !night && (
          <Button class="main" does={() => startNextGame(pad)}>
            {t("pad.next_game")}
          </Button>
        )}
        {!closed && night?.stopped && (
          <Button does={() => sendNow("pad.stop", { pad: pad.id, stopped: false })}>
            {t("pad.play_on")}
          </Button>
        )}
        {night ? <StandingsLink night={night} /> : <NewPadLink pad={pad} />}
      </div>
    </Step>
  );
}
