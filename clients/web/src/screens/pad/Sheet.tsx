/** The paper: a line for each hand, under the scoreboard's columns. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Suited } from "../../cards/suits";
import { points, signed } from "../../logic/notation";
import { entryInWords, namesOf } from "../../logic/padEntry";
import { type Waiting, waitingBelow } from "../../logic/pads";
import { Button } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import type { Pad, PadLine, Rules } from "../../wire";
import { listed, t } from "../../words";
import { sendNow } from "./sendNow";

type Props = { pad: Pad; waiting: Waiting[]; onOpen: (hand: number) => void };

export function Sheet({ pad, waiting, onOpen }: Props) {
  const below = waitingBelow(pad, waiting);
  const lines = pad.sheet.length + below.length;
  const box = useLastLineInView(`${pad.game} ${pad.sheet.length} ${lines}`);
  const isCorrected = (hand: number) =>
    waiting.some((each) => each.correct && each.game === pad.game && each.hand === hand);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="pad-sheet paper" aria-label={t("common.score_sheet")} tabIndex={0} ref={box}>
      <ol>
        {pad.sheet.map((line, index) => (
          <Line key={index} hand={index + 1} text={line.headline} onOpen={onOpen}>
            <Figures {...{ pad, line }} explains={index === lines - 1} />
            {isCorrected(index + 1) && <Note waits>{t("pad.waits", { correction: true })}</Note>}
          </Line>
        ))}
        {pad.uncounted.map(({ headline }, index) => (
          <Line key={`after ${index}`} hand={pad.sheet.length + index + 1} text={headline}>
            <Note>{t("pad.uncounted")}</Note>
          </Line>
        ))}
        {below.map((each) => (
          <Line key={each.key} hand={each.hand} text={entryInWords(pad, each)} onOpen={onOpen}>
            <Note waits>{t("pad.waits", { correction: false })}</Note>
          </Line>
        ))}
      </ol>
      {lines === 0 ? <Blank pad={pad} /> : below.length === 0 && <Needs pad={pad} />}
      {lines > 0 && pad.rules.hands && !pad.over && <Note>{goalOf(pad.rules)}</Note>}
      {pad.night && !pad.over && <Note>{pad.night.note}</Note>}
    </section>
  );
}

/** As much as fits of what follows the last line is shown too. The sheet's height changes with each question. */
function useLastLineInView(lines: string) {
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const sheet = box.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      sheet.scrollTop = sheet.querySelector<HTMLElement>("ol > :last-child")?.offsetTop ?? 0;
    });
    observer.observe(sheet);
    return () => observer.disconnect();
  }, [lines]);
  return box;
}

type LineProps = { hand: number; text: string; onOpen?: Props["onOpen"]; children: ComponentChildren };

export function Line({ hand, text, onOpen, children }: LineProps) {
  const content = (
    <>
      <span class="caption">
        <span class="number">{hand}</span>{" "}
        <span class="grow">
          <Suited text={text} />
        </span>
        {onOpen && <Icon name="pencil" />}
      </span>
      {children}
    </>
  );
  return (
    <li>
      {onOpen ? (
        <button type="button" class="pad-line" aria-haspopup="dialog" onClick={() => onOpen(hand)}>
          {content}
        </button>
      ) : (
        <div class="pad-line">{content}</div>
      )}
    </li>
  );
}

export const inkOfGain = (gained: number) => `gained ${gained < 0 ? "loss" : gained ? "gain" : "nothing"}`;

export function Figures({ pad, line, explains }: { pad: Pad; line: PadLine; explains?: boolean }) {
  return (
    <span class="by-side">
      {line.points.map((gained, side) => (
        <span key={side}>
          <span class="unseen">{listed(namesOf(pad, [side]))}</span>{" "}
          <span class={inkOfGain(gained)}>{signed(gained)}</span>{" "}
          <b class="so-far">{points(line.scores[side] ?? 0)}</b>{" "}
          {explains && (
            <span class="why">
              <Suited text={line.why[side] ?? ""} />
            </span>
          )}
        </span>
      ))}
    </span>
  );
}

function Note({ waits, children }: { waits?: boolean; children: string }) {
  return (
    <span class={waits ? "line-note waits" : "line-note"}>
      {waits && <Icon name="clock" />} {children}
    </span>
  );
}

function Needs({ pad }: { pad: Pad }) {
  if (!pad.needs.length) return null;
  return (
    <dl class="needs by-side">
      {pad.needs.map((text, side) => (
        <div key={side}>
          <dt class={pad.sides.length > 2 ? `team-${side}` : "unseen"}>{listed(namesOf(pad, [side]))}</dt>{" "}
          <dd>
            <Suited text={text} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

const goalOf = ({ target, hands }: Rules) =>
  t("pad.goal", { target: target === "none" ? undefined : target, hands: hands ?? undefined });

function Blank({ pad: { id: pad, game, closed, rules, changes, night } }: { pad: Pad }) {
  return (
    <div class="blank stack">
      <p>{goalOf(rules)}</p>
      {!night && <p>{t("lobby.play_now_rules", { ...rules, changed: changes.length > 0 })}</p>}
      {game === 1 && <p class="quiet">{t("pad.how")}</p>}
      {game > 1 && !closed && (
        <Button class="flat" does={() => sendNow("pad.back", { pad, game })}>
          {t("pad.back_to", { game: game - 1 })}
        </Button>
      )}
    </div>
  );
}
