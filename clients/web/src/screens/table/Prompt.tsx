/** The line above the hand: a sentence that says what is awaited, and the buttons that answer it. */

import type { ComponentChildren } from "preact";
import { BidMark, Chip, Suited, SuitMark } from "../../cards/suits";
import { withName } from "../../components/NameDialog";
import { offerPhrase } from "../../logic/narration";
import { capital, counted, listed, SEAT_NAMES, SUIT_NAMES } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { nameOf, seatingAt } from "../../logic/seating";
import { me } from "../../net/identity";
import { send } from "../../net/socket";
import { Button } from "../../ui/controls";
import type { SeatView } from "../../wire";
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
  return interruption(scene) ?? ownTurn(scene, choice) ?? askedSeat(scene) ?? waiting(scene, choice);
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
    const buttons = yesOrNo("Agree", "Refuse", (accept) =>
      send("answer", { table, offer: offer.id, accept }),
    );
    return { words: what, buttons, yours: true };
  }
  if (view.paused) {
    return {
      words: "The game is paused.",
      buttons: you && main("Resume", () => send("table.resume", { table })),
    };
  }
  if (you && view.seats[you.seat]?.stand_in && view.phase !== "over") {
    return {
      words: "A bot is playing for you.",
      buttons: main("I'm back", () => send("table.back", { table })),
      yours: true,
    };
  }
  if (you && view.waiting_for?.includes(you.seat)) {
    const buttons = main("Next hand", () => send("table.go_on", { table, turn: view.turn }));
    return { words: "Go on when you are ready.", buttons, yours: true };
  }
  return undefined;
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

export function askedSeat({ table, view, you }: Scene): Asked | undefined {
  const seat = view.seats.findIndex((each) => each?.asked_by);
  const asker = view.seats[seat]?.asked_by;
  const hostIsHere = view.seats.some((each) => each?.id === view.host && each.present);
  if (!asker || !(view.host === me.value?.id || (you && !hostIsHere))) return undefined;
  return {
    words: `${asker.name} asks for ${view.seats[seat]?.name}'s seat.`,
    buttons: yesOrNo("Give it", "Refuse", (accept) =>
      send("table.answer_seat", { table, seat, user: asker.id, accept }),
    ),
    yours: true,
  };
}

function waiting(scene: Scene, choice: MoveControls): Asked {
  const { table, view, you } = scene;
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
  if (you && isAway(mover)) {
    const buttons = <Button does={() => send("table.stand_in", { table, seat })}>Let a bot play</Button>;
    return { words: `${mover.name} is away.`, buttons };
  }
  const aside = you && view.sitting_out === you.seat ? "You sit this hand out. " : "";
  return { words: `${aside}Waiting for ${mover.name} to ${DOING[view.phase]}.` };
}

export function seatOnOffer({ table, view }: Scene): Asked | undefined {
  const user = me.value?.id;
  if (view.seats.some((seat) => seat?.successor && seat.successor.id === user))
    return { words: "You play from the next deal." };
  if (view.seats.some((seat) => seat?.asked_by && seat.asked_by.id === user))
    return { words: "Waiting for the host's answer." };
  const asking = view.settings.private;
  const seats = [...view.seats.keys()].filter((number) => {
    const seat = view.seats[number];
    return seat && !seat.successor && (seat.open || (asking && !(seat.present || seat.level)));
  });
  if (!seats.length || view.settings.rated) return undefined;
  const buttons = seats.map((seat) => (
    <Button
      key={seat}
      does={() => withName(() => send(asking ? "table.ask_seat" : "table.join", { table, seat }))}
    >
      <span class="clipped">{view.seats[seat]?.open ? SEAT_NAMES[seat] : view.seats[seat]?.name}</span>
    </Button>
  ));
  return { words: asking ? "Ask for the seat of:" : "Take an open seat:", buttons };
}

const isAway = (seat: SeatView) => !(seat.present || seat.level || seat.stand_in);

function main(label: string, does: () => unknown) {
  return (
    <Button class="main" does={does}>
      {label}
    </Button>
  );
}

function yesOrNo(yes: string, no: string, answer: (accept: boolean) => unknown) {
  return (
    <>
      <Button does={() => answer(false)}>{no}</Button>
      {main(yes, () => answer(true))}
    </>
  );
}
