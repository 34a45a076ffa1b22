import { useEffect, useRef, useState } from "preact/hooks";
import { handLink } from "../../logic/routes";
import { api } from "../../net/identity";
import { playAgain } from "../../net/newTables";
import { Button } from "../../ui/controls";
import { useLoaded } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import type { Mistake, Mistakes, Replay, Verdict } from "../../wire";
import { t } from "../../words";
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
        title={t("review.mistake_number", { number: place + 1, count: mistakes.length })}
        position={mistake.position}
        prompt={mistake.prompt}
        back={handLink(id, mistake.hand, mistake.step - 1)}
        tryMove={(move) => api<Verdict>(`POST ${path}/${mistake.hand}/${mistake.step}`, { move })}
      >
        <Button class="main" does={() => setPlace(place + 1)}>
          {t("review.onward", { last: place + 1 === mistakes.length })}
        </Button>
        <Button does={() => again(mistake)}>{t("review.play_out")}</Button>
      </Exercise>
    );
  }
  const working = found && found.done < found.total;
  return (
    <Page title={t("table.mistakes")} narrow>
      <h1>{t("table.mistakes")}</h1>
      <section class="panel stack">
        {error ? <p role="alert">{error}</p> : <p role="status">{found?.summary ?? t("review.asking")}</p>}
        {working && !error && (
          <progress aria-label={t("review.hands_reviewed")} value={found.done} max={found.total} />
        )}
        {working && !error && <p class="quiet small">{t("review.opens_here")}</p>}
        {(error || (!working && Boolean(found?.failed.length))) && (
          <Button does={ask}>{t("review.ask_again")}</Button>
        )}
        {mistakes.length > 0 && <Button does={() => setPlace(0)}>{t("review.go_through_again")}</Button>}
      </section>
      <div class="row wrap even">
        <Link class="button" href={`/g/${id}`}>
          {t("table.replay")}
        </Link>
        <Link class="button main" href="/">
          {t("common.lobby")}
        </Link>
      </div>
    </Page>
  );
}

/** Asks for the review, and then follows it until it is done. */
function useMistakes(path: string) {
  const [step, setStep] = useState({ method: "POST" });
  const { data, error, retry } = useLoaded(step, () => api<Mistakes>(`${step.method} ${path}`));
  const last = useRef<Mistakes>();
  last.current = data ?? last.current;
  useEffect(() => {
    if (!data || data.done >= data.total) return undefined;
    const timer = setTimeout(() => setStep({ method: "GET" }), POLL_MS);
    return () => clearTimeout(timer);
  }, [data]);
  // A phone's connection comes and goes, so a wait that has begun goes on.
  const goesOn = retry && step.method === "GET";
  return { found: last.current, error: goesOn ? undefined : error, ask: () => setStep({ method: "POST" }) };
}
