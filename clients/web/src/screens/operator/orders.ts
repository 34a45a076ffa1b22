/** Reading the operator's routes and giving orders. After an order, all that is on screen is read again. */

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { tell } from "../../browser/notices";
import { api } from "../../net/identity";
import { type Fetched, useLoaded } from "../../ui/hooks";

const ROUTES = "/api/operator";
const POLL_MS = 15_000;

const changes = signal(0);
export const readAgain = () => changes.value++;

/** The last answer stays until the next comes. One that is `polled` is asked for again while the page is seen. */
export function useAnswer<T>(path: string, polled = false): Fetched<T> {
  const [polls, setPolls] = useState(0);
  useEffect(() => {
    if (!polled) return;
    const poll = () => document.hidden || setPolls((count) => count + 1);
    const timer = setInterval(poll, POLL_MS);
    document.addEventListener("visibilitychange", poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", poll);
    };
  }, [polled]);
  return useLoaded(`${path} ${changes.value} ${polls}`, () => api<T>(`GET ${ROUTES}${path}`));
}

/** One that fails may have been partly carried out, so that is read again too. */
export async function order<T>(method: string, path: string, done: string, body?: object): Promise<T> {
  const answer = await api<T>(`${method} ${ROUTES}${path}`, body).finally(readAgain);
  tell(done);
  return answer;
}
