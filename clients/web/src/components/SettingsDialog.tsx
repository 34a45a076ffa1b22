/** A table's settings and house rules. The rules, and the words for them, come from the server. */

import { useState } from "preact/hooks";
import { chosenRules } from "../browser/preferences";
import { capital } from "../logic/notation";
import { Field, Form } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { useFetched } from "../ui/hooks";
import { Pending } from "../ui/Page";
import type { Catalogue, Choice, Commands, Option, Rules, SettingsView } from "../wire";

type Settings = Omit<Commands["table.create"], "key" | "deals">;
type Values = Record<string, Choice["value"]>;
type Props = {
  current?: SettingsView;
  onSave: (settings: Settings) => Promise<unknown>;
  onClose: () => void;
};

const option = (name: string, title: string, ...choices: [Choice["value"], string, string?][]): Option => ({
  name,
  title,
  choices: choices.map(([value, label, description = ""]) => ({ value, label, description })),
});
const clocks = [15, 30, 45, 90, 300].map((seconds): [number, string, string] => [
  seconds,
  `${seconds} seconds a move`,
  "When the clock runs out, a bot makes that move.",
]);
const SETTINGS = [
  option("private", "Who can find it", [true, "only those with the link"], [false, "anyone, in the lobby"]),
  option(
    "rated",
    "Rated",
    [false, "no"],
    [true, "yes", "For four people with accounts. No hints or take-backs."],
  ),
  option("turn_seconds", "Clock", [0, "no clock"], ...clocks),
  option(
    "pace",
    "Pace",
    ["normal", "normal"],
    ["relaxed", "relaxed", "Bots are slower, and each hand's score stays up until everyone goes on."],
    ["instant", "no pauses"],
  ),
  option("hints", "Hints", ["auto", "only when no people oppose each other"], [true, "on"], [false, "off"]),
  option("take_backs", "Take-backs", [true, "if the other team agrees"], [false, "off"]),
  option("spectators", "Spectators", [true, "welcome"], [false, "barred"]),
];
const PRIVATE = { private: true, turn_seconds: 0, take_backs: true };
const PUBLIC = { private: false, turn_seconds: 45, take_backs: false };
const NEW_TABLE = { ...PRIVATE, rated: false, pace: "normal", hints: "auto", spectators: true };

export function SettingsDialog(props: Props) {
  const catalogue = useFetched<Catalogue>("/api/rules");
  return (
    <Dialog title={props.current ? "Table settings" : "Make a table"} onClose={props.onClose}>
      {catalogue.data ? <SettingsForm {...props} catalogue={catalogue.data} /> : <Pending of={catalogue} />}
    </Dialog>
  );
}

function SettingsForm({ current, onSave, onClose, catalogue }: Props & { catalogue: Catalogue }) {
  const [touched, setTouched] = useState<Values>({});
  const [rules, setRules] = useState<Rules>({
    ...catalogue.default,
    ...(current?.rules ?? chosenRules.value),
  });
  const usual = current ? valuesOf(current) : { ...NEW_TABLE, ...(touched.private === false && PUBLIC) };
  const chosen: Values = { ...usual, ...touched };
  const values: Values = chosen.rated ? { ...chosen, hints: false, take_backs: false } : chosen;
  const presets = catalogue.presets.map(({ name, description }): [string, string, string] => [
    name,
    name,
    description,
  ]);

  const save = async (typed: (name: string) => string) => {
    await onSave({ ...values, name: typed("name").trim() || undefined, rules });
    chosenRules.value = rules;
    onClose();
  };
  return (
    <Form verb={current ? "Save" : "Make the table"} does={save}>
      <Field
        label="Table's name"
        name="name"
        maxLength={40}
        placeholder="Named after you"
        defaultValue={current?.name}
      />
      <Select
        option={option("preset", "Rules", ...presets)}
        value={rules.preset}
        onChange={(name) =>
          setRules(catalogue.presets.find((preset) => preset.name === name)?.rules ?? rules)
        }
      />
      <details>
        <summary>House rules</summary>
        <div class="stack">
          {catalogue.options.map((each) => (
            <Select
              key={each.name}
              option={each}
              value={rules[each.name as keyof Rules]}
              onChange={(value) => setRules({ ...rules, [each.name]: value })}
            />
          ))}
        </div>
      </details>
      <div class="settings-grid">
        {SETTINGS.map((each) => (
          <Select
            key={each.name}
            option={each}
            value={values[each.name] ?? null}
            onChange={(value) => setTouched({ ...touched, [each.name]: value })}
          />
        ))}
      </div>
    </Form>
  );
}

function valuesOf(settings: SettingsView): Values {
  const values = Object.fromEntries(SETTINGS.map(({ name }) => [name, settings[name as "pace"]]));
  return { ...values, hints: settings.hints_auto ? "auto" : settings.hints };
}

type SelectProps = { option: Option; value: Choice["value"]; onChange: (value: Choice["value"]) => void };

function Select({ option, value, onChange }: SelectProps) {
  const chosen = option.choices.find((choice) => choice.value === value);
  // Another client may have chosen a number that is not on our list.
  const choices = chosen
    ? option.choices
    : [...option.choices, { value, label: `${value}`, description: "" }];
  return (
    <div>
      <label class="field">
        <span>{option.title}</span>
        <select
          name={option.name}
          value={JSON.stringify(value)}
          onChange={(event) => onChange(JSON.parse(event.currentTarget.value))}
        >
          {choices.map((choice) => (
            <option key={choice.label} value={JSON.stringify(choice.value)}>
              {capital(choice.label)}
            </option>
          ))}
        </select>
      </label>
      {chosen?.description && <p class="quiet small">{chosen.description}</p>}
    </div>
  );
}
