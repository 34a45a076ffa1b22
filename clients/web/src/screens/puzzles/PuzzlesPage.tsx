/** The puzzles: their themes at /puzzles, and one at /puzzles/{id}, /puzzles/daily, /puzzles/next or /puzzles/{theme}. */

import { useEffect } from "preact/hooks";
import { go } from "../../browser/router";
import { YourHabits } from "../../components/YourHabits";
import { api } from "../../net/identity";
import { Button } from "../../ui/controls";
import { type Fetched, useFetched, useLoaded } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { Attempt, Puzzle, PuzzleProgress, PuzzleVerdict } from "../../wire";
import { t } from "../../words";
import { Exercise } from "../table/Exercise";

const AN_ID = /^[0-9a-f]{6}$/;

export function PuzzlesPage({ which }: { which?: string }) {
  return which ? <OnePuzzle which={which} /> : <Themes />;
}

function Themes() {
  const progress = useFetched<PuzzleProgress>("/api/puzzles");
  const { data } = progress;
  return (
    <Page title={t("lobby.puzzles")} narrow>
      <h1>{t("lobby.puzzles")}</h1>
      {data ? (
        <>
          <p>{t("learn.puzzle_rating", { rating: `${data.rating}` })}</p>
          <Link class="button main big" href="/puzzles/next">
            {t("learn.next_puzzle")}
          </Link>
          <Link class="button" href="/puzzles/daily">
            {t("learn.daily_puzzle", { state: data.daily ?? "" })}
          </Link>
          <YourHabits />
          <ul class="link-list panel" aria-label={t("learn.themes")}>
            {data.themes.map(({ theme, label, total, tried, solved }) => (
              <li key={theme}>
                <Link href={`/puzzles/${theme}`}>
                  {label}{" "}
                  <span class="quiet small">
                    {t("learn.theme_record", { solved, tried, left: total - tried })}
                  </span>
                </Link>
              </li>
            ))}
          </ul>
          <p class="quiet small">{data.about}</p>
        </>
      ) : (
        <Pending of={progress} />
      )}
    </Page>
  );
}

/** `from` is the address that picked it, to which "Next puzzle" returns. */
type Shown = Puzzle & { from: string };

const isNamed = (which: string) => which === "daily" || AN_ID.test(which);

async function fetchPuzzle(which: string): Promise<Shown> {
  if (isNamed(which)) return { ...(await api<Puzzle>(`GET /api/puzzles/${which}`)), from: "next" };
  const theme = which === "next" ? "" : `?theme=${which}`;
  return { ...(await api<Puzzle>(`GET /api/puzzles/next${theme}`)), from: which };
}

/** The last puzzle stays on screen while the next is fetched, so that the table does not blink. */
function OnePuzzle({ which }: { which: string }) {
  const shown: Fetched<Shown> = useLoaded(which, () =>
    which === shown.data?.id ? undefined : fetchPuzzle(which),
  );
  // So that the address can be passed on.
  useEffect(() => {
    if (shown.data && !isNamed(which)) go(`/puzzles/${shown.data.id}`, { replace: true });
  }, [shown.data]);
  if (!shown.data) {
    return (
      <Page title={t("lobby.puzzles")} narrow>
        <Pending of={shown} />
        {shown.error && <Link href="/puzzles">{t("learn.to_puzzles")}</Link>}
      </Page>
    );
  }
  const { id, difficulty, prompt, position, from } = shown.data;
  const title = t("learn.puzzle_rated", { daily: which === "daily", difficulty: `${difficulty}` });
  const tryMove = async (move: Attempt | null) =>
    (await api<PuzzleVerdict>(`POST /api/puzzles/${id}/tries`, { move })).verdict;
  return (
    <Exercise key={id} back="/puzzles" {...{ title, prompt, position, tryMove }}>
      <Button class="main" does={() => go(`/puzzles/${from}`, { replace: true })}>
        {t("learn.next_puzzle")}
      </Button>
    </Exercise>
  );
}
