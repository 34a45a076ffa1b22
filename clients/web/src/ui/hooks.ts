import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../browser/notices";
import { isRefusal, request } from "../net/http";
import { identity } from "../net/identity";
import { t } from "../words";

export type Fetched<T> = { data?: T; error?: string };

// These are not fetched again when the user changes.
const SAME_FOR_ALL = /^\/api\/(server|rules|rulebook|tournament-formats|course)(\?|$)/;

/** The answer to a GET, as this user if there is one. */
export function useFetched<T>(path: string | undefined): Fetched<T> {
  const [state, setState] = useState<Fetched<T> & { path?: string }>({});
  const token = SAME_FOR_ALL.test(path ?? "") ? undefined : identity.value?.token;
  useEffect(() => {
    let wanted = path !== undefined;
    if (wanted) {
      request<T>(`GET ${path}`, undefined, token).then(
        (data) => wanted && setState({ path, data }),
        // A newcomer's token, or else the page that asks for the code, is on its way.
        (error) =>
          wanted && !isRefusal(error, "invitation_needed") && setState({ path, error: messageOf(error) }),
      );
    }
    return () => {
      wanted = false;
    };
  }, [path, token]);
  return state.path === path ? state : {};
}

export function useTitle(title: string): void {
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
