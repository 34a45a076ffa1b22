/** What the server makes of a question. */

import { useRef } from "preact/hooks";
import { askLink, bodyOf, type Question } from "../../logic/question";
import { request } from "../../net/http";
import { identity } from "../../net/identity";
import { type Fetched, useLoaded } from "../../ui/hooks";
import type { HandAdvice, QuestionDraft } from "../../wire";

const post = <T>(path: string, question: Question) =>
  request<T>(`POST ${path}`, bodyOf(question), identity.peek()?.token);

export const draftOf = (question: Question) => post<QuestionDraft>("/api/advice/draft", question);

/** The last draft stays until the next comes, so that nothing jumps. Until then it `isStale`. */
export function useDraft(question: Question): Fetched<QuestionDraft> & { isStale: boolean } {
  const link = askLink(question);
  const state = useLoaded(link, () => draftOf(question), identity.value?.token);
  const last = useRef<QuestionDraft>();
  last.current = state.data ?? last.current;
  return { ...state, data: last.current, isStale: state.key !== link };
}

// A form asks before it leaves, so that it can show a refusal. The answer's screen need not ask again.
let latest: { link: string; advice: HandAdvice } | undefined;

export async function ask(question: Question): Promise<HandAdvice> {
  latest = { link: askLink(question), advice: await post<HandAdvice>("/api/advice", question) };
  return latest.advice;
}

export function useAdvice(question: Question): Fetched<HandAdvice> {
  const link = askLink(question);
  const known = latest?.link === link ? latest.advice : undefined;
  const state = useLoaded(
    link,
    () => (known ? Promise.resolve(known) : ask(question)),
    identity.value?.token,
  );
  return state.key === link ? state : { data: known };
}
