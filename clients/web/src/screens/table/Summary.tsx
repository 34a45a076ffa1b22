import { Suited } from "../../cards/suits";
import { NextRound } from "../../components/Countdown";
import { ToGroup } from "../../components/groups";
import { HandScore } from "../../components/HandScore";
import { allActions } from "../../logic/actions";
import { winsInWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { type Seating, seatingAt } from "../../logic/seating";
import { watchedTournament } from "../../net/tournaments";
import { useFetched } from "../../ui/hooks";
import { LazyPart } from "../../ui/LazyPart";
import { Link } from "../../ui/Link";
import type { GameRecord, HandScored } from "../../wire";
import { t } from "../../words";
import { ActionButton } from "./ActionButton";
import { Arming } from "./Arming";
import { NewRating } from "./NewRating";
import { Result } from "./Result";
import { SetAside } from "./ScoreSheet";
import { nextGameAfter, Onward } from "./SlowGame";

export function Summary({ scene }: { scene: Scene }) {
  const { table, view } = scene;
  // The last hand's totals would contradict a result that the director has corrected.
  const isCorrected = view.tournament && view.summary?.scores.join() !== view.scores.join();
  const summary = isCorrected ? undefined : view.summary;
  const seating = seatingAt(scene);
  const over = view.phase === "over";
  const wins = over && winsInWords(view);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="summary stack" aria-label={t(over ? "table.result" : "table.hand_score")} tabIndex={0}>
      {over && <Result scene={scene} />}
      {over && view.settings.rated && <NewRating table={table} />}
      {view.why_over && <p>{view.why_over}</p>}
      {summary && <HandSummary summary={summary} seating={seating} isLast={over} />}
      {wins && <p>{wins}</p>}
      {over && view.unrated && <p class="quiet small">{view.unrated}</p>}
      {over && view.tournament && <RestOfTheRoom id={view.tournament.id} />}
      {over &&
        (view.tournament?.sealed ? (
          <p class="quiet small">{t("table.sealed")}</p>
        ) : (
          <FairnessOfGame table={table} />
        ))}
    </section>
  );
}

type HandProps = { summary: HandScored; seating: Seating; isLast?: boolean };

/** How a hand went. The last of a game is told more briefly, under the result. */
export function HandSummary({ summary, seating, isLast }: HandProps) {
  return (
    <>
      {isLast ? (
        <p>
          <Suited text={t("event.hand_scored", summary)} />
        </p>
      ) : (
        <h2 class="headline">
          <Suited text={summary.headline} />
        </h2>
      )}
      <HandScore summary={summary} seating={seating} />
      {(!isLast || summary.shown) && <SetAside hand={summary} />}
    </>
  );
}

/** Where to go when the game is over. */
export function Afterwards({ scene }: { scene: Scene }) {
  const { table, next_table: next } = scene;
  const { tournament, daily } = scene.view;
  const rematches = allActions(scene, "table.rematch");
  return (
    <div class="afterwards">
      <Arming key={next} kind="wrap even">
        {rematches.map((action) => (
          <ActionButton key={action.partners} class={action.partners ? undefined : "main"} action={action} />
        ))}
        {!rematches.length && next && (
          <Link class="button main" href={`/t/${next}`}>
            {t("table.watch_rematch")}
          </Link>
        )}
        {daily && (
          <Link class="button main" href={`/daily/${daily}`}>
            {t("table.compare")}
          </Link>
        )}
        {tournament && (
          <Link class="button main" href={`/n/${tournament.id}`}>
            {t("common.standings")}
          </Link>
        )}
        {!tournament?.sealed && scene.you && (
          <Link class="button" href={`/g/${table}/mistakes`}>
            {t("table.mistakes")}
          </Link>
        )}
        {!tournament?.sealed && (
          <Link class="button" href={`/g/${table}`}>
            {t("table.replay")}
          </Link>
        )}
        {scene.view.settings.slow && nextGameAfter(scene) && <Onward scene={scene} />}
        {!tournament && !daily && (
          <ToGroup
            table={table}
            otherwise={
              <Link class="button" href="/">
                {t("common.lobby")}
              </Link>
            }
          />
        )}
      </Arming>
    </div>
  );
}

function RestOfTheRoom({ id }: { id: string }) {
  const night = watchedTournament(id)?.state.value;
  // While it still gives the viewer a table, it has yet to hear that this game is over.
  if (!night || night.you) return null;
  return (
    <p>
      {night.standing} <NextRound night={night} />
    </p>
  );
}

const loadFairness = () => import("../../components/FairnessNote");

function FairnessOfGame({ table }: { table: string }) {
  const { data, error } = useFetched<GameRecord>(`/api/games/${table}`);
  if (error) return <p class="quiet small">{t("table.no_record")}</p>;
  return (
    <LazyPart
      load={loadFairness}
      draw={({ FairnessNote }) => <>{data && <FairnessNote record={data} />}</>}
    />
  );
}
