/** The form for a table's settings and house rules, drawn from the server's catalogue. */

import { useState } from "preact/hooks";
import { chosenRules } from "../browser/preferences";
import { draftOf, rulesOf } from "../logic/houseRules";
import { formValues, gameFor, playersIn, settingsFor, type Value, type Values } from "../logic/settings";
import { Field, Form } from "../ui/controls";
import type { Catalogue, Commands, SettingsView } from "../wire";
import { t } from "../words";
import { CallLinkField } from "./CallLink";
import { HouseRules } from "./HouseRules";
import { HowMany } from "./HowMany";
import { Select } from "./Select";

type Settings = Omit<Commands["table.create"], "key" | "deals" | "seat">;
export type SettingsProps = {
  current?: SettingsView;
  callLink?: string;
  /** A group's tables are private and unrated, and its name and call link have forms of their own. */
  ofGroup?: boolean;
  onSave: (settings: Settings) => Promise<unknown>;
  onClose: () => void;
};

// Most who make a table by hand are inviting friends, so the form opens on a private one.
const NEW_TABLE = { private: true };
const NOT_FOR_GROUPS = ["private", "rated"];

export function SettingsForm({
  current,
  callLink = "",
  ofGroup,
  onSave,
  onClose,
  catalogue,
}: SettingsProps & { catalogue: Catalogue }) {
  const [touched, setTouched] = useState<Values>(current ? {} : NEW_TABLE);
  const [draft, setDraft] = useState(() =>
    draftOf(catalogue, current?.rules ?? chosenRules.value ?? catalogue.default),
  );
  const rules = rulesOf(catalogue, draft);
  const settings = catalogue.settings.filter(({ name }) => !(ofGroup && NOT_FOR_GROUPS.includes(name)));
  const values = formValues(settings, touched, current);
  const touch = (name: string, value: Value) => {
    const { turn_seconds: _, ...butTheClock } = touched;
    setTouched({ ...(name === "slow" ? butTheClock : touched), [name]: value });
  };

  const save = async (typed: (name: string) => string) => {
    // A host who is not seated is not told the link, and must not clear it by saving.
    const call_link = typed("call_link") === callLink ? undefined : typed("call_link");
    await onSave({ ...values, name: typed("name").trim() || undefined, rules, call_link });
    if (!current) chosenRules.value = rules;
    onClose();
  };
  return (
    <Form verb={current ? t("common.save") : t("lobby.make_the_table")} does={save}>
      <div>
        <HowMany {...{ catalogue, rules }} onChange={(players) => setDraft({ ...draft, players })} />
        <p class="quiet small">{gameFor(catalogue, playersIn(rules)).description}</p>
      </div>
      <HouseRules {...{ catalogue, draft }} onChange={setDraft} />
      <div class="settings-grid">
        {!ofGroup && (
          <Field
            label={t("lobby.table_name")}
            name="name"
            maxLength={40}
            placeholder={t("lobby.named_after_you")}
            defaultValue={current?.name}
          />
        )}
        {settingsFor(settings, Boolean(values.slow)).map((each) => (
          <Select
            key={each.name}
            option={each}
            value={values[each.name] ?? null}
            onChange={(value) => touch(each.name, value)}
          />
        ))}
        {!ofGroup && <CallLinkField link={callLink} />}
      </div>
    </Form>
  );
}
