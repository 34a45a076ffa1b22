/** The form for a table's settings and house rules, drawn from the server's catalogue. */

import { useState } from "preact/hooks";
import { chosenRules } from "../browser/preferences";
import {
  formValues,
  gameFor,
  openOptions,
  playersIn,
  spellOut,
  type Value,
  type Values,
  withPlayers,
  withPreset,
} from "../logic/settings";
import { Field, Form } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Pending } from "../ui/Page";
import type { Catalogue, Commands, Option, Rules, SettingsView } from "../wire";
import { t } from "../words";
import { useCatalogue } from "./catalogue";
import { HowMany } from "./HowMany";
import { Select } from "./Select";

type Settings = Omit<Commands["table.create"], "key" | "deals" | "seat">;
type Props = {
  current?: SettingsView;
  onSave: (settings: Settings) => Promise<unknown>;
  onClose: () => void;
};

// Most who make a table by hand are inviting friends, so the form opens on a private one.
const NEW_TABLE = { private: true };

const isAboutSeats = ({ name }: Option) => name === "teams";

export function SettingsDialog(props: Props) {
  const catalogue = useCatalogue();
  return (
    <Dialog
      title={props.current ? t("lobby.table_settings") : t("lobby.make_a_table")}
      wide
      onClose={props.onClose}
    >
      {catalogue.data ? <SettingsForm {...props} catalogue={catalogue.data} /> : <Pending of={catalogue} />}
    </Dialog>
  );
}

function SettingsForm({ current, onSave, onClose, catalogue }: Props & { catalogue: Catalogue }) {
  const [touched, setTouched] = useState<Values>(current ? {} : NEW_TABLE);
  const [given, setRules] = useState<Partial<Rules>>(
    current?.rules ?? chosenRules.value ?? catalogue.default,
  );
  const rules: Values = { preset: given.preset ?? null, ...spellOut(catalogue.options, given) };
  const values = formValues(catalogue.settings, touched, current);
  const presets = catalogue.presets.map(({ name, label, description }) => ({
    value: name,
    label,
    description,
  }));
  const options = openOptions(catalogue, given);
  const ruleSelect = (option: Option) => (
    <Select
      key={option.name}
      option={option}
      value={rules[option.name] ?? null}
      onChange={(value) => setRules({ ...rules, [option.name]: value })}
    />
  );
  const choosePreset = (name: Value) => {
    const preset = catalogue.presets.find((each) => each.name === name);
    if (preset) setRules(withPreset(catalogue, given, preset.rules));
  };

  const save = async (typed: (name: string) => string) => {
    await onSave({ ...values, name: typed("name").trim() || undefined, rules });
    if (!current) chosenRules.value = rules;
    onClose();
  };
  return (
    <Form verb={current ? t("common.save") : t("lobby.make_the_table")} does={save}>
      <div>
        <HowMany
          catalogue={catalogue}
          rules={given}
          onChange={(players) => setRules(withPlayers(catalogue, given, players))}
        />
        <p class="quiet small">{gameFor(catalogue, playersIn(given)).description}</p>
      </div>
      <div class="settings-grid">
        {options.filter(isAboutSeats).map(ruleSelect)}
        <Select
          option={{ name: "preset", title: t("common.rules"), choices: presets }}
          value={rules.preset ?? null}
          onChange={choosePreset}
        />
      </div>
      <details>
        <summary>{t("lobby.house_rules")}</summary>
        <div class="settings-grid">{options.filter((each) => !isAboutSeats(each)).map(ruleSelect)}</div>
      </details>
      <div class="settings-grid">
        <Field
          label={t("lobby.table_name")}
          name="name"
          maxLength={40}
          placeholder={t("lobby.named_after_you")}
          defaultValue={current?.name}
        />
        {catalogue.settings.map((each) => (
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
