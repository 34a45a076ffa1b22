import { useEffect, useState } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { progressOf } from "../../logic/tournament";
import { connection, send } from "../../net/socket";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import type { TournamentRow } from "../../wire";
import { rich, t } from "../../words";
import { NewNight } from "./NewNight";

export function NightsPage() {
  const [rows, setRows] = useState<TournamentRow[]>([]);
  useEffect(
    () =>
      connection.onEachConnection(() =>
        attempt(send("tournament.list", {}).then(({ tournaments }) => setRows(tournaments))),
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
      <section class="panel stack">
        <h2>{t("director.make_one")}</h2>
        <NewNight />
      </section>
      <Nights which="public" rows={rows.filter(({ yours, invited }) => !yours && !invited)} />
    </Page>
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
