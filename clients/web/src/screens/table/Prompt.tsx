/** The line above the hand: a sentence that says what is awaited, and the buttons that answer it. */

import type { ComponentChildren } from "preact";
import { BidMark, Chip, Suited, SuitMark } from "../../cards/suits";
import { withName } from "../../components/NameDialog";
import { allActions, findAction, seatsOnOffer } from "../../logic/actions";
import type { Command } from "../../logic/messages";
import { offerPhrase } from "../../logic/narration";
import { capital, counted, listed, SEAT_NAMES, SUIT_NAMES } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { nameOf, seatingAt } from "../../logic/seating";
import { me } from "../../net/identity";
import { perform } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Clock } from "./Clock";
import type { MoveControls } from "./useMoveChoice";

export type Asked = { words: string; buttons?: ComponentChildren; yours?: boolean };

const DOING: Record<string, string> = { auction: "bid", exchange: "discard", play: "play" };

export function Prompt({ asked: { words, buttons, yours }, hint }: { asked: Asked; hint?: string }) {
  return (
    <div class={`prompt${yours ? " yours" : ""}`}>
      {hint && (
        <p class="hint paper">
          <Suited text={hint} />
        </p>
      )}
      <p class="words">{words}</p>
      {buttons && <div class="row">{buttons}</div>}
    </div>
  );
}

export function whatIsAsked(scene: Scene, choice: MoveControls): Asked {
  return interruption(scene) ?? ownTurn(scene, choice) ?? seatRequest(scene) ?? waiting(scene, choice);
}

function interruption(scene: Scene): Asked | undefined {
  const { table, view, you } = scene;
  const { offer } = view;
  const seating = seatingAt(scene);
  if (offer) {
    const what = `${nameOf(seating, offer.seat)} ${offerPhrase(offer, view)}.`;
    if (!you || !offer.waiting_for.includes(you.seat)) {
      return {
        words: `${what} Waiting for ${listed(offer.waiting_for.map((seat) => nameOf(seating, seat)))}.`,
      };
    }
    const answer = { command: "answer", table, offer: offer.id } as const;
    const buttons = yesOrNo("Agree", { ...answer, accept: true }, { ...answer, accept: false });
    return { words: what, buttons, yours: true };
  }
  if (view.paused) {
    return { words: "The game is paused.", buttons: main("Resume", findAction(scene, "table.resume")) };
  }
  const back = findAction(scene, "table.back");
  if (back && you && view.seats[you.seat]?.stand_in)
    return { words: "A bot is playing for you.", buttons: main("I'm back", back), yours: true };
  const goOn = findAction(scene, "table.go_on");
  return goOn && { words: "Go on when you are ready.", buttons: main("Next hand", goOn), yours: true };
}

function ownTurn(scene: Scene, choice: MoveControls): Asked | undefined {
  const { legal, isComplete, confirm } = choice;
  const { bid, cards, asking } = choice.selection;
  if (!legal) return undefined;
  if (asking) return jokersQuestion(choice);
  const hint = scene.view.settings.hints && <Button does={choice.askForHint}>Hint</Button>;
  const asked = (words: string, verb: ComponentChildren): Asked => ({
    words,
    yours: true,
    buttons: (
      <>
        <Clock scene={scene} />
        {hint}
        <Button class="main" disabled={!isComplete} does={() => confirm()}>
          <span class="paper row">{verb}</span>
        </Button>
      </>
    ),
  });
  if (legal.discard) {
    const more = legal.discard - cards.length;
    return asked(more ? `Choose ${counted(more, "card")} to discard.` : "Discard these?", "Discard");
  }
  if (legal.bids)
    return asked("Your turn to bid.", bid === "PASS" ? "Pass" : <>Bid {bid && <BidMark bid={bid} />}</>);
  return asked(
    `Your turn to ${scene.view.trick.length ? "play" : "lead"}.`,
    <>Play {cards[0] && <Chip card={cards[0]} />}</>,
  );
}

function jokersQuestion({ legal, suits, warning, confirm, cancel }: MoveControls): Asked {
  const question = legal?.discard ? "Give the joker a suit?" : "Which suit does the joker lead?";
  const buttons = (
    <>
      {suits?.map((suit) => (
        <Button
          key={suit}
          class="suit paper"
          aria-label={capital(SUIT_NAMES[suit])}
          does={() => confirm(suit)}
        >
          <SuitMark suit={suit} />
        </Button>
      ))}
      {legal?.discard && <Button does={() => confirm(null)}>{suits ? "None" : "Keep it"}</Button>}
      <Button does={cancel}>Back</Button>
    </>
  );
  return { words: [warning, suits && question].filter(Boolean).join(" "), buttons, yours: true };
}

export function seatRequest(scene: Scene): Asked | undefined {
  const answers = allActions(scene, "table.answer_seat");
  const seat = answers[0]?.seat;
  const holder = seat === undefined ? undefined : scene.view.seats[seat];
  if (!holder?.asked_by) return undefined;
  const answer = (accept: boolean) => answers.find((each) => each.seat === seat && each.accept === accept);
  return {
    words: `${holder.asked_by.name} asks for ${holder.name}'s seat.`,
    buttons: yesOrNo("Give it", answer(true), answer(false)),
    yours: true,
  };
}

function waiting(scene: Scene, choice: MoveControls): Asked {
  const { view, you } = scene;
  const { to_act: seat } = view;
  const mover = seat === null ? null : view.seats[seat];
  if (choice.selection.sent) return { words: "Sending your move…" };
  if (view.phase === "over") return { words: "The game is over." };
  const offered = you ? undefined : seatOnOffer(scene);
  if (offered) return offered;
  if (seat === null || !mover) {
    const slow = view.waiting_for?.map((each) => nameOf(seatingAt(scene), each));
    return { words: slow ? `Waiting for ${listed(slow)}.` : "The next hand is coming." };
  }
  const standIn = findAction(scene, "table.stand_in", seat);
  if (standIn && !mover.present) {
    const buttons = <Button does={() => perform(standIn)}>Let a bot play</Button>;
    return { words: `${mover.name} is away.`, buttons };
  }
  const aside = you && view.sitting_out === you.seat ? "You sit this hand out. " : "";
  return { words: `${aside}Waiting for ${mover.name} to ${DOING[view.phase]}.` };
}

export function seatOnOffer(scene: Scene): Asked | undefined {
  const { view } = scene;
  const user = me.value?.id;
  if (view.seats.some((seat) => seat?.successor && seat.successor.id === user))
    return { words: "You play from the next deal." };
  if (view.seats.some((seat) => seat?.asked_by && seat.asked_by.id === user))
    return { words: "Waiting for the host's answer." };
  const { asking, seats } = seatsOnOffer(scene);
  if (!seats.length) return undefined;
  const buttons = seats.map(({ seat, command }) => (
    <Button key={seat} does={() => withName(() => perform(command))}>
      <span class="clipped">{view.seats[seat]?.open ? SEAT_NAMES[seat] : view.seats[seat]?.name}</span>
    </Button>
  ));
  return { words: asking ? "Ask for the seat of:" : "Take an open seat:", buttons };
}

function main(label: string, command: Command | undefined) {
  return (
    command && (
      <Button class="main" does={() => perform(command)}>
        {label}
      </Button>
    )
  );
}

function yesOrNo(label: string, yes: Command | undefined, no: Command | undefined) {
  return (
    <>
      {no && <Button does={() => perform(no)}>Refuse</Button>}
      {main(label, yes)}
    </>
  );
}
