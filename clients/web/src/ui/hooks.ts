import { useEffect, useState } from "preact/hooks";
import { withWords } from "../browser/language";
import { messageOf } from "../browser/notices";
import { isServerThere } from "../browser/reload";
import { isRefusal, keepsOut, Refused, request } from "../net/http";
import { identity } from "../net/identity";
import { myTurns } from "../net/myTables";
import { connection } from "../net/socket";
import { t } from "../words";

/** `retry` comes with an error that may pass. */
export type Fetched<T> = { data?: T; error?: string; retry?: () => Promise<unknown> };

const RETRY_AFTER_MS = [1000, 2000, 4000, 8000, 16_000];
// These are not fetched again when the user changes.
const SAME_FOR_ALL = /^\/api\/(server|about|rules|rulebook|tournament-formats|course)(\?|$)/;

/**
 * What `load` last gave, and the key that it was for. It runs when the key or the token changes. After a cut it
 * runs again by itself: a few times, and then whenever the connection comes back.
 */
export function useLoaded<T, K>(key: K, load: () => Promise<T> | undefined, token?: string) {
  const [state, setState] = useState<Fetched<T> & { key?: K }>({});
  useEffect(() => {
    let [wanted, failures] = [true, 0];
    let stopWaiting: (() => void) | undefined;
    const run = async () => {
      stopWaiting?.();
      await load()?.then((data) => wanted && setState({ key, data }), fail);
    };
    const fail = (error: unknown) => {
      // A newcomer's token, or else the page that says why they are kept out, is on its way.
      if (!wanted || keepsOut(error)) return;
      const mayPass = isRefusal(error, "unavailable", "rate_limited");
      stopWaiting?.();
      if (mayPass) stopWaiting = whenConnectedOrAfter(RETRY_AFTER_MS[failures++], run);
      setState({ key, error: messageOf(error), retry: mayPass ? run : undefined });
    };
    void run();
    return () => {
      wanted = false;
      stopWaiting?.();
    };
  }, [key, token]);
  return state;
}

function whenConnectedOrAfter(ms: number | undefined, run: () => void): () => void {
  const timer = ms === undefined ? undefined : setTimeout(run, ms);
  const stopListening = connection.on("connect", run);
  addEventListener("online", run);
  return () => {
    clearTimeout(timer);
    stopListening();
    removeEventListener("online", run);
  };
}

/** The answer to a GET, as this user if there is one. */
export function useFetched<T>(path: string | undefined): Fetched<T> {
  const token = SAME_FOR_ALL.test(path ?? "") ? undefined : identity.value?.token;
  const state = useLoaded(
    path,
    () => (path ? request<T>(`GET ${path}`, undefined, token) : undefined),
    token,
  );
  return state.key === path ? state : {};
}

const codeLoaded = new WeakMap<object, unknown>();
let hasLostAFile = false;

/**
 * Code that is fetched when it is first wanted, with its words. A style sheet that failed is never asked for
 * again, nor in some browsers is a module. So none is asked for during a cut, and after a failure `startOver`
 * is called instead, if there is one.
 */
export function useCode<T>(load: () => Promise<T>, startOver?: () => Promise<void>): Fetched<T> {
  const state = useLoaded(load, async () => {
    if (codeLoaded.has(load)) return;
    const missing = new Refused("unavailable", t("connection.part_missing"));
    if (hasLostAFile && startOver) {
      await startOver();
      throw missing;
    }
    if ((connection.outage.peek() || !navigator.onLine) && !(await isServerThere())) throw missing;
    try {
      codeLoaded.set(load, await withWords(load()));
    } catch {
      hasLostAFile = true;
      throw missing;
    }
  });
  return { ...(state.key === load && state), data: codeLoaded.get(load) as T | undefined };
}

/** A slow game that waits for the user is named first, unless this page `isWaiting` for them itself. */
export function useTitle(own: string, isWaiting = false): void {
  const [first, ...others] = myTurns.value;
  const turn = first && t("slow.your_turn_at", { table: first.name, others: others.length });
  const shown = isWaiting || !turn ? own : [turn, own !== first.name && own].filter(Boolean).join(" · ");
  const title = isWaiting || turn ? `● ${shown}` : shown;
  useEffect(() => {
    document.title = title ? t("lobby.page_title", { title }) : t("common.title");
  }, [title]);
}

export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(matchMedia(query).matches);
  useEffect(() => {
    const media = matchMedia(query);
    media.onchange = () => setMatches(media.matches);
    return () => {
      media.onchange = null;
    };
  }, [query]);
  return matches;
}

/** Whole seconds until a time on this device's clock, ticking. */
export function useSecondsUntil(time: number | undefined): number | undefined {
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = time === undefined ? undefined : setInterval(() => redraw(Date.now()), 500);
    return () => clearInterval(timer);
  }, [time]);
  return time === undefined ? undefined : Math.max(0, Math.ceil((time - Date.now()) / 1000));
}
