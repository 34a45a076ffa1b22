import { useState } from "preact/hooks";
import { go } from "../../browser/router";
import { BidMark } from "../../cards/suits";
import { BidCell } from "../../components/BidCell";
import { useCatalogue } from "../../components/catalogue";
import { HouseRules } from "../../components/HouseRules";
import { HowMany } from "../../components/HowMany";
import { draftOf as rulesDraftOf, rulesOf } from "../../logic/houseRules";
import { rulesInWords } from "../../logic/narration";
import { bidGrid } from "../../logic/notation";
import { askLink, type Question, rulesAsText } from "../../logic/question";
import type { Values } from "../../logic/settings";
import { Button, Field, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Pending } from "../../ui/Page";
import type { Bid, Catalogue, QuestionDraft } from "../../wire";
import { t } from "../../words";
import { ask, draftOf, useDraft } from "./asking";
import { CardPicker, Typed } from "./CardPicker";

type Props = { question: Question; onChange: (question: Question) => void };
type Part = Props & { draft: QuestionDraft };

export function QuestionForm({ question, onChange }: Props) {
  const catalogue = useCatalogue();
  const fetched = useDraft(question);
  const draft = fetched.data;
  if (!draft)
    return (
      <>
        <Pending of={fetched} />
        {fetched.error && !fetched.retry && <Button does={() => onChange({})}>{t("ask.another")}</Button>}
      </>
    );
  const part = { question, onChange, draft };
  const submit = async () => {
    const read = await draftOf(question);
    const asked: Question = {
      hand: question.hand,
      ...(read.piles.wanted > 0 && { piles: question.piles, their_piles: question.their_piles }),
      bids: question.bids,
      scores: read.scores.some(Boolean) ? read.sides.map((_, side) => read.scores[side] ?? 0).join(",") : "",
      played: read.rules.hands ? question.played : "",
      rules: read.rules_text,
    };
    await ask(asked);
    go(askLink(asked));
  };
  return (
    <Form verb={t("ask.ask")} does={submit}>
      <details class="ask-rules">
        <summary>
          {rulesInWords(draft.house_rules)} <u>{t("ask.change_rules")}</u>
        </summary>
        {catalogue.data ? <RulesChoice {...part} catalogue={catalogue.data} /> : <Pending of={catalogue} />}
      </details>
      <CardPicker {...part} field="hand" title={t("ask.your_cards")} />
      {draft.piles.wanted > 0 && (
        <>
          <CardPicker {...part} field="piles" title={t("ask.piles")} />
          <CardPicker {...part} field="their_piles" title={t("ask.their_piles")} />
        </>
      )}
      <Bids {...part} isStale={fetched.isStale} />
      <Scores {...part} />
    </Form>
  );
}

function RulesChoice({ question, onChange, draft, catalogue }: Part & { catalogue: Catalogue }) {
  const [values, setValues] = useState(() => rulesDraftOf(catalogue, draft.rules));
  const choose = (next: Values) => {
    setValues(next);
    onChange({ ...question, rules: rulesAsText(rulesOf(catalogue, next)) });
  };
  return (
    <div class="stack">
      <HowMany
        catalogue={catalogue}
        rules={rulesOf(catalogue, values)}
        onChange={(players) => choose({ ...values, players })}
      />
      <HouseRules catalogue={catalogue} draft={values} onChange={choose} />
    </div>
  );
}

/** Each call, beside where its maker sits if the asker speaks next. */
export function Calls({ draft: { bids } }: { draft: QuestionDraft }) {
  if (!bids.length) return <p>{t("ask.you_speak_first")}</p>;
  return (
    <ol class="ask-lines">
      {bids.map(({ who, bid }, index) => (
        <li key={index}>
          <span>{who}</span> <BidMark bid={bid} />
        </li>
      ))}
    </ol>
  );
}

function Bids({ question, onChange, draft, isStale }: Part & { isStale: boolean }) {
  const [isAdding, setAdding] = useState(false);
  const calls = draft.bids.map(({ bid }) => bid);
  const { columns, numbered, others } = bidGrid(draft.legal);
  const write = (bids: string) => onChange({ ...question, bids });
  const add = (bid: Bid) => {
    setAdding(false);
    write([...calls, bid].join(" "));
  };
  return (
    <section class="stack">
      <h2>{t("ask.bids")}</h2>
      <Calls draft={draft} />
      <div class="row wrap even">
        {draft.legal.length > 0 && <Button does={() => setAdding(true)}>{t("ask.add_bid")}</Button>}
        {calls.length > 0 && (
          <Button does={() => write(calls.slice(0, -1).join(" "))}>{t("ask.remove_bid")}</Button>
        )}
      </div>
      <Typed label={t("ask.type_bids")} example={t("ask.bids_example")} text={question.bids} write={write} />
      {isAdding && (
        <Dialog title={t("ask.next_call", { count: calls.length })} onClose={() => setAdding(false)}>
          <div class="bids paper" style={{ "--columns": columns, "--abreast": others.length }}>
            {[...numbered, ...others].map((bid) => (
              <button
                type="button"
                key={bid}
                class={others.includes(bid) ? "wide" : undefined}
                disabled={isStale || !draft.legal.includes(bid)}
                onClick={() => add(bid)}
              >
                <BidCell bid={bid} />
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </section>
  );
}

function Scores({ question, onChange, draft }: Part) {
  const [typed, setTyped] = useState(() => draft.scores.map(String));
  const write = (side: number, text: string) => {
    const scores = draft.sides.map((_, each) => (each === side ? text : (typed[each] ?? "")));
    setTyped(scores);
    onChange({ ...question, scores: scores.map((score) => Math.round(Number(score))).join(",") });
  };
  return (
    <section class="stack">
      <h2>{t("ask.score")}</h2>
      <div class="ask-scores">
        {draft.sides.map((label, side) => (
          <Field
            key={side}
            label={label}
            type="number"
            min={-99_999}
            max={99_999}
            placeholder="0"
            value={typed[side] ?? ""}
            onInput={(event) => write(side, event.currentTarget.value)}
          />
        ))}
        {draft.rules.hands && (
          <Field
            label={t("ask.played")}
            type="number"
            min={0}
            max={draft.rules.hands - 1}
            placeholder="0"
            value={question.played ?? ""}
            onInput={(event) => onChange({ ...question, played: event.currentTarget.value })}
          />
        )}
      </div>
    </section>
  );
}
