/** The line above the hand: a sentence that says what is awaited, and the buttons that answer it. */

import type { ComponentChildren } from "preact";
import { BidMark, Chip, SuitMark } from "../../cards/suits";
import { findAction, seatsOnOffer } from "../../logic/actions";
import type { Command } from "../../logic/messages";
import { capital, counted, listed, SUIT_NAMES } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { nameOf, seatingAt } from "../../logic/seating";
import { me } from "../../net/identity";
import { perform } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Arming } from "./Arming";
import { Clock } from "./Clock";
import { SeatChoice } from "./SeatChoice";
import type { MoveControls } from "./useMoveChoice";

/** `isMove` is for a turn's own buttons. Any others come unasked, so they ignore a finger for a moment. */
export type Asked = { words: string; buttons?: ComponentChildren; yours?: boolean; isMove?: boolean };

const DOING: Record<string, string> = { auction: "bid", exchange: "discard", play: "play" };

export function Prompt({ asked: { words, buttons, yours, isMove } }: { asked: Asked }) {
  return (
    <div class={`prompt${yours ? " yours" : ""}`}>
      <p class="words" tabIndex={-1}>
        {words}
      </p>
      {buttons && (isMove ? <div class="row">{buttons}</div> : <Arming key={words}>{buttons}</Arming>)}
    </div>
  );
}

export function whatIsAsked(scene: Scene, choice: MoveControls): Asked {
  return interruption(scene) ?? ownTurn(scene, choice) ?? waiting(scene, choice);
}

function interruption(scene: Scene): Asked | undefined {
  const { view, you } = scene;
  if (view.offer) return { words: `Waiting for ${awaited(scene, view.offer.waiting_for)} to answer.` };
  if (view.paused) {
    return {
      words: view.paused_by ? `${view.paused_by} has paused the game.` : "The game is paused.",
      buttons: main("Resume", findAction(scene, "table.resume")),
    };
  }
  const back = findAction(scene, "table.back");
  if (back && you && view.seats[you.seat]?.stand_in)
    return { words: "A bot is playing for you.", buttons: main("I'm back", back), yours: true };
  const goOn = findAction(scene, "table.go_on");
  return goOn && { words: "Go on when you are ready.", buttons: main("Next hand", goOn), yours: true };
}

function awaited(scene: Scene, seats: number[]): string {
  return listed(seats.map((seat) => (seat === scene.you?.seat ? "you" : nameOf(seatingAt(scene), seat))));
}

function ownTurn(scene: Scene, choice: MoveControls): Asked | undefined {
  const { legal, isComplete, confirm } = choice;
  const { bid, cards, asking, calling, call } = choice.selection;
  const { source } = scene.view;
  if (!legal) return undefined;
  if (asking) return jokersQuestion(choice);
  const hint = scene.view.settings.hints && <Button does={choice.askForHint}>Hint</Button>;
  const asked = (words: string, verb: ComponentChildren): Asked => ({
    words,
    yours: true,
    isMove: true,
    buttons: (
      <>
        <Clock until={scene.view.deadline} scene={scene} />
        {calling ? <Button does={choice.cancel}>Back</Button> : hint}
        <Button class="main" disabled={!isComplete} does={() => confirm()}>
          <span class="paper row">{verb}</span>
        </Button>
      </>
    ),
  });
  if (calling)
    return asked(
      "Call your partner's card.",
      call === null ? "Go alone" : <>Call {call && <Chip card={call} />}</>,
    );
  if (legal.discard) {
    const more = legal.discard - cards.length;
    return asked(more ? `Choose ${counted(more, "card")} to discard.` : "Discard these?", "Discard");
  }
  if (legal.bids)
    return asked(
      legal.bids.includes("PASS") ? "Your turn to bid." : "The others passed, so you have to bid.",
      bid === "PASS" ? "Pass" : <>Bid {bid && <BidMark bid={bid} />}</>,
    );
  return asked(
    `Your turn to ${scene.view.trick.length ? "play" : "lead"}${source ? ` from your ${source}` : ""}.`,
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

function waiting(scene: Scene, choice: MoveControls): Asked {
  const { view, you } = scene;
  const { to_act: seat } = view;
  const mover = seat === null ? null : view.seats[seat];
  if (choice.selection.sent) return { words: "Sending your move…" };
  if (view.phase === "over") return { words: "The game is over." };
  if (seat === null || !mover) {
    const slow = view.waiting_for;
    return { words: slow ? `Waiting for ${awaited(scene, slow)}.` : "The next hand is coming." };
  }
  const standIn = findAction(scene, "table.stand_in", seat);
  if (standIn && !mover.present) {
    const buttons = <Button does={() => perform(standIn)}>Let a bot play</Button>;
    return { words: `${mover.name} is away.`, buttons };
  }
  const aside = you && view.out.includes(you.seat) && !view.piles ? "You sit this hand out. " : "";
  const place = view.phase === "play" && view.source ? ` from the ${view.source}` : "";
  return { words: `${aside}Waiting for ${mover.name} to ${DOING[view.phase]}${place}.` };
}

export function seatOnOffer(scene: Scene): Asked | undefined {
  const { view } = scene;
  if (view.tournament) {
    const back = (
      <Link class="button" href={`/n/${view.tournament.id}`}>
        Standings
      </Link>
    );
    return { words: "You are watching.", buttons: back };
  }
  const user = me.value?.id;
  if (view.seats.some((seat) => seat?.successor && seat.successor.id === user))
    return { words: "You play from the next deal." };
  if (view.seats.some((seat) => seat?.asked_by && seat.asked_by.id === user))
    return { words: "Waiting for the host's answer." };
  const offers = seatsOnOffer(scene);
  if (!offers.length)
    return view.phase !== "waiting" && scene.cannot_sit ? { words: scene.cannot_sit } : undefined;
  const isFree = offers.some(({ command }) => command === "table.join");
  return {
    words: isFree ? "You can take over from a bot." : "You can ask for the seat of someone who is away.",
    buttons: <SeatChoice scene={scene} />,
  };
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
