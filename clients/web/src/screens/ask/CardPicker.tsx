import { tell } from "../../browser/notices";
import { Chip } from "../../cards/suits";
import { suitOf } from "../../logic/notation";
import { type CardField, cardsIn, type Question } from "../../logic/question";
import { Field } from "../../ui/controls";
import type { Card, QuestionDraft } from "../../wire";
import { t } from "../../words";

const FIELDS: CardField[] = ["hand", "piles", "their_piles", "kitty"];
const SUITS = [undefined, "S", "H", "C", "D"];

type Props = {
  title: string;
  field: CardField;
  question: Question;
  draft: QuestionDraft;
  onChange: (question: Question) => void;
};

/** The whole pack to tap, in alternate colours, and the same cards as text. */
export function CardPicker({ title, field, question, draft, onChange }: Props) {
  const { wanted } = draft[field];
  const chosen = cardsIn(question, field, draft);
  const elsewhere = FIELDS.flatMap((other) =>
    other !== field && draft[other].wanted ? cardsIn(question, other, draft) : [],
  );
  const write = (text: string) => onChange({ ...question, [field]: text });
  const touch = (card: Card) => {
    if (chosen.includes(card)) write(chosen.filter((each) => each !== card).join(" "));
    else if (chosen.length >= wanted) tell(t("ask.full", { wanted }));
    else write(draft.pack.filter((each) => each === card || chosen.includes(each)).join(" "));
  };
  return (
    <fieldset class="card-picker">
      <legend>
        <h2>{title}</h2>
        <span aria-live="polite">{t("ask.picked", { count: chosen.length, wanted })}</span>
      </legend>
      {SUITS.map((suit) => (
        <div key={suit ?? ""} class="suit">
          {draft.pack
            .filter((card) => suitOf(card) === suit)
            .map((card) => (
              <button
                type="button"
                key={card}
                class={suit ? undefined : "joker"}
                aria-pressed={chosen.includes(card)}
                disabled={elsewhere.includes(card) && !chosen.includes(card)}
                onClick={() => touch(card)}
              >
                <Chip card={card} />
              </button>
            ))}
        </div>
      ))}
      <Typed
        label={t("ask.type_cards")}
        example={t("ask.cards_example")}
        text={question[field]}
        write={write}
      />
    </fieldset>
  );
}

type TypedProps = { label: string; example: string; text?: string; write: (text: string) => void };

export function Typed({ label, example, text, write }: TypedProps) {
  return (
    <Field
      label={label}
      placeholder={example}
      value={text ?? ""}
      maxLength={500}
      autocomplete="off"
      autocapitalize="off"
      autocorrect="off"
      spellcheck={false}
      onInput={(event) => write(event.currentTarget.value)}
    />
  );
}
