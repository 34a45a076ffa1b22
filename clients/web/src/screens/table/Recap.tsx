/** What happened in a slow game while the player was gone. */

import { Chip, Chips, Suited } from "../../cards/suits";
import { scoreInWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import type { RecapLine } from "../../logic/recap";
import { nameOf, seatingAt } from "../../logic/seating";
import { Button } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import type { PastTrick } from "../../wire";
import { t } from "../../words";

type Props = { lines: RecapLine[]; scene: Scene };

const whoWon = ({ winner }: PastTrick, scene: Scene) =>
  t("slow.trick", { name: nameOf(seatingAt(scene), winner), yours: winner === scene.you?.seat });

export function Recap({ lines, scene, onClose }: Props & { onClose: () => void }) {
  return (
    <>
      <ol class="recap stack">
        {lines.map((line, place) => (
          <li key={place}>
            {"trick" in line ? (
              <Trick trick={line.trick} scene={scene} />
            ) : "hand" in line ? (
              <div class="panel">
                <b>
                  <Suited text={line.hand.headline} />
                </b>
                <p>{scoreInWords({ ...scene, view: { ...scene.view, scores: line.hand.scores } })}</p>
              </div>
            ) : (
              line.text
            )}
          </li>
        ))}
      </ol>
      <div class="form-end stack">
        <Button class="main" does={onClose}>
          {t("slow.to_the_table")}
        </Button>
      </div>
    </>
  );
}

function Trick({ trick, scene }: { trick: PastTrick; scene: Scene }) {
  return (
    <>
      <p>{whoWon(trick, scene)}</p>
      <ol class="row">
        {trick.plays.map(({ seat, card }) => (
          <li key={card}>
            <Chip card={card} />
            <bdi class={seat === trick.winner ? "clipped" : "clipped quiet"}>
              {nameOf(seatingAt(scene), seat)}
            </bdi>
          </li>
        ))}
      </ol>
    </>
  );
}

/** One line above the table, which opens the rest. */
export function RecapNote({ lines, scene, onPress }: Props & { onPress: () => void }) {
  const [only] = lines.length === 1 ? lines : [];
  return (
    <button type="button" class="flat previous" onClick={onPress}>
      {only && "trick" in only ? (
        <span>
          {whoWon(only.trick, scene)} <Chips cards={only.trick.plays.map(({ card }) => card)} />
        </span>
      ) : (
        <span>{only && "text" in only ? only.text : t("slow.since_you_left")}</span>
      )}
      <Icon name="forward" />
    </button>
  );
}
