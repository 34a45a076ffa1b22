import { useEffect, useState } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { progressOf } from "../../logic/tournament";
import { connection, send } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Fold } from "../../ui/Fold";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import type { FinishedNight, TournamentRow } from "../../wire";
import { rich, t } from "../../words";
import { repeat } from "./Director";
import { NewNight } from "./NewNight";

const SEASONS_SHOWN = 3;

export function NightsPage() {
  const [rows, setRows] = useState<TournamentRow[]>([]);
  const [finished, setFinished] = useState<FinishedNight[]>([]);
  useEffect(
    () =>
      connection.onEachConnection(() =>
        attempt(
          send("tournament.list", { finished: true }).then((answer) => {
            setRows(answer.tournaments);
            setFinished(answer.finished ?? []);
          }),
        ),
      ),
    [],
  );
  return (
    <Page title={t("lobby.club_night")} narrow>
      <div>
        <h1>{t("lobby.club_night")}</h1>
        <p class="quiet">{t("night.pitch")}</p>
      </div>
      <Nights which="yours" rows={rows.filter(({ yours }) => yours)} />
      <Nights which="invited" rows={rows.filter(({ invited }) => invited)} />
      <Seasons finished={finished} />
      <section class="panel stack">
        <h2>{t(finished.length ? "members.new_season" : "director.make_one")}</h2>
        <NewNight />
      </section>
      <Nights which="public" rows={rows.filter(({ yours, invited }) => !yours && !invited)} />
    </Page>
  );
}

/** The nights that the user has directed. Each season goes on from its latest. */
function Seasons({ finished }: { finished: FinishedNight[] }) {
  if (!finished.length) return null;
  const latest = finished.filter((night) => night === finished.find(({ series }) => series === night.series));
  const shown = latest.slice(0, SEASONS_SHOWN);
  const earlier = finished.filter((night) => !shown.includes(night));
  const link = (night: FinishedNight) => (
    <Link href={`/n/${night.id}`}>
      <b class="team-0">
        <bdi>{night.name}</bdi>
      </b>
      <br />
      <span class="quiet small">
        {t("history.date", { day: night.finished_at })} · {t("night.format", night)}
      </span>
    </Link>
  );
  return (
    <section class="panel">
      <h2>{t("members.directed")}</h2>
      <ul class="games seasons">
        {shown.map((night, index) => (
          <li key={night.id} class="row wrap">
            {link(night)}
            <Button class={index ? undefined : "main"} does={() => repeat(night.id)}>
              {t("members.next_night")}
            </Button>
          </li>
        ))}
      </ul>
      {earlier.length > 0 && (
        <Fold title={t("history.older_nights")}>
          <ul class="games">
            {earlier.map((night) => (
              <li key={night.id}>{link(night)}</li>
            ))}
          </ul>
        </Fold>
      )}
    </section>
  );
}

function Nights({ which, rows }: { which: string; rows: TournamentRow[] }) {
  if (!rows.length) return null;
  return (
    <section class="panel">
      <h2>{t("night.list", { which })}</h2>
      <ul class="games">
        {rows.map((row) => (
          <li key={row.id}>
            <Link href={`/n/${row.id}`}>
              <b class="team-0">
                <bdi>{row.name}</bdi>
              </b>
              <br />
              <span class="quiet small">
                {rich("night.listed", {
                  progress: progressOf(row),
                  format: t("night.format", { format: row.format }),
                  count: row.entrants,
                  director: <bdi>{row.director}</bdi>,
                })}
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
