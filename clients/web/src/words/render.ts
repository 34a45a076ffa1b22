/**
 * A message's words, by ICU MessageFormat. `fivehundred_words/rendering.py` does the same.
 *
 * `{card__the}` is the argument `card`, as the message `form.the` words it. See docs/dev/languages.md.
 */

import type { MessageFormatElement } from "@formatjs/icu-messageformat-parser";
import { IntlMessageFormat } from "intl-messageformat";

/** Plain text, or a pattern that was parsed as the page was built, after the arguments that it uses. */
export type Pattern = string | [string[], MessageFormatElement[]];
type Values = Record<string, unknown>;
type Names = (string | undefined)[];

export const patterns: Record<string, Pattern> = {};
const formatters = new Map<Pattern, IntlMessageFormat>();

/** A string, unless an argument is an element. `names` are what to call the player in each seat. */
export function render(id: string, given: Values = {}, names: Names = []): unknown {
  const values = id.startsWith("form.") ? partsOf(given.value) : given;
  return format(id, (name, form) => argument(values[name], form, names));
}

/** `a, b and c`, or by other patterns. */
export function join(items: unknown[], last = "list.both", between = "list.comma"): unknown {
  if (!items.length) return "";
  return items.reduce((first, item, place) =>
    format(place === items.length - 1 ? last : between, (name) => (name === "first" ? first : item)),
  );
}

/** A newer server may send an event that has no words here. */
function format(id: string, lookUp: (name: string, form: string) => unknown): unknown {
  const pattern = patterns[id] ?? "";
  if (typeof pattern === "string") return pattern;
  const [keys, elements] = pattern;
  const formatter =
    formatters.get(pattern) ?? new IntlMessageFormat(elements, `${patterns["language.locale"]}`);
  formatters.set(pattern, formatter);
  const values = keys.map((key) => {
    const [name = "", form = ""] = key.split("__");
    return [key, lookUp(name, form)];
  });
  return formatter.format(Object.fromEntries(values));
}

/** What a form has to work with. */
function partsOf(value: unknown): Values {
  if (typeof value === "number")
    return { value, size: Math.abs(value), sign: value < 0 ? "minus" : value ? "plus" : "" };
  const [, rank, suit] = /^(\d+|[TJQKA])(NT|[SCDH])$/.exec(`${value}`) ?? [];
  return { value, rank: rank?.replace("T", "10"), suit };
}

function argument(value: unknown, form: string, names: Names): unknown {
  if (form === "given") return `${value ?? ""}` ? "yes" : "no";
  if (form !== form.toLowerCase()) {
    const text = `${argument(value, form.toLowerCase(), names)}`;
    return text.charAt(0).toUpperCase() + text.slice(1);
  }
  if (Array.isArray(value)) return join(value.map((item) => argument(item, form, names)));
  if (value === undefined || value === null) return "";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (form === "player" && names[value as number]) return names[value as number];
  return form ? render(`form.${form}`, { value }, names) : value;
}
