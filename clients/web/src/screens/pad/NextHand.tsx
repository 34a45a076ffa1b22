import { messageOf, tell } from "../../browser/notices";
import { Face } from "../../components/Face";
import { afterReplies, type Entry, entryInWords, isSameHand, type Reply } from "../../logic/padEntry";
import { draftOn, seatingOf, waitingBelow } from "../../logic/pads";
import type { PadOutbox } from "../../net/padOutbox";
import { Button } from "../../ui/controls";
import type { Pad } from "../../wire";
import { t } from "../../words";
import { Ask } from "./Ask";
import { StopWhenTimeIsUp } from "./Night";
import type { Panel } from "./Panels";
import { Quoted, Step } from "./Step";

type Props = { pad: Pad; outbox: PadOutbox; open: (panel: Panel) => void };

/** Asks for a new hand, and makes no second line of one that another phone has entered first. */
export function NextHand({ pad, outbox, open }: Props) {
  const { waiting, last } = outbox.state;
  const draft = draftOn(pad, outbox.state);
  const { game, hand } = draft;
  const step = afterReplies(pad, draft.replies);
  const overtaker = pad.sheet[hand - 1];
  const clear = () => outbox.setDraft(undefined);
  const enter = (entry: Entry) => {
    try {
      outbox.add({ ...entry, game, hand });
      clear();
    } catch (error) {
      tell(messageOf(error));
    }
  };
  /** Whether it looks like the hand before, which someone else entered. */
  const isEcho = (entry: Entry) => {
    const before = pad.sheet[hand - 2];
    return before && isSameHand(pad, entry, before) && !(last?.game === game && last.hand === hand - 1);
  };
  const onReplies = (replies: Reply[]) => {
    const after = afterReplies(pad, replies);
    if (!replies.length) outbox.setDraft(overtaker && { game, hand, replies });
    else if ("asks" in after || (!overtaker && isEcho(after))) outbox.setDraft({ ...draft, replies });
    else enter(after);
  };

  if (overtaker && !(draft.insists && "asks" in step)) {
    const goOn = () => ("asks" in step ? outbox.setDraft({ ...draft, insists: true }) : enter(step));
    return (
      <Step key="overtaken" title={t("pad.overtaken", { hand })}>
        <Quoted text={entryInWords(pad, overtaker)} />
        <div class="row wrap even">
          <Button class="main" does={clear}>
            {t("pad.agree")}
          </Button>
          <Button does={goOn}>{t("pad.disagree")}</Button>
        </div>
      </Step>
    );
  }
  if (!("asks" in step)) {
    return (
      <Step key="echo" title={t("pad.echo", { hand: hand - 1 })}>
        <Quoted text={entryInWords(pad, step)} />
        <div class="row wrap even">
          <Button class="main" does={clear}>
            {t("pad.same_hand")}
          </Button>
          <Button does={() => enter(step)}>{t("pad.another_hand")}</Button>
        </div>
      </Step>
    );
  }
  return (
    <Ask
      key={hand}
      pad={pad}
      question={step}
      replies={draft.replies}
      onReplies={onReplies}
      instead={!waiting.length && <StopWhenTimeIsUp pad={pad} onStop={() => open("stop")} />}
    >
      {/* The server says whose deal it is, and does not know of the hands that wait. */}
      {waitingBelow(pad, waiting).length === 0 && (
        <Button class="flat dealer" aria-haspopup="dialog" does={() => open("dealer")}>
          <Face seating={seatingOf(pad)} seat={pad.dealer} />
          <span>{t("pad.deals", { name: pad.names[pad.dealer] ?? "" })}</span>
        </Button>
      )}
    </Ask>
  );
}
