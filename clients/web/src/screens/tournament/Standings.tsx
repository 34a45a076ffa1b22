import { useState } from "preact/hooks";
import { signed } from "../../logic/notation";
import { namesIn, roundScores, roundsFinished, rowOf } from "../../logic/standings";
import { scoreIn } from "../../logic/tournament";
import { me } from "../../net/identity";
import { Button } from "../../ui/controls";
import type { Standing, Tournament } from "../../wire";

const SHOWN_AT_FIRST = 30;

export function Standings({ t }: { t: Tournament }) {
  const [showsAll, setShowsAll] = useState(false);
  const own = rowOf(t, me.value?.id);
  const rows = t.standings.filter((row, index) => showsAll || index < SHOWN_AT_FIRST || row === own);
  return (
    <section class="panel stack">
      <h2>{t.status === "over" ? "Final standings" : `Standings after round ${roundsFinished(t)}`}</h2>
      <StandingsTable {...{ t, rows, own }} rounds="beneath" />
      {rows.length < t.standings.length && (
        <Button does={() => setShowsAll(true)}>Show all {t.standings.length}</Button>
      )}
    </section>
  );
}

/** `rounds` says where each round's score goes, if anywhere. */
type Props = { t: Tournament; rows: Standing[]; own?: Standing; rounds?: "beneath" | "beside" };

export function StandingsTable({ t, rows, own, rounds }: Props) {
  const names = namesIn(t);
  const hasDifference = rows.some(({ difference }) => difference !== undefined);
  return (
    <table class="rankings">
      <thead>
        <tr>
          <th aria-label="Place">#</th>
          <th class="who">{t.settings.pairs ? "Pair" : "Player"}</th>
          {rounds === "beside" &&
            rows[0]?.rounds.map((_, index) => (
              <th key={index} class="figure">
                R{index + 1}
              </th>
            ))}
          {hasDifference && <th class="figure">Diff.</th>}
          <th class="figure">Score</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.players.join()} class={row === own ? "own" : row.bot ? "quiet" : undefined}>
            <td>{row.bot ? "–" : row.rank}</td>
            <td class="who">
              <bdi>{names(row.players)}</bdi>
              {rounds === "beneath" && row.how.join() !== "played" && (
                <div class="quiet small">{roundScores(t, row).join(" · ")}</div>
              )}
            </td>
            {rounds === "beside" &&
              roundScores(t, row).map((score, index) => (
                <td key={index} class="figure">
                  {score}
                </td>
              ))}
            {hasDifference && <td class="figure">{signed(row.difference ?? 0)}</td>}
            <td class="figure">
              <b>{scoreIn(t, row.score)}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
