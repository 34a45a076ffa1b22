import { useState } from "preact/hooks";
import { YourHabits } from "../../components/YourHabits";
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
import { useGrowing, useProgress } from "./progress";
import { Stories } from "./Story";

/** The player's costliest decisions, one after another, and then where to go on to. */
export function MistakesPage({ id }: { id: string }) {
  const path = `/api/games/${id}/mistakes`;
  const { found, working, error, ask } = useMistakes(id, path);
  const [place, setPlace] = useState(0);
  const mistakes = useGrowing(found?.mistakes ?? []);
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
  return (
    <Page title={t("table.mistakes")} narrow>
      <h1>{t("table.mistakes")}</h1>
      <section class="panel stack">
        {error ? <p role="alert">{error}</p> : <p role="status">{found?.summary ?? t("review.asking")}</p>}
        {found && working && !error && (
          <progress aria-label={t("review.hands_reviewed")} value={found.done} max={found.total} />
        )}
        {working && !error && <p class="quiet small">{t("review.opens_here")}</p>}
        {(error || (!working && Boolean(found?.failed.length))) && (
          <Button does={ask}>{t("review.ask_again")}</Button>
        )}
        {mistakes.length > 0 && <Button does={() => setPlace(0)}>{t("review.go_through_again")}</Button>}
        {found && !working && <Stories stories={found.stories} game={id} />}
      </section>
      {found && !working && <YourHabits />}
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
function useMistakes(id: string, path: string) {
  const [asks, setAsks] = useState(0);
  const [found, setFound] = useState<Mistakes>();
  const { error } = useLoaded(asks, () => api<Mistakes>(`POST ${path}`).then(setFound));
  const working = found !== undefined && found.done < found.total;
  useProgress(id, working, () => api<Mistakes>(`GET ${path}`).then(setFound));
  return { found, working, error, ask: () => setAsks(asks + 1) };
}
