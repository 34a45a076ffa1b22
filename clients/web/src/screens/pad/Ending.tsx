import { randomHex } from "../../browser/random";
import { Confetti, Cup } from "../../components/Celebration";
import { Faces } from "../../components/Face";
import { seatingOf } from "../../logic/pads";
import { Button } from "../../ui/controls";
import type { Pad } from "../../wire";
import { t } from "../../words";
import { NewPadLink } from "./NewPadPage";
import { Step } from "./Step";
import { sendNow } from "./sendNow";

/** Who won, and the way to another game. */
export function Ending({ pad }: { pad: Pad }) {
  const winners = pad.winners.flatMap((side) => pad.sides[side] ?? []);
  const trophy = winners.length > 0 && (
    <div class="trophy">
      {!pad.closed && <Confetti />}
      <Cup />
      <Faces seating={seatingOf(pad)} seats={winners} />
    </div>
  );
  return (
    <Step key="ending" kind="ending" title={pad.result ?? t("lobby.score_pad")} before={trophy}>
      {pad.why_over && <p>{pad.why_over}</p>}
      {pad.closed && <p class="quiet">{t("pad.closed")}</p>}
      <div class="row wrap even">
        {!pad.closed && (
          <Button
            class="main"
            does={() => sendNow("pad.next", { pad: pad.id, game: pad.game, key: randomHex() })}
          >
            {t("pad.next_game")}
          </Button>
        )}
        <NewPadLink pad={pad} />
      </div>
    </Step>
  );
}
