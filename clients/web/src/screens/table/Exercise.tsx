/** A position on the real table, in which the player tries a move. Only lazily fetched screens may import it. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { announce } from "../../browser/notices";
import { Chips, Suited } from "../../cards/suits";
import { Rulebook } from "../../components/Rulebook";
import { attemptOf, framesAfter, isSettled, sceneOf } from "../../logic/exercise";
import { moveWords } from "../../logic/moveChoice";
import { scoreInWords, sentencesOf } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { nameOf, passedTo, seatingAt } from "../../logic/seating";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useTitle } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import type { Attempt, PastTrick, Position, Verdict } from "../../wire";
import { rich, sentences, t } from "../../words";
import { Arming } from "./Arming";
import { ContractBar } from "./ContractBar";
import { Felt } from "./Felt";
import { Hand } from "./Hand";
import { Prompt, whatIsAsked } from "./Prompt";
import { Auction } from "./ScoreSheet";
import { useFocus } from "./useFocus";
import { useMoveChoice } from "./useMoveChoice";
import "./exercise.css";

type Props = {
  title: string;
  position: Position;
  prompt: string;
  /** Null asks for the answer. */
  tryMove: (move: Attempt | null) => Promise<Verdict>;
  /** Where the cross leads. */
  back: string;
  /** The buttons that lead on, once the exercise is settled. The first is given the focus. */
  children: ComponentChildren;
};

/** Give each exercise its own `key`. */
export function Exercise({ title, position, prompt, tryMove, back, children }: Props) {
  const [{ verdict, tries }, setTried] = useState<{ verdict?: Verdict; tries: number }>({ tries: 0 });
  const [panel, open] = useState<"past" | "rules">();
  const settled = isSettled(verdict);
  const scene = usePlayedOut(settled ? verdict : undefined) ?? sceneOf(position, tries);
  const { view } = scene;
  const judge = async (move: Attempt | null) => {
    const given = await tryMove(move);
    setTried((before) => (isSettled(before.verdict) ? before : { verdict: given, tries: before.tries + 1 }));
    announce(sentences(headingOf(given), given.reason));
  };
  const choice = useMoveChoice(scene, (move) => judge(attemptOf(move)));
  const table = useRef<HTMLElement>(null);
  const between = !scene.trick && view.phase === "scored";
  const past = verdict?.then?.slice(-1)[0] ?? position;

  useTitle(title);
  useEffect(() => announce(t("list.labelled", { first: title, last: prompt })), []);
  useFocus(table, choice, !settled && `${tries}`, panel !== undefined);
  useEffect(() => {
    if (settled) table.current?.querySelector<HTMLElement>(".afterwards :is(a, button)")?.focus();
  }, [settled]);

  return (
    <div class="game exercise">
      <main class={`table${between ? " scoring" : " holding"}`} ref={table} data-phase={view.phase}>
        <div class="bar row">
          <Link class="button flat" href={back} aria-label={t("learn.leave")}>
            <Icon name="close" />
          </Link>
          <h1 class="grow">{title}</h1>
          <button type="button" class="flat small" onClick={() => open("past")}>
            {t("learn.so_far")}
          </button>
          {!settled && (
            <Button class="flat small" does={() => judge(null)}>
              {t("learn.show_me")}
            </Button>
          )}
        </div>
        {!between && <ContractBar scene={scene} />}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <section class="hint paper" aria-label={t("learn.what_to_do")} tabIndex={0} key={tries}>
          {verdict && (
            <p class={`verdict ${verdict.result}`}>
              <b>{headingOf(verdict)}</b> <Suited text={verdict.reason} />
            </p>
          )}
          {!settled && (
            <p>
              <Suited text={prompt} />
            </p>
          )}
        </section>
        <Felt {...{ scene, choice, between }} onLastTrick={() => open("past")} />
        {settled ? (
          <div class="afterwards">
            <Arming kind="wrap even">{children}</Arming>
          </div>
        ) : (
          <Prompt asked={whatIsAsked(scene, choice)} />
        )}
        {scene.you && !between && <Hand you={scene.you} view={view} choice={choice} />}
      </main>
      {panel && (
        <Dialog
          key={panel}
          title={t(panel === "past" ? "learn.so_far" : "common.rules")}
          onClose={() => open(undefined)}
        >
          {panel === "rules" ? (
            <Rulebook rules={view.settings.rules} />
          ) : (
            <>
              <SoFar scene={sceneOf(past, 0)} tricks={past.tricks} />
              <Button does={() => open("rules")}>{t("common.rules")}</Button>
            </>
          )}
        </Dialog>
      )}
    </div>
  );
}

function headingOf({ result, answer }: Verdict): string {
  return t("learn.verdict", { result, answer: answer ? moveWords(answer) : "" });
}

/** The scene to draw while a verdict's moves are made, one after another, and after them. */
function usePlayedOut(verdict: Verdict | undefined): Scene | undefined {
  const [shown, show] = useState(0);
  const frames = verdict ? framesAfter(verdict) : [];
  const frame = frames[shown];
  useEffect(() => {
    if (!frame) return undefined;
    for (const { text } of sentencesOf(frame.scene)) announce(text);
    const timer = shown + 1 < frames.length ? setTimeout(() => show(shown + 1), frame.holdMs) : undefined;
    return () => clearTimeout(timer);
  }, [verdict, shown]);
  return frame?.scene;
}

function SoFar({ scene, tricks }: { scene: Scene; tricks: PastTrick[] }) {
  const seating = seatingAt(scene);
  const { view, you } = scene;
  return (
    <>
      <p>{scoreInWords(scene)}</p>
      {view.bids.length > 0 && <Auction scene={scene} />}
      {you?.discards && (
        <p>
          {rich("learn.discards", {
            cards: <Chips cards={you.discards} />,
            passed_to: passedTo(view, you.seat),
          })}
        </p>
      )}
      <ol class="past-tricks stack" aria-label={t("learn.tricks")}>
        {tricks.map(({ plays, winner }) => (
          <li key={plays[0]?.card}>
            <Chips cards={plays.map(({ card }) => card)} />{" "}
            <span class="quiet small">
              {t("learn.led_and_won", {
                leader: nameOf(seating, plays[0]?.seat ?? winner),
                winner: nameOf(seating, winner),
              })}
            </span>
          </li>
        ))}
      </ol>
    </>
  );
}
