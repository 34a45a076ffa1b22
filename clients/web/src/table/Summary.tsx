import { useMemo } from "preact/hooks";
import { Chips, Suited } from "../cards/suits";
import { checkFairness } from "../net/fairness";
import { rematch } from "../net/starting";
import { Action } from "../ui/controls";
import { useFetched } from "../ui/hooks";
import type { GameRecord, HandScored } from "../wire";
import { ending, handHeadline, type Names, namesAt, teamName } from "../words/narration";
import { points, signed } from "../words/notation";
import type { Scene } from "./feed";
import { teamClass, teamsFrom, viewpoint } from "./places";

export function Summary({ scene }: { scene: Scene }) {
  const { table, view, you } = scene;
  const { summary } = view;
  const names = namesAt(view);
  const over = view.phase === "over";
  const weWon = you && view.winner === you.seat % 2;
  const next = you?.next_table ?? view.next_table;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="summary stack" aria-label={over ? "The result" : "This hand's score"} tabIndex={0}>
      {over && <h2 class="result">{weWon ? "You win!" : ending(view, names)}</h2>}
      {summary &&
        (over ? (
          <p class="quiet">{handHeadline(summary, names)}.</p>
        ) : (
          <h2>{handHeadline(summary, names)}</h2>
        ))}
      {summary && <Scoring summary={summary} names={names} from={viewpoint(scene)} />}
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
      {over && view.tally[0] + view.tally[1] > 1 && (
        <p>
          Games won:{" "}
          {teamsFrom(scene)
            .map((team) => view.tally[team])
            .join(" to ")}
        </p>
      )}
      {over && (
        <div class="row wrap even">
          {you && (
            <Action class="main" does={() => rematch(table)}>
              {next ? "Join the rematch" : "Rematch"}
            </Action>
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
        </div>
      )}
      {over && <CheckedAtTheEnd table={table} />}
    </section>
  );
}

export function Scoring({ summary, names, from }: { summary: HandScored; names: Names; from: number }) {
  return (
    <table>
      <thead class="unseen">
        <tr>
          <th>Team</th>
          <th>This hand</th>
          <th>Total</th>
        </tr>
      </thead>
      <tbody>
        {(from % 2 ? ([1, 0] as const) : ([0, 1] as const)).map((team) => (
          <tr key={team}>
            <td>
              <b class={teamClass(team, from)}>{teamName(names, team)}</b>
              <p class="small">
                <Suited text={summary.reasons[team]} />
              </p>
            </td>
            <td class={`figure ${summary.points[team] < 0 ? "loss" : "gain"}`}>
              {signed(summary.points[team])}
            </td>
            <td class="figure total">{points(summary.scores[team])}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function CheckedAtTheEnd({ table }: { table: string }) {
  const { data, error } = useFetched<GameRecord>(`/api/games/${table}`);
  if (error)
    return <p class="quiet small">The shuffle could not be checked, as the game's record did not come.</p>;
  return data ? <Checked record={data} /> : null;
}

export function Checked({ record }: { record: GameRecord }) {
  const { fair, message } = useMemo(() => checkFairness(record), [record]);
  return (
    <p class={fair ? "quiet small" : "loss"} role={fair ? undefined : "alert"}>
      {message}
    </p>
  );
}
