import { Chips } from "../../cards/suits";
import { NextRound } from "../../components/Countdown";
import { FairnessNote } from "../../components/FairnessNote";
import { HandScore } from "../../components/HandScore";
import { allActions } from "../../logic/actions";
import { handHeadline, resultOf, winsInWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { seatingAt } from "../../logic/seating";
import { rematch } from "../../net/newTables";
import { watchedTournament } from "../../net/tournaments";
import { Button } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import type { GameRecord } from "../../wire";
import { Arming } from "./Arming";

export function Summary({ scene }: { scene: Scene }) {
  const { table, view } = scene;
  // The last hand's totals would contradict a result that the director has corrected.
  const isCorrected = view.tournament && view.summary?.scores.join() !== view.scores.join();
  const summary = isCorrected ? undefined : view.summary;
  const seating = seatingAt(scene);
  const over = view.phase === "over";
  const { heading, concession } = resultOf(scene);
  const wins = over && winsInWords(view);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="summary stack" aria-label={over ? "The result" : "This hand's score"} tabIndex={0}>
      {over && <h2 class="result">{heading}</h2>}
      {view.why_over && <p>{view.why_over}</p>}
      {summary &&
        (over ? (
          <p>{concession ?? `${handHeadline(summary, seating)}.`}</p>
        ) : (
          <h2>{handHeadline(summary, seating)}</h2>
        ))}
      {summary && <HandScore summary={summary} seating={seating} />}
      {summary && !over && (
        <dl class="aside small">
          {summary.called && (
            <>
              <dt>Called</dt>
              <dd>
                <Chips cards={[summary.called]} />
              </dd>
            </>
          )}
          <dt>Kitty</dt>
          <dd>
            <Chips cards={summary.kitty} />
          </dd>
          {summary.discards.length > 0 && (
            <>
              <dt>Discards</dt>
              <dd>
                <Chips cards={summary.discards} />
              </dd>
            </>
          )}
        </dl>
      )}
      {wins && <p>{wins}</p>}
      {over && view.unrated && <p class="quiet small">{view.unrated}</p>}
      {over && view.tournament && <RestOfTheRoom id={view.tournament.id} />}
      {over &&
        (view.tournament?.sealed ? (
          <p class="quiet small">
            The replay and the check of the shuffle open when every table has played these deals.
          </p>
        ) : (
          <FairnessOfGame table={table} />
        ))}
    </section>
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
        {rematches.map(({ partners }) => (
          <Button key={partners} class={partners ? undefined : "main"} does={() => rematch(table, partners)}>
            {partners
              ? "New partners"
              : scene.view.practice
                ? "Once more"
                : next
                  ? "Join the rematch"
                  : "Rematch"}
          </Button>
        ))}
        {!rematches.length && next && (
          <Link class="button main" href={`/t/${next}`}>
            Watch the rematch
          </Link>
        )}
        {daily && (
          <Link class="button main" href={`/daily/${daily}`}>
            See how you compare
          </Link>
        )}
        {tournament && (
          <Link class="button main" href={`/n/${tournament.id}`}>
            Standings
          </Link>
        )}
        {!tournament?.sealed && scene.you && (
          <Link class="button" href={`/g/${table}/mistakes`}>
            Your mistakes
          </Link>
        )}
        {!tournament?.sealed && (
          <Link class="button" href={`/g/${table}`}>
            Replay and coach
          </Link>
        )}
        {!tournament && !daily && (
          <Link class="button" href="/">
            Lobby
          </Link>
        )}
      </Arming>
    </div>
  );
}

function RestOfTheRoom({ id }: { id: string }) {
  const t = watchedTournament(id)?.state.value;
  // While it still gives the viewer a table, it has yet to hear that this game is over.
  if (!t || t.you) return null;
  return (
    <p>
      {t.standing} <NextRound night={t} />
    </p>
  );
}

function FairnessOfGame({ table }: { table: string }) {
  const { data, error } = useFetched<GameRecord>(`/api/games/${table}`);
  if (error)
    return <p class="quiet small">The shuffle could not be checked, as the game's record did not come.</p>;
  return data ? <FairnessNote record={data} /> : null;
}
