/** The line above the hand: a sentence that says what is awaited, and the buttons that answer it. */

import type { ComponentChildren } from "preact";
import { BidMark, Chip, SuitMark } from "../../cards/suits";
import { promptOf } from "../../logic/actions";
import { yetToGo } from "../../logic/moveChoice";
import { partsOf } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { passedTo, seatingAt } from "../../logic/seating";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { rich, sentences, t } from "../../words";
import { ActionButton } from "./ActionButton";
import { Arming } from "./Arming";
import { SeatChoice } from "./SeatChoice";
import { mayGo, Onward } from "./SlowGame";
import type { MoveControls } from "./useMoveChoice";

/** `isMove` is for a turn's own buttons. Any others come unasked, so they ignore a finger for a moment. */
export type Asked = { words: string; buttons?: ComponentChildren; yours?: boolean; isMove?: boolean };

export function Prompt({
  asked: { words, buttons, yours, isMove },
  clock,
}: {
  asked: Asked;
  clock?: ComponentChildren;
}) {
  return (
    <div class={`prompt${yours ? " yours" : ""}`}>
      <p class="words" tabIndex={-1}>
        {words}
      </p>
      {clock}
      {buttons && (isMove ? <div class="row">{buttons}</div> : <Arming key={words}>{buttons}</Arming>)}
    </div>
  );
}

export function whatIsAsked(scene: Scene, choice: MoveControls): Asked {
  return (
    status(scene) ??
    ownTurn(scene, choice) ?? {
      words: othersTurn(scene, choice),
      buttons: mayGo(scene) && <Onward scene={scene} />,
    }
  );
}

function status(scene: Scene): Asked | undefined {
  const prompt = promptOf(scene, "status");
  if (!prompt) return undefined;
  // A rematch is offered with the result, once the last trick has been seen.
  if (prompt.kind === "over" || !prompt.answers.length) return { words: prompt.text };
  const kind = prompt.kind === "away" ? undefined : "main";
  const buttons = prompt.answers.map((each) => <ActionButton key={each.label} class={kind} action={each} />);
  return { words: prompt.text, yours: prompt.yours, buttons };
}

function ownTurn(scene: Scene, choice: MoveControls): Asked | undefined {
  const { legal, isComplete, confirm } = choice;
  const { bid, cards, asking, calling, call } = choice.selection;
  const { phase, trick, source = "", settings } = scene.view;
  if (!legal) return undefined;
  if (asking) return jokersQuestion(choice);
  const hint = settings.hints && <Button does={choice.askForHint}>{t("common.hint")}</Button>;
  const asked = (words: string, verb: ComponentChildren): Asked => ({
    words,
    yours: true,
    isMove: true,
    buttons: (
      <>
        {calling ? <Button does={choice.cancel}>{t("common.back")}</Button> : hint}
        <Button class="main" disabled={!isComplete} does={() => confirm()}>
          <span class="paper row">{verb}</span>
        </Button>
      </>
    ),
  });
  if (calling) {
    const verb =
      call === null ? t("table.go_alone") : rich("table.call", { card: call && <Chip card={call} /> });
    return asked(t("table.call_a_card"), verb);
  }
  const discard = (legal.discard ?? 0) - cards.length;
  const [passed_to, owed] = [passedTo(scene.view, scene.you?.seat), yetToGo(legal, cards)];
  const words = t("prompt.yours", {
    phase,
    must_bid: !legal.bids?.includes("PASS"),
    last_raise: legal.last_raise ? settings.rules.raise_to : "",
    discard,
    passed_to,
    must_go: owed.length ? owed : null,
    leads: !trick.length,
    source,
  });
  if (legal.discard) {
    const verb = t("table.discard", { passes: Boolean(passed_to) });
    if (!discard) return asked(t("table.discard_these", { passed_to }), verb);
    return asked(discard > owed.length ? words : t("error.must_discard", { cards: owed }), verb);
  }
  if (bid === "REDEAL") return asked(t("table.ask_redeal"), <BidMark bid={bid} />);
  if (bid === "PASS") return asked(words, t("table.pass_bid"));
  if (bid && !partsOf(bid)) return asked(words, <BidMark bid={bid} />);
  if (legal.bids) return asked(words, rich("table.bid", { bid: bid && <BidMark bid={bid} /> }));
  return asked(words, rich("table.play", { card: cards[0] && <Chip card={cards[0]} /> }));
}

function jokersQuestion({ legal, suits, warning, confirm, cancel }: MoveControls): Asked {
  const question = t(legal?.discard ? "table.joker_suit" : "table.joker_leads");
  const buttons = (
    <>
      {suits?.map((suit) => (
        <Button key={suit} class="suit paper" does={() => confirm(suit)}>
          <SuitMark suit={suit} />
        </Button>
      ))}
      {legal?.discard && (
        <Button does={() => confirm(null)}>{t(suits ? "table.no_suit" : "table.keep_joker")}</Button>
      )}
      <Button does={cancel}>{t("common.back")}</Button>
    </>
  );
  return { words: sentences(warning, suits && question), buttons, yours: true };
}

function othersTurn(scene: Scene, choice: MoveControls): string {
  const { phase, to_act, out, piles, source = "", offer } = scene.view;
  if (choice.selection.sent) return t("table.sending");
  // The table is waiting for an answer, and the question says whose.
  if (offer) return "";
  const { names } = seatingAt(scene);
  if (scene.trick) return t("event.trick_won", { seat: scene.view.last_winner ?? 0 }, names);
  const sitting_out = !piles && out.some((seat) => seat === scene.you?.seat);
  const passed_to = passedTo(scene.view, to_act);
  return t("prompt.theirs", { phase, seat: to_act ?? 0, sitting_out, source, passed_to }, names);
}

/** What stands in place of a hand, for someone who has no seat. */
export function forOnlooker(scene: Scene): Asked | undefined {
  const { tournament, phase } = scene.view;
  if (scene.you || phase === "over") return undefined;
  if (tournament) {
    const back = (
      <Link class="button" href={`/n/${tournament.id}`}>
        {t("common.standings")}
      </Link>
    );
    return { words: t("table.watching"), buttons: back };
  }
  const aside = promptOf(scene, "aside");
  return (
    aside && { words: aside.text, buttons: aside.answers.length > 0 && <SeatChoice ways={aside.answers} /> }
  );
}
