import { useState } from "preact/hooks";
import { namesIn, roundScores, roundsFinished, rowOf } from "../../logic/standings";
import { scoreIn } from "../../logic/tournament";
import { me } from "../../net/identity";
import { Button } from "../../ui/controls";
import type { Standing, Tournament } from "../../wire";
import { sentences, t } from "../../words";

const SHOWN_AT_FIRST = 40;

const isOnlyByes = ({ how }: Standing) => how.includes("bye") && !how.includes("played");

export function Standings({ night }: { night: Tournament }) {
  const [showsAll, setShowsAll] = useState(false);
  const own = rowOf(night, me.value?.id);
  const rows = night.standings.filter((row, index) => showsAll || index < SHOWN_AT_FIRST || row === own);
  return (
    <section class="panel stack">
      <h2>{t("night.standings", { status: night.status, round: roundsFinished(night) })}</h2>
      <StandingsTable {...{ night, rows, own }} rounds="beneath" />
      <AboutByes night={night} />
      {rows.length < night.standings.length && (
        <Button does={() => setShowsAll(true)}>
          {t("lobby.show_all", { count: night.standings.length })}
        </Button>
      )}
    </section>
  );
}

export function AboutByes({ night }: { night: Tournament }) {
  const has = (how: Standing["how"][number]) => night.standings.some((row) => row.how.includes(how));
  const about = sentences(has("bye") && t("draw.about_byes"), has("missed") && t("draw.about_missed"));
  return about ? <p class="quiet small">{about}</p> : null;
}

/** `rounds` says where each round's score goes, if anywhere. */
type Props = { night: Tournament; rows: Standing[]; own?: Standing; rounds?: "beneath" | "beside" };

export function StandingsTable({ night, rows, own, rounds }: Props) {
  const names = namesIn(night);
  const hasDifference = rows.some(({ difference }) => difference !== undefined);
  return (
    <table class="rankings">
      <thead>
        <tr>
          <th aria-label={t("night.rank")}>#</th>
          <th class="who">{t(night.settings.pairs ? "night.pair" : "common.player")}</th>
          {rounds === "beside" &&
            rows[0]?.rounds.map((_, index) => (
              <th key={index} class="figure">
                {t("night.round_short", { round: index + 1 })}
              </th>
            ))}
          {hasDifference && <th class="figure">{t("night.difference_short")}</th>}
          <th class="figure">{t("common.score")}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.players.join()} class={row === own ? "own" : row.bot ? "quiet" : undefined}>
            <td>{row.bot ? "–" : row.rank}</td>
            <td class="who">
              <bdi>{names(row.players)}</bdi>
              {!rounds && isOnlyByes(row) && <small class="quiet">{t("draw.bye")}</small>}
              {rounds === "beneath" && row.how.join() !== "played" && (
                <div class="quiet small">{roundScores(night, row).join(" · ")}</div>
              )}
            </td>
            {rounds === "beside" &&
              roundScores(night, row).map((score, index) => (
                <td key={index} class="figure">
                  {row.how[index] === "played" ? score : <small>{score}</small>}
                </td>
              ))}
            {hasDifference && <td class="figure">{t("form.signed", { value: row.difference ?? 0 })}</td>}
            <td class="figure">
              <b>{scoreIn(night, row.score)}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
