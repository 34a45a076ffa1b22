import { Chips } from "../../cards/suits";
import { FairnessNote } from "../../components/FairnessNote";
import { HandScore } from "../../components/HandScore";
import { findAction } from "../../logic/actions";
import { ending, handHeadline } from "../../logic/narration";
import { versus } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { seatingAt, sideOf, sidesInOrder } from "../../logic/seating";
import { rematch } from "../../net/newTables";
import { Button } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import type { GameRecord } from "../../wire";
import { Arming } from "./Arming";

export function Summary({ scene }: { scene: Scene }) {
  const { table, view, you } = scene;
  const { summary } = view;
  const seating = seatingAt(scene);
  const over = view.phase === "over";
  const weWon = you && view.winner === sideOf(seating, you.seat);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="summary stack" aria-label={over ? "The result" : "This hand's score"} tabIndex={0}>
      {over && <h2 class="result">{weWon ? "You win!" : ending(view, seating)}</h2>}
      {summary &&
        (over ? (
          <p class="quiet">{handHeadline(summary, seating)}.</p>
        ) : (
          <h2>{handHeadline(summary, seating)}</h2>
        ))}
      {summary && <HandScore summary={summary} seating={seating} />}
      {summary && !over && (
        <dl class="aside small">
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
      {over && view.tally.reduce((sum, won) => sum + won) > 1 && (
        <p>Games won: {versus(view.tally, sidesInOrder(seating))}</p>
      )}
      {over && <FairnessOfGame table={table} />}
    </section>
  );
}

/** Where to go when the game is over. */
export function Afterwards({ scene }: { scene: Scene }) {
  const { table, view, you } = scene;
  const next = you?.next_table ?? view.next_table;
  return (
    <div class="afterwards">
      <Arming kind="wrap even">
        {findAction(scene, "table.rematch") && (
          <Button class="main" does={() => rematch(table)}>
            {next ? "Join the rematch" : "Rematch"}
          </Button>
        )}
        {!you && next && (
          <a class="button main" href={`/t/${next}`}>
            Watch the rematch
          </a>
        )}
        <a class="button" href={`/g/${table}`}>
          Replay and coach
        </a>
        <a class="button" href="/">
          Lobby
        </a>
      </Arming>
    </div>
  );
}

function FairnessOfGame({ table }: { table: string }) {
  const { data, error } = useFetched<GameRecord>(`/api/games/${table}`);
  if (error)
    return <p class="quiet small">The shuffle could not be checked, as the game's record did not come.</p>;
  return data ? <FairnessNote record={data} /> : null;
}
