/** The standings for a wall. Nobody scrolls a wall, so a long list turns its own pages. */

import { useEffect, useState } from "preact/hooks";
import { pageOf, peopleIn, roomInWords, whyNoStandings, winnersInWords } from "../../logic/standings";
import { type Live, progressOf } from "../../logic/tournament";
import { useTitle } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { t } from "../../words";
import { Said } from "./Announcements";
import { JoinCode } from "./JoinCode";
import { StandingsTable } from "./Standings";
import { RoundClock } from "./Status";

const PAGE_MS = 10_000;
// What fits the screen's height, to which the type is scaled.
const ROWS_IN_A_COLUMN = 14;
const NAMES_ON_A_PAGE = 3 * ROWS_IN_A_COLUMN;

export function Projector({ night }: { night: Live }) {
  const [turn, setTurn] = useState(0);
  useTitle(night.name);
  useEffect(() => {
    const timer = setInterval(() => setTurn((count) => count + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  const hasResults = night.standings.length > 0;
  // A pair's two names need the whole width.
  const rows = pageOf(night.standings, ROWS_IN_A_COLUMN * (night.settings.pairs ? 1 : 2), turn);
  const people = pageOf(peopleIn(night), NAMES_ON_A_PAGE, turn);
  const { page, pages } = hasResults ? rows : people;
  const columns = [rows.items.slice(0, ROWS_IN_A_COLUMN), rows.items.slice(ROWS_IN_A_COLUMN)];
  const latest = night.announcements.slice(-1)[0];
  return (
    <main class="projector">
      <div class="stack">
        <h1 class="clipped">
          <Link href={`/n/${night.id}`}>{night.name}</Link>
        </h1>
        {whyNoStandings(night) && <p>{whyNoStandings(night)}</p>}
        {hasResults ? (
          <div class="abreast">
            {columns.map(
              (column, index) =>
                column.length > 0 && <StandingsTable key={index} night={night} rows={column} />,
            )}
          </div>
        ) : (
          <ul class="arrivals">
            {people.items.map(({ id, name }) => (
              <li key={id} class="clipped">
                <bdi>{name}</bdi>
              </li>
            ))}
          </ul>
        )}
        {pages > 1 && <p class="quiet">{t("night.page", { page, pages })}</p>}
      </div>
      <div class="stack at-a-glance">
        <div>
          <h2>{progressOf(night)}</h2>
          <p class="quiet">{(night.status === "over" && winnersInWords(night)) || roomInWords(night)}</p>
        </div>
        <RoundClock night={night} />
        {latest && (
          <div class="said-to-all">
            <Said announcement={latest} />
          </div>
        )}
        <JoinCode id={night.id} where={night.status === "over" ? "over" : "wall"} />
      </div>
    </main>
  );
}
