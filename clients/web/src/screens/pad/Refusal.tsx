import { Suited } from "../../cards/suits";
import { entryInWords } from "../../logic/padEntry";
import { renumbered, type Waiting } from "../../logic/pads";
import type { Refused } from "../../net/http";
import type { PadOutbox } from "../../net/padOutbox";
import { Button } from "../../ui/controls";
import type { Pad } from "../../wire";
import { t } from "../../words";
import { Quoted, Step } from "./Step";
import { startNextGame } from "./sendNow";

type Props = { pad: Pad; outbox: PadOutbox; hand: Waiting; error: Refused; onCorrect: () => void };

/** A hand that the server would not take: beside the one that it has, or else with the reason. */
export function Refusal({ pad, outbox, onCorrect, hand: mine, error }: Props) {
  const { game, hand } = mine;
  const theirs = error.code === "stale" && game === pad.game && pad.sheet[hand - 1];
  const drop = () => outbox.drop(mine.key);
  const addAsNext = error.code === "stale" && !pad.over && !mine.correct && (
    <Button does={() => outbox.replace(renumbered(pad, outbox.state.waiting))}>
      {t("pad.add_as", { both: Boolean(theirs), hand: pad.sheet.length + 1 })}
    </Button>
  );
  // With no signal, nobody knew that the game had ended.
  const mayBeginGame = pad.over && !pad.closed && !pad.night && !mine.correct && game === pad.game;
  const beginGame = async () => {
    await startNextGame(pad);
    outbox.replace(renumbered({ game: game + 1, sheet: [] }, outbox.state.waiting));
  };
  if (theirs) {
    return (
      <Step key={mine.key} title={t("pad.which_is_right", { hand })}>
        <Version label={t("pad.on_the_pad")} text={entryInWords(pad, theirs)} does={drop} />
        <Version
          label={t("pad.entered_here")}
          text={entryInWords(pad, mine)}
          does={() => outbox.add({ ...mine, correct: true })}
        />
        {addAsNext}
      </Step>
    );
  }
  return (
    <Step key={mine.key} title={t("pad.refused", { hand })}>
      <Quoted text={entryInWords(pad, mine)} />
      <p class="loss" role="alert">
        <Suited text={error.message} />
      </p>
      <div class="row wrap even">
        {addAsNext}
        {mayBeginGame && <Button does={beginGame}>{t("pad.begin_game")}</Button>}
        {error.code === "bad_request" && <Button does={onCorrect}>{t("pad.correct")}</Button>}
        <Button class="danger" does={drop}>
          {t("pad.drop")}
        </Button>
      </div>
    </Step>
  );
}

function Version({ label, text, does }: { label: string; text: string; does: () => void }) {
  return (
    <Button class="quoted paper" does={does}>
      <small>{label}</small>{" "}
      <span>
        <Suited text={text} />
      </span>
    </Button>
  );
}
