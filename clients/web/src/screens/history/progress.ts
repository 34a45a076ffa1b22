import { useEffect, useRef } from "preact/hooks";
import { call, TIMEOUT_MS } from "../../net/http";
import { identity } from "../../net/identity";

const RETRY_MS = 1500;

/** While the coach is `working` on a game, call `refresh` each time that the server tells of progress. */
export function useProgress(id: string, working: boolean, refresh: () => Promise<unknown>) {
  const token = identity.value?.token;
  useEffect(() => {
    const stop = new AbortController();
    let told = "";
    const hear = async (event: string) => {
      if (event !== told) await refresh();
      told = event;
    };
    const follow = async () => {
      while (!stop.signal.aborted) {
        await listen(`/api/games/${id}/review/progress`, token, hear, stop.signal).catch(() => undefined);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        // The stream was refused or cut.
        if (!stop.signal.aborted) await refresh().catch(() => undefined);
      }
    };
    if (working) void follow();
    return () => stop.abort();
  }, [id, token, working]);
}

type Step = { hand: number; step: number };

export const isSameStep = (one: Step, other: Step) => one.hand === other.hand && one.step === other.step;

/** Each of `latest` that there has ever been, in the order that they came, so none moves under its reader. */
export function useGrowing<T extends Step>(latest: T[]): T[] {
  const all = useRef<T[]>([]);
  const added = latest.filter((each) => !all.current.some((old) => isSameStep(old, each)));
  all.current = [...all.current.map((old) => latest.find((each) => isSameStep(old, each)) ?? old), ...added];
  return all.current;
}

/** GET a route of server-sent events, and give each one's text to `hear`, until the stream ends or `stop` fires. */
const listen = (
  path: string,
  token: string | undefined,
  hear: (event: string) => Promise<void>,
  stop: AbortSignal,
): Promise<void> =>
  call(`GET ${path}`, undefined, token, async (response) => {
    const [reader, decoder] = [response.body?.getReader(), new TextDecoder()];
    const cancel = () => void reader?.cancel().catch(() => undefined);
    stop.addEventListener("abort", cancel);
    try {
      for (let rest = ""; reader && !stop.aborted; ) {
        // A connection that a phone has lost is silent, and a live one repeats itself.
        const silence = setTimeout(cancel, TIMEOUT_MS);
        const { value } = await reader.read().finally(() => clearTimeout(silence));
        if (!value) break;
        const events = (rest + decoder.decode(value, { stream: true })).split("\n\n");
        rest = events.pop() ?? "";
        for (const event of events) await hear(event);
      }
    } finally {
      stop.removeEventListener("abort", cancel);
      cancel();
    }
  });
