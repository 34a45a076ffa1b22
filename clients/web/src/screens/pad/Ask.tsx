/** One question about a hand, with a key for each reply. */

import type { ComponentChildren } from "preact";
import { BidCell } from "../../components/BidCell";
import { Face } from "../../components/Face";
import { bidGrid } from "../../logic/notation";
import { namesOf, type Question, type Reply, replyIn, TRICKS } from "../../logic/padEntry";
import { type Correction, seatingOf } from "../../logic/pads";
import { seatColour } from "../../logic/seating";
import { Icon } from "../../ui/Icon";
import type { Pad } from "../../wire";
import { t } from "../../words";
import { Step } from "./Step";

type Props = {
  pad: Pad;
  question: Question;
  replies: Reply[];
  onReplies: (replies: Reply[]) => void;
  /** The keys that the hand had are marked. */
  correcting?: Correction;
  /** What goes beside Nobody bid. */
  children: ComponentChildren;
  /** What may be done instead of another hand. */
  instead?: ComponentChildren;
};

/** The attributes of the key that gives a reply. */
type KeyFor = (reply: Reply) => { type: "button"; "aria-current"?: boolean; onClick: () => void };

export function Ask({ pad, question, replies, onReplies, correcting, children, instead }: Props) {
  const { asks, seat, bid, partner } = question;
  const name = pad.names[seat ?? -1];
  const keyFor: KeyFor = (reply) => ({
    type: "button",
    "aria-current": correcting && replyIn(pad, correcting.was, question) === reply,
    onClick: () => onReplies([...replies, reply]),
  });
  const names = "sides" in question ? namesOf(pad, question.sides) : [name ?? ""];
  const value = pad.ladder.find((rung) => rung.bid === bid)?.value;
  const contract =
    bid && t("pad.playing", { name: name ?? "", bid, value: value ?? 0, partner: pad.names[partner ?? -1] });
  const back = replies.length > 0 && (
    <button
      type="button"
      class="step-back"
      aria-label={t("common.back")}
      onClick={() => onReplies(replies.slice(0, -1))}
    >
      <Icon name="back" />
    </button>
  );
  return (
    <Step
      key={replies.length}
      kind={correcting && "correcting"}
      takesFocus={Boolean(correcting)}
      title={t("pad.question", { asks, names })}
      above={
        correcting
          ? t("pad.correcting", {
              hand: correcting.hand,
              game: correcting.game === pad.game ? undefined : correcting.game,
            })
          : contract
      }
      before={back}
    >
      {asks === "bidder" && (
        <>
          <PlayerKeys {...{ pad, keyFor }} />
          <div class="row beside-keys">
            {children}
            {pad.no_contract && <button {...keyFor(null)}>{t("result.nobody_bid")}</button>}
          </div>
          {instead}
        </>
      )}
      {asks === "bid" && <BidKeys {...{ pad, keyFor }} />}
      {asks === "partner" && (
        <>
          <PlayerKeys {...{ pad, keyFor }} without={seat} />
          <button {...keyFor(null)}>{t("pad.alone")}</button>
        </>
      )}
      {asks === "misere" && (
        <div class="keys two">
          <button class="makes" {...keyFor(0)}>
            {t("pad.misere", { made: true })}
          </button>
          <button {...keyFor(1)}>{t("pad.misere", { made: false })}</button>
        </div>
      )}
      {question.asks === "tricks" && <TrickKeys {...{ keyFor }} {...question} />}
    </Step>
  );
}

/** Seats go clockwise, so with a column for each side everyone is under their own score. */
export function PlayerKeys({ pad, keyFor, without }: { pad: Pad; keyFor: KeyFor; without?: number }) {
  const seating = seatingOf(pad);
  const seats = [...pad.names.keys()].filter((seat) => seat !== without);
  const columns = seats.length === 4 ? 2 : Math.min(3, pad.sides.length);
  return (
    <div class={`player-keys across-${columns}`}>
      {seats.map((seat) => (
        <button key={seat} class={seatColour(seating, seat)} {...keyFor(seat)}>
          <Face {...{ seating, seat }} />
          <span>{pad.names[seat]}</span>
        </button>
      ))}
    </div>
  );
}

function BidKeys({ pad, keyFor }: { pad: Pad; keyFor: KeyFor }) {
  const values = new Map(pad.ladder.map(({ bid, value }) => [bid, value]));
  const { columns, numbered, others } = bidGrid([...values.keys()]);
  return (
    <div class="bids paper" style={{ "--columns": columns, "--abreast": others.length }}>
      {[...numbered, ...others].map((bid) => (
        <button
          key={bid}
          class={others.includes(bid) ? "wide" : undefined}
          disabled={!values.has(bid)}
          {...keyFor(bid)}
        >
          <BidCell bid={bid} value={values.get(bid)} />
        </button>
      ))}
    </div>
  );
}

type TrickProps = { keyFor: KeyFor; most: number; needed?: number; mayThrowIn?: boolean };

/** Those that make the contract are green. */
function TrickKeys({ keyFor, most, needed = Number.POSITIVE_INFINITY, mayThrowIn }: TrickProps) {
  return (
    <>
      <div class="keys">
        {[...Array(TRICKS + 1).keys()].map((count) => (
          <button
            key={count}
            class={count >= needed ? "makes" : undefined}
            aria-label={t("form.tricks", { value: count })}
            disabled={count > most}
            {...keyFor(count)}
          >
            {count}
          </button>
        ))}
      </div>
      {mayThrowIn && <button {...keyFor(null)}>{t("pad.thrown_in")}</button>}
    </>
  );
}
