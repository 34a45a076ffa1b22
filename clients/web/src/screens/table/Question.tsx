/** What someone asks of the table: an offer, or a seat. It is far from the cards, and never takes the focus. */

import { useEffect } from "preact/hooks";
import { chime } from "../../browser/chime";
import { announce } from "../../browser/notices";
import type { OpenPrompt } from "../../logic/actions";
import type { Scene } from "../../logic/pacing";
import { listed, t } from "../../words";
import { ActionButton } from "./ActionButton";
import { Arming } from "./Arming";
import { Clock } from "./Clock";

/** What tells one question for this viewer from the next, as its answers name the offer or the asker. */
export const answerAwaited = (question?: OpenPrompt) =>
  Boolean(question?.yours) && JSON.stringify(question?.answers);

export function Question({ question, scene }: { question: OpenPrompt; scene: Scene }) {
  const { text, until, answers } = question;
  const awaited = answerAwaited(question);
  useEffect(() => {
    if (!awaited) return;
    const labels = answers.map(({ label = "" }) => label);
    announce(t("table.choose_above", { answers: listed(labels, "list.either") }));
    chime();
  }, [awaited]);
  return (
    <section class="question" aria-label={t("table.question")}>
      <p class="grow">{text}</p>
      <Clock until={until} scene={scene} />
      {awaited && (
        <Arming key={awaited}>
          {answers.map((action) => (
            <ActionButton key={action.label} action={action} />
          ))}
        </Arming>
      )}
    </section>
  );
}
