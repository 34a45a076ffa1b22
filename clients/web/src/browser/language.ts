import { languages, loadWords, t } from "../words";
import { stored } from "./stored";

const chosen = stored("language", "");

const nearest = (tag: string) =>
  [tag, tag.split("-")[0]].find((each) => Object.keys(languages).includes(`${each}`));

/** The one that was chosen here, or else the first of the browser's that we have. */
export const language = [chosen.peek(), ...navigator.languages].map(nearest).find(Boolean) ?? "en";

export async function loadFirstWords(): Promise<void> {
  await loadWords(language, "first");
  document.documentElement.lang = t("language.locale");
}

/** A screen's own code, with the words of all such screens. */
export const withWords = async <T>(code: Promise<T>): Promise<T> =>
  (await Promise.all([code, loadWords(language, "rest")]))[0];

/** The server's sentences change too, so everything is asked for again. */
export function chooseLanguage(tag: string): void {
  chosen.value = tag;
  location.reload();
}
