import { useEffect } from "preact/hooks";
import { BidMark, Chip, Chips, Suited } from "../cards/suits";
import { openTable } from "../net/starting";
import { placeOf, teamClass } from "../table/places";
import { Scoring } from "../table/Summary";
import { Trick } from "../table/Trick";
import { Action } from "../ui/controls";
import { useFetched } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Pending } from "../ui/Page";
import type { GameRecord, HandReview, Step, Replay as Steps } from "../wire";
import { handHeadline, type Names, nameOf } from "../words/narration";
import { SEATS, signed } from "../words/notation";
import { Verdict } from "./Coach";

type Props = {
  record: GameRecord;
  hand: number;
  step: number;
  from: number;
  review?: HandReview;
  goTo: (step: number) => void;
};

export function Replay({ record, hand, step, from, review, goTo }: Props) {
  const fetched = useFetched<Steps>(`/api/games/${record.id}/hands/${hand}`);
  const last = (fetched.data?.steps.length ?? 1) - 1;
  const move = (by: number) => goTo(Math.max(0, Math.min(last, step + by)));
  useEffect(() => {
    const onKey = ({ key, altKey }: KeyboardEvent) =>
      altKey || (key === "ArrowLeft" ? move(-1) : key === "ArrowRight" && move(1));
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const [now, dealt] = [fetched.data?.steps[step], record.hands[hand - 1]];
  if (!fetched.data || !now || !dealt) return <Pending of={fetched} />;

  const { steps, summary } = fetched.data;
  const names = record.players.map(({ name }) => name);
  const decision = review?.decisions[step - 1];
  const deals = [{ dealer: dealt.dealer, hands: dealt.hands, kitty: dealt.kitty }];
  const again = () =>
    openTable(
      { name: `Hand ${hand} again`, private: true, deals, rules: { ...record.rules, hands: 1 } },
      from,
    );
  const controls = [
    ["first", "To the deal", -last],
    ["back", "Previous move", -1],
    ["forward", "Next move", 1],
    ["last", "To the end", last],
  ] as const;
  return (
    <div class="columns">
      <div class="stack">
        <Board now={now} names={names} from={from} />
        <div class="row even">
          {controls.map(([icon, label, by]) => (
            <button
              type="button"
              key={icon}
              class={by === 1 ? "main" : undefined}
              aria-label={label}
              onClick={() => move(by)}
            >
              <Icon name={icon} />
            </button>
          ))}
        </div>
        <p class="commentary" role="status">
          {decision?.better ? null : (
            <b>
              <Suited text={told(now, names)} />{" "}
            </b>
          )}
          {decision && <Verdict decision={decision} names={names} />}
        </p>
      </div>
      <div class="panel stack">
        <h3>{handHeadline(summary, names)}</h3>
        <Scoring summary={summary} names={names} from={from} />
        {review?.open_cards && (
          <p class="small">
            <Suited text={review.open_cards.summary} /> That would score{" "}
            {[from % 2, 1 - (from % 2)]
              .map((team) => signed(review.open_cards?.points[team] ?? 0))
              .join(" to ")}
            .
          </p>
        )}
        <ol class="moves" aria-label="Moves">
          {steps.slice(1).map((each, index) => {
            const grade = review?.decisions[index]?.better && review.decisions[index]?.grade;
            return (
              <li key={index} class={each.move?.cards ? "whole" : undefined}>
                <button
                  type="button"
                  class={grade}
                  aria-current={index + 1 === step}
                  title={told(each, names)}
                  onClick={() => goTo(index + 1)}
                >
                  <span>
                    <Suited text={each.move?.label.replace(/ \(.*/, "") ?? ""} />
                  </span>
                  {grade && (
                    <span role="img" aria-label={`, a ${grade}`}>
                      {grade === "blunder" ? "??" : "?"}
                    </span>
                  )}
                </button>
              </li>
            );
          })}
        </ol>
        <Action does={again}>Play this hand again</Action>
      </div>
    </div>
  );
}

function told({ seat, move, winner }: Step, names: Names): string {
  if (seat === undefined || !move) return "The deal.";
  const did =
    move.bid === "PASS" ? "passes" : `${move.bid ? "bids" : move.cards ? "discards" : "plays"} ${move.label}`;
  return `${nameOf(names, seat)} ${did}.${winner === undefined ? "" : ` ${nameOf(names, winner)} wins the trick.`}`;
}

function Board({ now, names, from }: { now: Step; names: Names; from: number }) {
  const view = { trumps: now.trumps, left_bower_suit: now.left_bower_suit ?? undefined };
  return (
    <div class="board">
      {SEATS.map((seat) => (
        <div key={seat} class={`holder ${placeOf(seat, from)}`}>
          <b class={`clipped ${teamClass(seat, from)}`}>
            {now.to_act === seat && "▸ "}
            {nameOf(names, seat)}
          </b>
          <span class="chips">
            {now.held[seat]?.map((card) => (
              <Chip
                key={card}
                card={card}
                marked={
                  Boolean(now.trumps) &&
                  (card === "JK" || card === `J${now.left_bower_suit}` || card[1] === now.trumps)
                }
              />
            ))}
          </span>
        </div>
      ))}
      <Trick plays={now.trick} winner={now.winner} {...{ from, names, view }} />
      <p class="facts small">
        {now.contract && (
          <span>
            <BidMark bid={now.contract.bid} /> by {nameOf(names, now.contract.seat)} · tricks{" "}
            {now.tricks[from % 2]} to {now.tricks[1 - (from % 2)]}
          </span>
        )}
        {now.aside.length > 0 && (
          <span>
            {now.contract ? "Discards" : "Kitty"} <Chips cards={now.aside} />
          </span>
        )}
      </p>
    </div>
  );
}
