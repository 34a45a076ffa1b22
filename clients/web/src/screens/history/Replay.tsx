import { useEffect, useRef, useState } from "preact/hooks";
import { BASE } from "../../browser/base";
import { copyFrom } from "../../browser/clipboard";
import { Suited } from "../../cards/suits";
import { HandScore } from "../../components/HandScore";
import { figuresInWords } from "../../logic/pastGames";
import { handLink } from "../../logic/routes";
import type { Seating } from "../../logic/seating";
import { playAgain } from "../../net/newTables";
import { Button } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Pending } from "../../ui/Page";
import type { GameRecord, HandReview, Replay as Steps } from "../../wire";
import { sentences, t } from "../../words";
import { Board } from "./Board";
import { Verdict } from "./Coach";
import { Story } from "./Story";

type Props = {
  record: GameRecord;
  hand: number;
  step: number;
  seating: Seating;
  review?: HandReview;
  /** The reader came for a mistake, which a story above the cards would push off a phone's screen. */
  isAtMistake: boolean;
  goTo: (step: number) => void;
};

/** A hand as it was played, under its story if its contract failed, or else by the line that makes it. */
export function Replay(props: Props) {
  const [line, setLine] = useState<{ step: number }>();
  const top = useRef<HTMLDivElement>(null);
  const story = props.review?.told;
  const from = story?.line_from;
  useEffect(() => setLine(undefined), [props.hand, props.step]);
  const swap = (to?: { step: number }) => {
    setLine(to);
    top.current?.focus();
    top.current?.scrollIntoView();
  };
  const told = story && !line && (
    <Story story={story}>
      {from !== undefined && <Button does={() => swap({ step: from })}>{t("story.see_line")}</Button>}
    </Story>
  );
  return (
    <div class="stack" tabIndex={-1} ref={top}>
      {line && (
        <div class="story row panel">
          <b class="grow">{t("story.line")}</b>
          <Button does={() => swap()}>{t("story.back")}</Button>
        </div>
      )}
      {!props.isAtMistake && told}
      {line ? (
        <Moves {...props} isLine review={undefined} step={line.step} goTo={(step) => setLine({ step })} />
      ) : (
        <Moves {...props} />
      )}
      {props.isAtMistake && told}
    </div>
  );
}

function Moves({ record, hand, step: wanted, seating, review, goTo, isLine }: Props & { isLine?: boolean }) {
  const fetched = useFetched<Steps>(`/api/games/${record.id}/hands/${hand}${isLine ? "/line" : ""}`);
  const field = useRef<HTMLInputElement>(null);
  const last = (fetched.data?.steps.length ?? 1) - 1;
  const step = Math.min(wanted, last);
  const move = (by: number) => goTo(Math.max(0, Math.min(last, step + by)));
  useEffect(() => {
    const onKey = ({ key, altKey }: KeyboardEvent) =>
      altKey || (key === "ArrowLeft" ? move(-1) : key === "ArrowRight" && move(1));
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const [now, dealt] = [fetched.data?.steps[step], record.hands[hand - 1]];
  if (!fetched.data || !now || !dealt) return <Pending of={fetched} />;

  const { steps, again, summary, ending } = fetched.data;
  const isCutShort = summary.ended_by === "concession" || summary.ended_by === "abandonment";
  const hasDiscarded = steps.slice(0, step + 1).some((each) => each.move?.cards);
  const decisionAt = (at: number) => review?.decisions.find((each) => each.step === at);
  const decision = decisionAt(step);
  const link = location.origin + BASE + handLink(record.id, hand, step);
  const controls = [
    ["first", t("replay.first"), -last],
    ["back", t("replay.back"), -1],
    ["forward", t("replay.forward"), 1],
    ["last", t("replay.last"), last],
  ] as const;
  return (
    <div class="columns">
      <div class="stack">
        <Board {...{ now, dealt, seating, hasDiscarded }} bidder={summary.bidder ?? ""} />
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
          {!decision?.better && <b>{now.text} </b>}
          {decision && <Verdict decision={decision} />}
          {step === last && <b> {ending}</b>}
        </p>
        <div class="row wrap even">
          <Button does={() => playAgain(again, seating.bottom, 0)}>{t("replay.play_again")}</Button>
          <Button
            disabled={step === 0 || now.to_act === null}
            does={() => playAgain(again, seating.bottom, step)}
          >
            {t("replay.play_on")}
          </Button>
        </div>
        {!isLine && (
          <div class="row">
            <input class="grow" aria-label={t("replay.link")} readOnly value={link} ref={field} />
            <Button does={() => copyFrom(field.current)}>{t("invite.copy_link")}</Button>
          </div>
        )}
      </div>
      <div class="panel stack">
        {isLine && <p class="quiet small">{t("story.not_played")}</p>}
        <h3>
          <Suited text={summary.headline} />
        </h3>
        {!isCutShort && <HandScore summary={summary} seating={seating} />}
        {ending && <p>{ending}</p>}
        {review?.open_cards && (
          <p class="small">
            <Suited
              text={sentences(
                review.open_cards.summary,
                t("review.would_score", {
                  points: figuresInWords(review.open_cards.points, seating, "form.signed"),
                }),
              )}
            />
          </p>
        )}
        <ol
          class="moves"
          style={{ "--columns": now.piles ? 4 : now.held.length }}
          aria-label={t("replay.moves")}
        >
          {steps.slice(1).map((each, index) => {
            const grade = decisionAt(index + 1)?.better && decisionAt(index + 1)?.grade;
            return (
              <li key={index} class={each.move?.cards ? "whole" : undefined}>
                <button
                  type="button"
                  class={grade}
                  aria-current={index + 1 === step}
                  title={each.text}
                  onClick={() => goTo(index + 1)}
                >
                  <span>
                    <Suited
                      text={
                        each.move?.card ? t("coach.card", { card: each.move.card }) : (each.move?.label ?? "")
                      }
                    />
                  </span>
                  {grade && (
                    <span role="img" aria-label={t("review.grade", { grade })}>
                      {grade === "blunder" ? "??" : "?"}
                    </span>
                  )}
                </button>
              </li>
            );
          })}
        </ol>
      </div>
    </div>
  );
}
