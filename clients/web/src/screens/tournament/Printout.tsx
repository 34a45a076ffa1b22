/** A sheet for the noticeboard: before the start a poster with the link, and later every result. */

import {
  isVoid,
  namesIn,
  onSide,
  peopleIn,
  roundsFinished,
  SIDES,
  scoresAt,
  tablesOf,
  whyNoStandings,
} from "../../logic/standings";
import { type Live, progressOf } from "../../logic/tournament";
import { Button } from "../../ui/controls";
import { useTitle } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { rich, t } from "../../words";
import { JoinCode } from "./JoinCode";
import { StandingsTable } from "./Standings";

export function Printout({ night }: { night: Live }) {
  useTitle(night.name);
  const names = namesIn(night);
  return (
    <main class="printout stack">
      <div class="row unprinted">
        <Link class="button" href={`/n/${night.id}`}>
          {t("common.back")}
        </Link>
        <Button class="main" does={() => print()}>
          {t("night.print")}
        </Button>
      </div>
      <div>
        <h1>
          <bdi>{night.name}</bdi>
        </h1>
        <p>{t("night.printed", { progress: progressOf(night), day: Date.now() })}</p>
        <p class="small">
          {night.settings.summary.join(" · ")}
          <br />
          {t("night.scoring", { scoring: night.settings.scoring })}
        </p>
      </div>
      {night.status !== "over" && <JoinCode id={night.id} where="paper" />}
      {night.standings.length > 0 ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div class="sideways" tabIndex={0}>
          <StandingsTable night={night} rows={night.standings} rounds="beside" />
        </div>
      ) : (
        <p>{whyNoStandings(night) ?? names(peopleIn(night).map(({ id }) => id))}</p>
      )}
      {Array.from({ length: night.round }, (_, index) => (
        <table key={index} class="results">
          <caption>
            {t(
              index < roundsFinished(night) && isVoid(night, index + 1) ? "night.round_void" : "night.round",
              { round: index + 1 },
            )}
          </caption>
          <tbody>
            {tablesOf(night, index + 1).map((each) => [
              <tr key={each.table}>
                <th>{t("night.table", { table: each.number })}</th>
                {SIDES.map((side) => [
                  <td key="who" class="who">
                    <bdi>{names(onSide(each.seats, side))}</bdi>
                  </td>,
                  <td key="score" class="figure">
                    {each.over && (
                      <b>{scoresAt(each)?.map((value) => t("form.points", { value }))[side] ?? "–"}</b>
                    )}
                  </td>,
                ])}
              </tr>,
              each.note && (
                <tr key={`${each.table} note`}>
                  <td colSpan={5} class="small">
                    {rich("night.table_corrected", { table: each.number, note: <bdi>{each.note}</bdi> })}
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
