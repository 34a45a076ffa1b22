import { randomHex } from "../../browser/random";
import { Suited } from "../../cards/suits";
import { points, signed } from "../../logic/notation";
import { entryInWords, namesOf } from "../../logic/padEntry";
import { type Correction, nextHand, waitingBelow } from "../../logic/pads";
import { linkFromPad } from "../../logic/question";
import type { PadOutbox } from "../../net/padOutbox";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Link } from "../../ui/Link";
import type { Pad, PadLine } from "../../wire";
import { listed, t } from "../../words";
import { inkOfGain } from "./Sheet";
import { sendNow } from "./sendNow";

type Props = {
  /** With the sheet of the hand's game. */
  pad: Pad;
  outbox: PadOutbox;
  hand: number;
  onCorrect: (correction: Correction) => void;
  onClose: () => void;
};

/** Why a hand scored what it did, with the ways to correct or undo it. */
export function HandDialog({ pad, outbox, hand, onCorrect, onClose }: Props) {
  const { game } = pad;
  const { waiting } = outbox.state;
  const line = pad.sheet[hand - 1];
  const waits = waitingBelow(pad, waiting).find((each) => each.hand === hand);
  const was =
    waiting.find((each) => each.game === game && each.hand === hand && each.correct) ?? waits ?? line;
  const isLast = hand === nextHand(pad, waiting) - 1 && game > pad.earlier.length;
  const undo = async () => {
    if (waits) outbox.drop(waits.key);
    else await sendNow("pad.undo", { pad: pad.id, game, hand, key: randomHex() });
    onClose();
  };
  const headline = waits ? entryInWords(pad, waits) : line?.headline;
  return (
    <Dialog title={t("replay.hand_number", { hand })} onClose={onClose}>
      <h3>
        <Suited text={headline ?? t("pad.altered", { hand, undone: true })} />
      </h3>
      {line && <Reasons {...{ pad, line }} />}
      {line && line.seat !== null && (
        <Link class="button" href={linkFromPad(pad, line.seat, hand - 1)}>
          {t("ask.title")}
        </Link>
      )}
      {waits && <p>{t("pad.hands_wait", { count: 1 })}</p>}
      {was && !pad.closed && (
        <div class="form-end row wrap even">
          <Button does={() => onCorrect({ game, hand, was })}>{t("pad.correct")}</Button>
          {isLast && (
            <Button class="danger" does={undo}>
              {t("pad.undo")}
            </Button>
          )}
        </div>
      )}
    </Dialog>
  );
}

function Reasons({ pad, line }: { pad: Pad; line: PadLine }) {
  return (
    <ul class="pad-reasons">
      {line.points.map((gained, side) => (
        <li key={side}>
          <b class={`team-${side}`}>{listed(namesOf(pad, [side]))}</b>{" "}
          <span class={inkOfGain(gained)}>{signed(gained)}</span>{" "}
          <b class="so-far">{points(line.scores[side] ?? 0)}</b>
          <p>
            <Suited text={line.why[side] ?? ""} />
          </p>
        </li>
      ))}
    </ul>
  );
}
