/** Sheets for the noticeboard: a round's draw, and the results, which before the start are a poster with the link. */

import { byName, drawByName } from "../../logic/hall";
import { isVoid, peopleIn, roundsFinished, tablesOf, whyNoStandings } from "../../logic/standings";
import { type Live, progressOf } from "../../logic/tournament";
import { t } from "../../words";
import { Byes, DrawByName, DrawByTable } from "./Draw";
import { JoinCode } from "./JoinCode";
import { Paper } from "./Paper";
import { AboutByes, StandingsTable } from "./Standings";

export function PrintedDraw({ night }: { night: Live }) {
  const { round } = night;
  const heading = (wall: string) => (
    <header>
      <h1>{t("draw.title", { round, wall })}</h1>
      <bdi>{night.name}</bdi>
    </header>
  );
  return (
    <Paper night={night}>
      {night.status === "playing" ? (
        <>
          <section class="leaf">
            {heading("tables")}
            <DrawByTable night={night} tables={tablesOf(night, round)} />
            <Byes night={night} round={round} />
          </section>
          <section class="leaf">
            {heading("names")}
            <DrawByName places={drawByName(night)} withPartners />
          </section>
        </>
      ) : (
        <p>{t("director.no_round")}</p>
      )}
    </Paper>
  );
}

export function Printout({ night }: { night: Live }) {
  const rounds = Array.from({ length: night.round }, (_, index) => index + 1);
  return (
    <Paper night={night}>
      <header>
        <h1>
          <bdi>{night.name}</bdi>
        </h1>
        <p>{t("night.printed", { progress: progressOf(night), day: Date.now() })}</p>
      </header>
      <p class="small">
        {night.settings.summary.join(" · ")}
        <br />
        {t("night.scoring", { scoring: night.settings.scoring })}
      </p>
      {night.status !== "over" && night.settings.cards === "online" && (
        <JoinCode night={night} where="paper" />
      )}
      {night.standings.length > 0 ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div class="sideways" tabIndex={0} style={{ "--rounds": roundsFinished(night) }}>
          <StandingsTable night={night} rows={night.standings} rounds="beside" />
          <AboutByes night={night} />
        </div>
      ) : whyNoStandings(night) ? (
        <p>{whyNoStandings(night)}</p>
      ) : (
        <ul class="arrivals">
          {peopleIn(night)
            .sort(byName)
            .map(({ id, name }) => (
              <li key={id}>
                <bdi>{name}</bdi>
              </li>
            ))}
        </ul>
      )}
      {rounds.map((round) => {
        const isOut = round <= roundsFinished(night) && isVoid(night, round);
        const tables = tablesOf(night, round);
        return (
          <section key={round} class="results">
            <h2>{t(isOut ? "night.round_void" : "night.round", { round })}</h2>
            {!tables[0]?.void && <DrawByTable night={night} tables={tables} />}
            <Byes night={night} round={round} />
          </section>
        );
      })}
    </Paper>
  );
}
