/** "What should I have bid?" Its address carries the question, so an answer can be sent or come back to. */

import { useEffect, useState } from "preact/hooks";
import { chosenRules, largePrint } from "../../browser/preferences";
import { cameFrom, go, query } from "../../browser/router";
import { askLink, type Question, readQuestion, rulesAsText } from "../../logic/question";
import { routeOf } from "../../logic/routes";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import { t } from "../../words";
import { Answer } from "./Answer";
import { QuestionForm } from "./QuestionForm";
import "./ask.css";

export function AskPage() {
  const { question: linked, isAsked } = readQuestion(query.value);
  // It outlasts the answer, so that Back finds the form as it was left.
  const [question, setQuestion] = useState<Question>(() => ({
    ...linked,
    rules: linked.rules ?? (linked.hand ? undefined : rulesAsText(chosenRules.value ?? {})),
  }));
  const [origin] = useState(cameFrom);
  // Each answer is a new screen, though a dialog that closes on it would give the focus back.
  useEffect(() => {
    document.querySelector("main")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [query.value]);
  const edit = (next: Question) => {
    setQuestion(next);
    go(askLink(next, { edit: true }));
  };
  return (
    <Page title={t("ask.title")} narrow>
      <div class={largePrint.value ? "ask stack large" : "ask stack"}>
        <h1>{t("ask.title")}</h1>
        {isAsked ? (
          <Answer question={linked} onEdit={edit} />
        ) : (
          <QuestionForm question={question} onChange={setQuestion} />
        )}
        {routeOf(origin).screen === "pad" && (
          <Link class="button" href={origin}>
            {t("ask.to_pad")}
          </Link>
        )}
      </div>
    </Page>
  );
}
