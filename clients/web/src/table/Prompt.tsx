/** What the table wants of this viewer now: a sentence, and the buttons that answer it. */

import type { ComponentChildren } from "preact";
import { BidMark, Chip, Suited, SuitMark } from "../cards/suits";
import { withName } from "../lobby/naming";
import { me } from "../net/identity";
import { send } from "../net/line";
import { Action } from "../ui/controls";
import type { SeatView } from "../wire";
import { nameOf, namesAt, offerPhrase } from "../words/narration";
import { capital, counted, listed, SEAT_NAMES, SEATS, SUIT_NAMES } from "../words/notation";
import type { Choice } from "./choice";
import type { Scene } from "./feed";
import { Clock } from "./Seat";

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

export function whatIsAsked(scene: Scene, choice: Choice): Asked {
  return interruption(scene) ?? ownTurn(scene, choice) ?? askedSeat(scene) ?? waiting(scene, choice);
}

function interruption({ table, view, you }: Scene): Asked | undefined {
  const { offer } = view;
  const names = namesAt(view);
  if (offer) {
    const what = `${nameOf(names, offer.seat)} ${offerPhrase(offer, view)}.`;
    if (!you || !offer.waiting_for.includes(you.seat)) {
      return {
        words: `${what} Waiting for ${listed(offer.waiting_for.map((seat) => nameOf(names, seat)))}.`,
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

function ownTurn(scene: Scene, choice: Choice): Asked | undefined {
  const { legal, bid, cards, isWhole, confirm } = choice;
  if (!legal) return undefined;
  if (choice.asking) return jokersQuestion(choice);
  const hint = scene.view.settings.hints && <Action does={choice.askForHint}>Hint</Action>;
  const asked = (words: string, verb: ComponentChildren): Asked => ({
    words,
    yours: true,
    buttons: (
      <>
        <Clock scene={scene} />
        {hint}
        <Action class="main" disabled={!isWhole} does={() => confirm()}>
          <span class="paper row">{verb}</span>
        </Action>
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

function jokersQuestion({ legal, suits, warning, confirm, cancel }: Choice): Asked {
  const question = legal?.discard ? "Give the joker a suit?" : "Which suit does the joker lead?";
  const buttons = (
    <>
      {suits?.map((suit) => (
        <Action
          key={suit}
          class="suit paper"
          aria-label={capital(SUIT_NAMES[suit])}
          does={() => confirm(suit)}
        >
          <SuitMark suit={suit} />
        </Action>
      ))}
      {legal?.discard && <Action does={() => confirm(null)}>{suits ? "None" : "Keep it"}</Action>}
      <Action does={cancel}>Back</Action>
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

function waiting(scene: Scene, choice: Choice): Asked {
  const { table, view, you } = scene;
  const { to_act: seat } = view;
  const mover = seat === null ? null : view.seats[seat];
  if (choice.sent) return { words: "Sending your move…" };
  if (view.phase === "over") return { words: "The game is over." };
  const offered = you ? undefined : seatOnOffer(scene);
  if (offered) return offered;
  if (seat === null || !mover) {
    const slow = view.waiting_for?.map((each) => nameOf(namesAt(view), each));
    return { words: slow ? `Waiting for ${listed(slow)}.` : "The next hand is coming." };
  }
  if (you && isAway(mover)) {
    const buttons = <Action does={() => send("table.stand_in", { table, seat })}>Let a bot play</Action>;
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
  const seats = SEATS.filter((number) => {
    const seat = view.seats[number];
    return seat && !seat.successor && (seat.open || (asking && !(seat.present || seat.level)));
  });
  if (!seats.length || view.settings.rated) return undefined;
  const buttons = seats.map((seat) => (
    <Action
      key={seat}
      does={() => withName(() => send(asking ? "table.ask_seat" : "table.join", { table, seat }))}
    >
      <span class="clipped">{view.seats[seat]?.open ? SEAT_NAMES[seat] : view.seats[seat]?.name}</span>
    </Action>
  ));
  return { words: asking ? "Ask for the seat of:" : "Take an open seat:", buttons };
}

const isAway = (seat: SeatView) => !(seat.present || seat.level || seat.stand_in);

function main(label: string, does: () => unknown) {
  return (
    <Action class="main" does={does}>
      {label}
    </Action>
  );
}

function yesOrNo(yes: string, no: string, answer: (accept: boolean) => unknown) {
  return (
    <>
      <Action does={() => answer(false)}>{no}</Action>
      {main(yes, () => answer(true))}
    </>
  );
}
