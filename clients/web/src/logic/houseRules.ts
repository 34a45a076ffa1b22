/** Choosing house rules: which options apply, the sets that are kept, and the link to one. */

import type { Catalogue, Option, Rules } from "../wire";
import { type RuleSet, sameRules, spellOut, type Values } from "./settings";

export const MOST_SETS = 20;
export const NAME_LENGTH = 40;
// A link in a message picks up the punctuation that follows it.
export const TRAILING = /([.,;:!?)\]*]|%20|%22|%27|%3E|%C2%BB|%E2%80%9D)+$/i;
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export const applies = ({ unless = [] }: Option, rules: Values) =>
  !unless.some((condition) =>
    Object.entries(condition).every(([name, among]) => among?.some((value) => value === rules[name])),
  );

export const optionsIn = ({ options }: Catalogue, names: string[]) =>
  names.flatMap((name) => options.filter((option) => option.name === name));

export const presetOf = ({ presets }: Catalogue, rules: Values) =>
  presets.find(({ name }) => name === rules.preset) ?? presets[0];

/** A form's first values. An option that does not apply has its preset's, in case it comes to. */
export function draftOf(catalogue: Catalogue, given: Partial<Rules>): Values {
  const rules: Values = { preset: given.preset ?? "classic", ...spellOut(catalogue.options, given) };
  const usual = spellOut(catalogue.options, presetOf(catalogue, rules)?.rules ?? {});
  const idle = catalogue.options.filter((option) => !applies(option, rules));
  return { ...rules, ...Object.fromEntries(idle.map(({ name }) => [name, usual[name] ?? null])) };
}

/** The rules that a draft comes to: an option that does not apply has its first choice, which never conflicts. */
export function rulesOf(catalogue: Catalogue, draft: Values): Values {
  const rules = { ...draft };
  for (const option of catalogue.groups.flatMap((group) => optionsIn(catalogue, group.options))) {
    if (!applies(option, rules)) rules[option.name] = option.choices[0]?.value ?? null;
  }
  return rules;
}

/** With a choice for every number that it takes. */
export function withEveryNumber(option: Option): Option {
  if (!option.numbers) return option;
  const { least, most, step } = option.numbers;
  const values = Array.from({ length: (most - least) / step + 1 }, (_, index) => least + index * step);
  return { ...option, choices: values.map((value) => ({ value, label: `${value}`, description: "" })) };
}

export const tidyName = (typed: string) =>
  [...typed.replace(UNPRINTABLE, " ").replace(/\s+/g, " ").trim()].slice(0, NAME_LENGTH).join("");

export const setNamed = (sets: RuleSet[], name: string) =>
  sets.find((set) => set.name.localeCompare(name, undefined, { sensitivity: "base" }) === 0);

export const setWith = (catalogue: Catalogue, sets: RuleSet[], rules: Values) =>
  sets.find(
    (set) =>
      set.rules.preset === rules.preset &&
      sameRules(catalogue.options, rulesOf(catalogue, draftOf(catalogue, set.rules)), rules),
  );

/** The sets with these rules under this name, in place of any with either. None if there is no room. */
export function withSet(
  catalogue: Catalogue,
  sets: RuleSet[],
  name: string,
  rules: Values,
): RuleSet[] | undefined {
  const replaced = [setNamed(sets, name), setWith(catalogue, sets, rules)];
  const others = sets.filter((set) => !replaced.includes(set));
  return others.length < MOST_SETS ? [...others, { name, rules }] : undefined;
}

/** The rules come last, so that what follows a pasted link is never taken for part of the name. */
export const linkTo = (text: string, name: string) =>
  `/rules?${name ? `${new URLSearchParams({ name })}&` : ""}rules=${text}`;

export function readLink(search: string): { name: string; text: string } | undefined {
  const query = new URLSearchParams(search.replace(TRAILING, ""));
  const text = query.get("rules");
  return text ? { name: tidyName(query.get("name") ?? ""), text } : undefined;
}
