import { useState } from "preact/hooks";
import { go } from "../../browser/router";
import { BidMark, Chips, Suited } from "../../cards/suits";
import { Invite } from "../../components/Invite";
import { Select } from "../../components/Select";
import { rulesInWords } from "../../logic/narration";
import { points } from "../../logic/notation";
import { askLink, type Question } from "../../logic/question";
import { Button, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Pending } from "../../ui/Page";
import type { Bid, DiscardAdvice, HandAdvice, QuestionDraft } from "../../wire";
import { t } from "../../words";
import { ask, useAdvice, useDraft } from "./asking";
import { CardPicker } from "./CardPicker";
import { Calls } from "./QuestionForm";

const percent = (chance: number) => t("ask.percent", { percent: Math.round(100 * chance) });

export function Answer({ question, onEdit }: { question: Question; onEdit: (question: Question) => void }) {
  const [dialog, setDialog] = useState<"kitty" | "send">();
  const close = () => setDialog(undefined);
  const fetched = useAdvice(question);
  const [advice, draft] = [fetched.data, useDraft(question).data];
  return (
    <>
      {draft && <Chips cards={draft.hand.cards} />}
      {advice?.discard && <Discard discard={advice.discard} kitty={draft?.kitty.cards} />}
      {advice ? <Bidding advice={advice} /> : <Pending of={fetched} />}
      <div class="row wrap even">
        {advice && Boolean(draft?.contracts.length) && (
          <Button class={advice.discard ? undefined : "main"} does={() => setDialog("kitty")}>
            {advice.discard ? t("ask.change_kitty") : t("ask.add_kitty")}
          </Button>
        )}
        <Button does={() => onEdit({ ...question, kitty: "", contract: "" })}>{t("ask.change")}</Button>
        <Button does={() => onEdit({ rules: question.rules })}>{t("ask.another")}</Button>
        {advice && <Button does={() => setDialog("send")}>{t("ask.send")}</Button>}
      </div>
      {advice && draft && <AsRead draft={draft} />}
      {dialog === "kitty" && advice && draft && (
        <Dialog title={t("ask.add_kitty")} onClose={close}>
          <KittyForm {...{ advice, draft }} asked={question} onDone={close} />
        </Dialog>
      )}
      {dialog === "send" && (
        <Dialog title={t("ask.send")} onClose={close}>
          <Invite path={askLink(question)} about={t("ask.send_about")} />
        </Dialog>
      )}
    </>
  );
}

function Bidding({ advice: { bid, reason, choices, assumes } }: { advice: HandAdvice }) {
  const contracts = choices.flatMap(({ bid, makes }) => (makes === null ? [] : [{ bid, makes }]));
  return (
    <>
      <section class="panel stack">
        <h2 class="advised">
          <Suited text={t("ask.verdict", { bid })} />
        </h2>
        <p>
          <Suited text={reason} />
        </p>
      </section>
      {contracts.length > 0 && (
        <section class="stack">
          <h2>{t("ask.chances")}</h2>
          <ol class="ask-lines chances">
            {contracts.map((each) => (
              <li key={each.bid} aria-current={each.bid === bid}>
                <BidMark bid={each.bid} />
                <span class="share" style={{ "--chance": each.makes }} />
                <b>{percent(each.makes)}</b>
              </li>
            ))}
          </ol>
          <p class="quiet">{assumes}</p>
        </section>
      )}
    </>
  );
}

function Discard({ discard, kitty }: { discard: DiscardAdvice; kitty?: DiscardAdvice["cards"] }) {
  const { contract, cards, call, reason, makes } = discard;
  return (
    <>
      {kitty && (
        <p class="row wrap">
          {t("ask.kitty")} <Chips cards={kitty} />
        </p>
      )}
      <section class="panel stack">
        <h2 class="advised">
          <Suited text={t("ask.discard_in", { bid: contract })} />
        </h2>
        <Chips cards={cards} />
        {call && (
          <p class="row wrap">
            {t("table.your_call")} <Chips cards={[call]} />
          </p>
        )}
        <p>
          <Suited text={reason} />
        </p>
        {makes !== null && <p>{t("ask.then_makes", { chance: percent(makes) })}</p>}
      </section>
    </>
  );
}

/** The rest of the question, for whoever came by its link. */
function AsRead({ draft }: { draft: QuestionDraft }) {
  return (
    <section class="stack">
      {draft.piles.wanted > 0 && (
        <>
          <h2>{t("ask.piles")}</h2>
          <Chips cards={draft.piles.cards} />
          <h2>{t("ask.their_piles")}</h2>
          <Chips cards={draft.their_piles.cards} />
        </>
      )}
      <h2>{t("ask.bids")}</h2>
      <Calls draft={draft} />
      <h2>{t("ask.score")}</h2>
      <ol class="ask-lines">
        {draft.sides.map((label, side) => (
          <li key={side}>
            <span>{label}</span> <b>{points(draft.scores[side] ?? 0)}</b>
          </li>
        ))}
      </ol>
      <p>{rulesInWords(draft.house_rules)}</p>
    </section>
  );
}

type KittyProps = { asked: Question; advice: HandAdvice; draft: QuestionDraft; onDone: () => void };

function KittyForm({ asked, advice, draft: first, onDone }: KittyProps) {
  const likeliest = [...advice.choices].sort((one, other) => (other.makes ?? 0) - (one.makes ?? 0));
  const wishes = [
    advice.discard?.contract,
    advice.bid,
    ...likeliest.map(({ bid }) => bid),
    ...first.contracts,
  ];
  const contract = wishes.find((bid) => first.contracts.includes(bid as Bid));
  const [question, setQuestion] = useState<Question>({ ...asked, contract });
  const draft = useDraft(question).data ?? first;
  const choices = first.contracts.map((value) => ({
    value,
    label: t("form.short", { value }),
    description: "",
  }));
  const submit = async () => {
    await ask(question);
    go(askLink(question));
    onDone();
  };
  return (
    <Form verb={t("ask.ask_discard")} does={submit}>
      <Select
        option={{ name: "contract", title: t("ask.contract"), choices }}
        value={question.contract ?? null}
        onChange={(value) => setQuestion({ ...question, contract: `${value}` })}
      />
      <CardPicker {...{ question, draft }} field="kitty" title={t("ask.kitty")} onChange={setQuestion} />
    </Form>
  );
}
