/** The form that makes a tournament. With `after`, it is a further night of that one's series. */

import { useState } from "preact/hooks";
import { chosenRules } from "../../browser/preferences";
import { randomHex } from "../../browser/random";
import { go } from "../../browser/router";
import { useCatalogue } from "../../components/catalogue";
import { HouseRules } from "../../components/HouseRules";
import { Select } from "../../components/Select";
import { draftOf, rulesOf } from "../../logic/houseRules";
import { spellOut, USUAL_PLAYERS, type Value, type Values } from "../../logic/settings";
import { giveName, isNamed } from "../../net/identity";
import { send } from "../../net/socket";
import { Field, Form } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import { Pending } from "../../ui/Page";
import type { Catalogue, Formats, Option, Tournament } from "../../wire";
import { t } from "../../words";
import {
  changeableFrom,
  FurtherFields,
  fieldLabel,
  MinutesField,
  NameField,
  NumberField,
  RoundsField,
  Tick,
  type Typed,
} from "./fields";

// About an hour and a half, for those who have the link.
const USUAL = {
  rounds: 4,
  hands: 4,
  minutes: 20,
  break_seconds: 0,
  byes: false,
  accounts_only: false,
  best: 6,
  private: true,
  turn_seconds: 60,
  pace: "normal",
};
const TABLE_SETTINGS = ["turn_seconds", "pace"];
// The night has its own fields for hands and a target, so its rules are chosen as for a game with both.
const SET_BY_THE_TOURNAMENT = { players: USUAL_PLAYERS, hands: USUAL.hands, target: 500 };

const suits = (option: Option | undefined, format: string) =>
  !option?.unless?.some((values) => values.format?.includes(format));

export function NewNight({ after }: { after?: Tournament }) {
  const [catalogue, formats] = [useCatalogue(), useFetched<Formats>("/api/tournament-formats")];
  if (!catalogue.data || !formats.data) return <Pending of={catalogue.data ? formats : catalogue} />;
  return <NightForm catalogue={catalogue.data} offered={formats.data} after={after} />;
}

type Props = { catalogue: Catalogue; offered: Formats; after?: Tournament };

function NightForm({ catalogue, offered, after }: Props) {
  const start = { ...USUAL, ...after?.settings, rounds: after?.rounds || USUAL.rounds };
  const [wanted, setWanted] = useState<Values>({
    format: after?.format ?? "progressive",
    ...spellOut(offered.settings, { ...after?.settings, scoring: after?.settings.ranked_by }),
  });
  const want = (name: string) => (value: Value) => setWanted({ ...wanted, [name]: value });
  const isReal = wanted.cards === "real";
  const [cards, ...others] = offered.settings;
  const formats = offered.formats.filter(({ name }) => !isReal || suits(cards, name));
  const format = formats.find(({ name }) => name === wanted.format)?.name ?? "progressive";
  const ofFormat = others.filter((option) => suits(option, format));
  const [draft, setDraft] = useState(() =>
    draftOf(catalogue, after?.settings.rules ?? chosenRules.value ?? catalogue.default),
  );
  const [chosen, setChosen] = useState<Values>({
    turn_seconds: start.turn_seconds,
    pace: start.pace,
    level: after?.settings.level ?? catalogue.levels.find((level) => level.default)?.name ?? null,
  });
  const levels: Option = {
    name: "level",
    title: fieldLabel("level"),
    choices: catalogue.levels.map(({ name, label, description }) => ({ value: name, label, description })),
  };
  const settings = isReal
    ? []
    : [levels, ...catalogue.settings.filter(({ name }) => TABLE_SETTINGS.includes(name))];
  const target = after?.settings.rules.target;

  const make = async (typed: Typed) => {
    if (!isNamed.value) await giveName(typed("name"));
    const { tournament } = await send("tournament.create", {
      ...changeableFrom(typed),
      ...(!isReal && chosen),
      ...Object.fromEntries(ofFormat.map(({ name }) => [name, wanted[name]])),
      cards: isReal ? "real" : "online",
      format,
      rules: rulesOf(catalogue, { ...draft, ...SET_BY_THE_TOURNAMENT }),
      hands: Number(typed("hands")),
      target: Number(typed("target")) || undefined,
      private: !typed("public"),
      after: after?.id,
      key: randomHex(),
    });
    go(`/n/${tournament}`);
  };
  return (
    <Form verb={t("director.make")} does={make}>
      {!isNamed.value && (
        <Field label={t("account.your_name")} name="name" required maxLength={40} autocomplete="nickname" />
      )}
      {cards && <Radios option={cards} value={wanted.cards} onChange={want("cards")} />}
      <Radios
        option={{
          name: "format",
          title: fieldLabel("format"),
          choices: formats.map(({ name, label, description }) => ({ value: name, label, description })),
        }}
        value={format}
        onChange={want("format")}
      />
      {ofFormat.map((option) => (
        <Select
          key={option.name}
          option={option}
          value={wanted[option.name] ?? null}
          onChange={want(option.name)}
        />
      ))}
      <div class="numbers">
        <RoundsField rounds={start.rounds} />
        <NumberField name="hands" value={start.hands} min={1} max={50} />
        <MinutesField {...start} />
      </div>
      {format === "round_robin" && <p class="small">{t("members.robin_rounds")}</p>}
      <details>
        <summary>{t("director.more_settings")}</summary>
        <div class="stack">
          <NameField name={after?.settings.name} />
          <HouseRules {...{ catalogue, draft }} fixed={SET_BY_THE_TOURNAMENT} onChange={setDraft} />
          {format !== "duplicate" && (
            <NumberField name="target" value={target === "none" ? 0 : target} min={0} max={10_000} optional />
          )}
          {settings.map((option) => (
            <Select
              key={option.name}
              option={option}
              value={chosen[option.name] ?? null}
              onChange={(value) => setChosen({ ...chosen, [option.name]: value })}
            />
          ))}
          <p class="quiet small">{t(isReal ? "members.about_best" : "director.about_break")}</p>
          <FurtherFields {...start} cards={isReal ? "real" : "online"} />
          {!isReal && <Tick name="public" value={!start.private} />}
        </div>
      </details>
    </Form>
  );
}

function Radios({
  option,
  value,
  onChange,
}: {
  option: Option;
  value?: Value;
  onChange: (value: Value) => void;
}) {
  return (
    <fieldset class="presets">
      <legend>
        <b>{option.title}</b>
      </legend>
      {option.choices.map((choice) => (
        <label key={choice.value} class={choice.value === value ? "chosen" : undefined}>
          <input
            type="radio"
            name={option.name}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
          />
          <span>
            <b>{choice.label}</b>
            <br />
            <span class="small">{choice.description}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
