import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../browser/notices";
import { handLink } from "../../logic/routes";
import { isRefusal } from "../../net/http";
import { api } from "../../net/identity";
import { playAgain } from "../../net/newTables";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import type { Mistake, Mistakes, Replay, Verdict } from "../../wire";
import { Exercise } from "../table/Exercise";
import { POLL_MS } from "./Coach";

/** The player's costliest decisions, one after another, and then where to go on to. */
export function MistakesPage({ id }: { id: string }) {
  const path = `/api/games/${id}/mistakes`;
  const { found, error, ask } = useMistakes(path);
  const [place, setPlace] = useState(0);
  const mistakes = found?.mistakes ?? [];
  const mistake = mistakes[place];
  const again = async ({ hand, step, position }: Mistake) =>
    playAgain((await api<Replay>(`GET /api/games/${id}/hands/${hand}`)).again, position.you.seat, step - 1);
  if (mistake) {
    return (
      <Exercise
        key={place}
        title={`Mistake ${place + 1} of ${mistakes.length}`}
        position={mistake.position}
        prompt={mistake.prompt}
        back={handLink(id, mistake.hand, mistake.step - 1)}
        tryMove={(move) => api<Verdict>(`POST ${path}/${mistake.hand}/${mistake.step}`, { move })}
      >
        <Button class="main" does={() => setPlace(place + 1)}>
          {place + 1 < mistakes.length ? "Next mistake" : "Finish"}
        </Button>
        <Button does={() => again(mistake)}>Play it out</Button>
      </Exercise>
    );
  }
  const working = found && found.done < found.total;
  return (
    <Page title="Your mistakes" narrow>
      <h1>Your mistakes</h1>
      <section class="panel stack">
        {error ? <p role="alert">{error}</p> : <p role="status">{found?.summary ?? "Asking the coach…"}</p>}
        {working && !error && <progress aria-label="Hands reviewed" value={found.done} max={found.total} />}
        {working && !error && (
          <p class="quiet small">Your first mistake opens here as soon as the coach is done.</p>
        )}
        {(error || (!working && Boolean(found?.failed.length))) && <Button does={ask}>Ask again</Button>}
        {mistakes.length > 0 && <Button does={() => setPlace(0)}>Go through them again</Button>}
      </section>
      <div class="row wrap even">
        <Link class="button" href={`/g/${id}`}>
          Replay and coach
        </Link>
        <Link class="button main" href="/">
          Lobby
        </Link>
      </div>
    </Page>
  );
}

function useMistakes(path: string) {
  const [{ found, error }, setState] = useState<{ found?: Mistakes; error?: string }>({});
  const fetch = (method: string) =>
    api<Mistakes>(`${method} ${path}`).then(
      (found) => setState({ found }),
      // A phone's connection comes and goes, so a wait that has begun goes on.
      (failure) =>
        setState(
          method === "GET" && found && isRefusal(failure, "unavailable")
            ? { found: { ...found } }
            : { error: messageOf(failure) },
        ),
    );
  useEffect(() => void fetch("POST"), [path]);
  useEffect(() => {
    const timer = found && found.done < found.total ? setTimeout(() => fetch("GET"), POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [found]);
  return { found, error, ask: () => fetch("POST") };
}
