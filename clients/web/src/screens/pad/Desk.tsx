/** The part of a pad that asks: the next hand, a correction, which of two hands is right, or another game. */

import { useState } from "preact/hooks";
import { afterReplies, type Entry, isSameHand, type Reply } from "../../logic/padEntry";
import type { Correction } from "../../logic/pads";
import type { PadOutbox } from "../../net/padOutbox";
import { Button } from "../../ui/controls";
import { useCloseOnBack } from "../../ui/Dialog";
import type { Pad } from "../../wire";
import { t } from "../../words";
import { Ask } from "./Ask";
import { Ending } from "./Ending";
import { NextHand } from "./NextHand";
import type { Panel } from "./Panels";
import { Refusal } from "./Refusal";

type Basis = { pad: Pad; outbox: PadOutbox; setCorrection: (correction?: Correction) => void };
type Props = Basis & { correction?: Correction; open: (panel: Panel) => void };

export function Desk({ correction, open, ...basis }: Props) {
  const { pad, outbox, setCorrection } = basis;
  const { refused } = outbox;
  if (correction)
    return <Correcting key={`${correction.game} ${correction.hand}`} {...basis} correction={correction} />;
  if (refused) {
    const { game, hand } = refused.hand;
    return (
      <Refusal
        {...{ pad, outbox }}
        {...refused}
        onCorrect={() => setCorrection({ game, hand, was: refused.hand })}
      />
    );
  }
  if (pad.over || pad.closed) return <Ending pad={pad} />;
  return <NextHand key={pad.game} {...{ pad, outbox, open }} />;
}

function Correcting({ pad, outbox, correction, setCorrection }: Basis & { correction: Correction }) {
  const [replies, setReplies] = useState<Reply[]>([]);
  const close = () => setCorrection(undefined);
  useCloseOnBack(close);
  const save = (entry: Entry) => {
    const { game, hand, was } = correction;
    if (!isSameHand(pad, entry, was)) outbox.correct({ ...entry, game, hand });
    close();
  };
  const onReplies = (now: Reply[]) => {
    const after = afterReplies(pad, now);
    if ("asks" in after) setReplies(now);
    else save(after);
  };
  const question = afterReplies(pad, replies);
  if (!("asks" in question)) return null;
  return (
    <Ask {...{ pad, question, replies, onReplies }} correcting={correction}>
      <Button does={close}>{t("common.cancel")}</Button>
    </Ask>
  );
}
