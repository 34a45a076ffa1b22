/** A sheet for the noticeboard: before the start a poster with the link, and later every result. */

import { day, points } from "../../logic/notation";
import { presetWords } from "../../logic/settings";
import {
  namesIn,
  onSide,
  peopleIn,
  roundsFinished,
  SIDES,
  scoresAt,
  tablesOf,
  whyNoStandings,
  whyUncounted,
} from "../../logic/standings";
import { type Live, progressOf } from "../../logic/tournament";
import { Button } from "../../ui/controls";
import { useTitle } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { JoinCode } from "./JoinCode";
import { StandingsTable } from "./Standings";

export function Printout({ t }: { t: Live }) {
  useTitle(t.name);
  const names = namesIn(t);
  return (
    <main class="printout stack">
      <div class="row unprinted">
        <Link class="button" href={`/n/${t.id}`}>
          Back
        </Link>
        <Button class="main" does={() => print()}>
          Print
        </Button>
      </div>
      <div>
        <h1>
          <bdi>{t.name}</bdi>
        </h1>
        <p>
          {progressOf(t)} · printed {day(Date.now())}
        </p>
        <p class="small">
          {t.settings.summary.map(presetWords).join(" · ")}. Scoring: {t.settings.scoring}
        </p>
      </div>
      {t.status !== "over" && (
        <JoinCode id={t.id} words="Scan the code, or open the link, and give your name." />
      )}
      {t.standings.length > 0 ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div class="sideways" tabIndex={0}>
          <StandingsTable t={t} rows={t.standings} rounds="beside" />
        </div>
      ) : (
        <p>{whyNoStandings(t) ?? names(peopleIn(t).map(({ id }) => id))}</p>
      )}
      {Array.from({ length: t.round }, (_, index) => (
        <table key={index} class="results">
          <caption>
            Round {index + 1}
            {index < roundsFinished(t) && whyUncounted(t, index + 1) && ", which does not count"}
          </caption>
          <tbody>
            {tablesOf(t, index + 1).map((each) => [
              <tr key={each.table}>
                <th>Table {each.number}</th>
                {SIDES.map((side) => [
                  <td key="who" class="who">
                    <bdi>{names(onSide(each.seats, side))}</bdi>
                  </td>,
                  <td key="score" class="figure">
                    {each.over && <b>{scoresAt(each)?.map((score) => points(score))[side] ?? "–"}</b>}
                  </td>,
                ])}
              </tr>,
              each.note && (
                <tr key={`${each.table} note`}>
                  <td colSpan={5} class="small">
                    Table {each.number} was corrected: <bdi>{each.note}</bdi>
                  </td>
                </tr>
              ),
            ])}
          </tbody>
        </table>
      ))}
    </main>
  );
}
