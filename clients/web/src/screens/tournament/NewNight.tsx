/** The form that makes a tournament. With `after`, it is a further night of that one's series. */

import { useState } from "preact/hooks";
import { chosenRules } from "../../browser/preferences";
import { randomHex } from "../../browser/random";
import { go } from "../../browser/router";
import { useCatalogue } from "../../components/catalogue";
import { HouseRules } from "../../components/HouseRules";
import { Select } from "../../components/Select";
import { draftOf, rulesOf } from "../../logic/houseRules";
import { USUAL_PLAYERS, type Values } from "../../logic/settings";
import { giveName, isNamed } from "../../net/identity";
import { send } from "../../net/socket";
import { Field, Form } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import { Pending } from "../../ui/Page";
import type { Catalogue, FormatChoice, Formats, Option, Tournament } from "../../wire";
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

export function NewNight({ after }: { after?: Tournament }) {
  const [catalogue, formats] = [useCatalogue(), useFetched<Formats>("/api/tournament-formats")];
  if (!catalogue.data || !formats.data) return <Pending of={catalogue.data ? formats : catalogue} />;
  return <NightForm catalogue={catalogue.data} formats={formats.data.formats} after={after} />;
}

type Props = { catalogue: Catalogue; formats: FormatChoice[]; after?: Tournament };

function NightForm({ catalogue, formats, after }: Props) {
  const start = { ...USUAL, ...after?.settings, rounds: after?.rounds || USUAL.rounds };
  const [format, setFormat] = useState(after?.format ?? "progressive");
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
  const settings = [levels, ...catalogue.settings.filter(({ name }) => TABLE_SETTINGS.includes(name))];
  const target = after?.settings.rules.target;

  const make = async (typed: Typed) => {
    if (!isNamed.value) await giveName(typed("name"));
    const { tournament } = await send("tournament.create", {
      ...changeableFrom(typed),
      ...chosen,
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
      <fieldset class="presets" aria-label={fieldLabel("format")}>
        {formats.map(({ name, label, description }) => (
          <label key={name} class={name === format ? "chosen" : undefined}>
            <input type="radio" name="format" checked={name === format} onChange={() => setFormat(name)} />
            <span>
              <b>{label}</b>
              <br />
              <span class="small">{description}</span>
            </span>
          </label>
        ))}
      </fieldset>
      <div class="numbers">
        <RoundsField rounds={start.rounds} />
        <NumberField name="hands" value={start.hands} min={1} max={50} />
        <MinutesField {...start} />
      </div>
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
          <p class="quiet small">{t("director.about_break")}</p>
          <FurtherFields {...start} />
          <Tick name="public" value={!start.private} />
        </div>
      </details>
    </Form>
  );
}
