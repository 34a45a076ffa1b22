/** The values of a table's settings and house rules. Their choices, defaults and words are the server's. */

import type { Catalogue, Choice, Option, Rules, SettingsView, View } from "../wire";
import { t } from "../words";
import { timeInWords } from "./notation";

export type Value = Choice["value"];
export type Values = Record<string, Value>;
export type RuleSet = { name: string; rules: Partial<Rules> };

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

export const USUAL_PLAYERS = 4;
/** Rules that an earlier release saved for four leave the number out. */
export const playersIn = (rules: Partial<Rules>) => rules.players ?? USUAL_PLAYERS;

export function numberOption({ options }: Catalogue): Option {
  return options.find(({ name }) => name === "players") ?? { name: "players", title: "", choices: [] };
}

/** What the server says of the game for this many, with the other rules that it fixes. */
export const gameFor = (catalogue: Catalogue, players: number) => choiceOf(numberOption(catalogue), players);

/** The same rules for another number. What the old number had fixed goes back to the preset's own. */
export function withPlayers(catalogue: Catalogue, rules: Partial<Rules>, players: number): Partial<Rules> {
  const preset = catalogue.presets.find(({ name }) => name === rules.preset);
  const usual = spellOut(catalogue.options, preset?.rules ?? {});
  const freed = Object.keys(gameFor(catalogue, playersIn(rules)).requires ?? {});
  return {
    ...rules,
    ...Object.fromEntries(freed.map((name) => [name, usual[name]])),
    ...gameFor(catalogue, players).requires,
    players,
  };
}

/** A preset's rules, for the same number of players in the same teams. */
export function withPreset(catalogue: Catalogue, rules: Partial<Rules>, preset: Rules): Partial<Rules> {
  return { ...withPlayers(catalogue, preset, playersIn(rules)), ...(rules.teams && { teams: rules.teams }) };
}

export function hasHouseRules(catalogue: Catalogue, rules: Partial<Rules>): boolean {
  const preset = catalogue.presets.find(({ name }) => name === rules.preset);
  return !!preset && !sameRules(catalogue.options, rules, withPreset(catalogue, rules, preset.rules));
}

/** A table's settings as they were chosen. The view says whether hints are on now, even when that is automatic. */
function chosenAt(settings: Option[], table: SettingsView): Values {
  return spellOut(settings, { ...table, hints: table.hints_auto ? "auto" : table.hints });
}

export const settingsFor = (settings: Option[], slow: boolean): Option[] =>
  settings.map((each) => ({ ...each, choices: (slow && each.slow_choices) || each.choices }));

/** What the settings form shows, given those that the user has touched, for this table or for a new one. */
export function formValues(settings: Option[], touched: Values, table?: SettingsView): Values {
  const implied = (values: Values, how: "suggests" | "requires"): Values =>
    Object.assign({}, ...settings.map((setting) => choiceOf(setting, values[setting.name] ?? null)[how]));
  const current = table && chosenAt(settings, table);
  const suggested = implied(spellOut(settings, { ...current, ...touched }), "suggests");
  // Neither kind of game's clock suits the other.
  const isOtherKind = current && "slow" in touched && touched.slow !== current.slow;
  const clock = isOtherKind && { turn_seconds: suggested.turn_seconds };
  const values = spellOut(settings, { ...(current ?? suggested), ...clock, ...touched });
  return { ...values, ...implied(values, "requires") };
}

/** Another client may have chosen a number that is not listed. */
export function choiceOf({ name, choices }: Option, value: Value): Choice {
  const listed = choices.find((choice) => choice.value === value);
  if (listed) return listed;
  const label =
    name === "turn_seconds" ? t("lobby.unlisted_clock", { time: timeInWords(Number(value)) }) : `${value}`;
  return { value, label, description: "" };
}

export function settingsInWords({ settings, set, unrated }: View): string {
  const phrases = [...settings.summary, set && t("lobby.set_deals"), unrated];
  return t("lobby.capital", { text: phrases.filter(Boolean).join(" · ") });
}
