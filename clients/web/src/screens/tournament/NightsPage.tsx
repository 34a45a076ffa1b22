import { useEffect, useState } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { counted } from "../../logic/notation";
import { progressOf } from "../../logic/tournament";
import { connection, send } from "../../net/socket";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import type { TournamentRow } from "../../wire";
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
    <Page title="Club night" narrow>
      <div>
        <h1>Club night</h1>
        <p class="quiet">
          Share one link and press one button. The seating, the clock and the adding up are done for you.
        </p>
      </div>
      <Nights title="Yours" rows={rows.filter(({ yours }) => yours)} />
      <Nights title="You are invited" rows={rows.filter(({ invited }) => invited)} />
      <section class="panel stack">
        <h2>Make one</h2>
        <NewNight />
      </section>
      <Nights title="Open to all" rows={rows.filter(({ yours, invited }) => !yours && !invited)} />
    </Page>
  );
}

function Nights({ title, rows }: { title: string; rows: TournamentRow[] }) {
  if (!rows.length) return null;
  return (
    <section class="panel">
      <h2>{title}</h2>
      <ul class="games">
        {rows.map((row) => (
          <li key={row.id}>
            <Link href={`/n/${row.id}`}>
              <b class="team-0">
                <bdi>{row.name}</bdi>
              </b>
              <br />
              <span class="quiet small">
                {progressOf(row)} · {row.format.replace("_", " ")} · {counted(row.entrants, "player")} ·
                directed by <bdi>{row.director}</bdi>
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
