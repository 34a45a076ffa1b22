/** The values of a table's settings and house rules. Their choices, defaults and words are the server's. */

import type { Choice, Option, Rules, SettingsView, View } from "../wire";
import { capital } from "./notation";

export type Value = Choice["value"];
export type Values = Record<string, Value>;

/** A value for every option. One that is missing has its first choice. */
export function spellOut(options: Option[], given: object): Values {
  const values = given as Partial<Values>;
  return Object.fromEntries(
    options.map(({ name, choices }) => [
      name,
      values[name] === undefined ? (choices[0]?.value ?? null) : values[name],
    ]),
  );
}

export function sameRules(options: Option[], one: Partial<Rules>, other: Partial<Rules>): boolean {
  const [first, second] = [spellOut(options, one), spellOut(options, other)];
  return options.every(({ name }) => first[name] === second[name]);
}

/** A table's settings as they were chosen. The view says whether hints are on now, even when that is automatic. */
function chosenAt(settings: Option[], table: SettingsView): Values {
  return spellOut(settings, { ...table, hints: table.hints_auto ? "auto" : table.hints });
}

/** What the settings form shows, given those that the user has touched, for this table or for a new one. */
export function formValues(settings: Option[], touched: Values, table?: SettingsView): Values {
  const implied = (values: Values, how: "suggests" | "requires"): Values =>
    Object.assign({}, ...settings.map((setting) => choiceOf(setting, values[setting.name] ?? null)[how]));
  const untouched = table ? chosenAt(settings, table) : implied(spellOut(settings, touched), "suggests");
  const values = spellOut(settings, { ...untouched, ...touched });
  return { ...values, ...implied(values, "requires") };
}

/** Another client may have chosen a number that is not listed. It is then worded like one that is. */
export function choiceOf({ choices }: Option, value: Value): Choice {
  const listed = choices.find((choice) => choice.value === value);
  if (listed) return listed;
  const like = choices.find((choice) => typeof choice.value === "number" && choice.value > 1);
  const label = like?.label.includes(`${like.value}`)
    ? like.label.replace(`${like.value}`, `${value}`)
    : `${value}`;
  return { value, label, description: "" };
}

export function settingsInWords({ settings, set, unrated }: View): string {
  const phrases = capital([...settings.summary, ...(set ? ["the host set the deals"] : [])].join(" · "));
  return unrated ? `${phrases}. ${unrated}` : phrases;
}
