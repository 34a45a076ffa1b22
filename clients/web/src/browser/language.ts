import { languages, loadWords, t } from "../words";
import { BASE } from "./base";
import { stored } from "./stored";

const chosen = stored("language", "");

const nearest = (tag: string) =>
  [tag, tag.split("-")[0]].find((each) => Object.keys(languages).includes(`${each}`));

/** The one that was chosen here, or else the first of the browser's that we have. */
export const language = [chosen.peek(), ...navigator.languages].map(nearest).find(Boolean) ?? "en";

/** So that the HTML names the right words, which then come with the script and not after it. */
function tellServer(): void {
  if (!chosen.peek()) return;
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 15 has no other way
  document.cookie = `fivehundred-language=${chosen.peek()}; path=${BASE}/; max-age=31536000; samesite=lax`;
}

export async function loadFirstWords(): Promise<void> {
  tellServer();
  await loadWords(language, "first");
  document.documentElement.lang = t("language.locale");
}

/** A screen's own code, with the words of all such screens and of the table, whose parts they use. */
export const withWords = async <T>(code: Promise<T>): Promise<T> =>
  (await Promise.all([code, loadWords(language, "table"), loadWords(language, "rest")]))[0];

/** The server's sentences change too, so everything is asked for again. */
export function chooseLanguage(tag: string): void {
  chosen.value = tag;
  tellServer();
  location.reload();
}
