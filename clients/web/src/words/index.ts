/** The page's words, which are all in `locales/`. Nothing may ask for one before `loadWords` is done. */

import { loaders } from "virtual:words";
import type { ComponentChild } from "preact";
import type { Arguments } from "./ids";
import { join, patterns, render } from "./render";

export { languages } from "virtual:words";

export type Id = keyof Arguments<string>;
type Given<K extends Id, T> = Arguments<T>[K] extends undefined
  ? []
  : [values: Arguments<T>[K], names?: (string | undefined)[]];

/** A message's text. `names` are by seat, for a message that has `{seat__player}`. */
export const t = render as <K extends Id>(id: K, ...given: Given<K, string>) => string;

/** The same, where an argument is drawn, such as a card or a link. */
export const rich = render as <K extends Id>(id: K, ...given: Given<K, ComponentChild>) => ComponentChild;

/** `a, b and c`. */
export const listed = join as (items: string[], last?: Id, between?: Id) => string;

/** One after another, without those that are empty. */
export const sentences = (...items: (string | false | null | undefined)[]) =>
  listed(items.filter(Boolean) as string[], "list.sentences", "list.sentences");

/** The `first` words are those of the code that the first screen loads, and `table` those that a table adds. */
export async function loadWords(
  language: string,
  part: "first" | "table" | "rest" | "operator",
): Promise<void> {
  const loaded = await loaders[language]?.[part]();
  Object.assign(patterns, loaded?.default);
}
