/** The draw and the standings for a wall. Nobody scrolls a wall, so it turns its own pages. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { keepAwake, whyNoWakeLock } from "../../browser/wakeLock";
import { byName, drawByName, type Wall, wallsOf } from "../../logic/hall";
import {
  inParts,
  peopleIn,
  roomInWords,
  roundsFinished,
  tablesOf,
  whyNoStandings,
  winnersInWords,
} from "../../logic/standings";
import { type Live, progressOf } from "../../logic/tournament";
import { Button } from "../../ui/controls";
import { useTitle } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { t } from "../../words";
import { Said } from "./Announcements";
import { Byes, DrawByName, DrawByTable } from "./Draw";
import { Fitted } from "./Fitted";
import { JoinCode } from "./JoinCode";
import { StandingsTable } from "./Standings";
import { RoundClock } from "./Status";

const PAGE_MS = 12_000;
// With more, the type would be too small for the back of a hall.
const [ROWS, TABLES] = [16, 8];

export function Projector({ night }: { night: Live }) {
  const [turn, setTurn] = useState(0);
  const [held, hold] = useState<Wall>();
  useTitle(night.name);
  useEffect(() => (whyNoWakeLock() ? undefined : keepAwake()), []);
  useEffect(() => {
    setTurn(0);
    const timer = setInterval(() => setTurn((count) => count + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, [night.round, held]);
  const { offered, inTurn } = wallsOf(night);
  const pages = (held && offered.includes(held) ? [held] : inTurn).flatMap((wall) =>
    pagesOf(night, wall).map((content, index, all) => ({
      wall,
      content,
      page: index + 1,
      pages: all.length,
    })),
  );
  const shown = pages[turn % pages.length];
  const latest = night.announcements.slice(-1)[0];
  return (
    <main class="projector">
      <div class="stack">
        {shown && (
          <h2>
            {titleOf(night, shown.wall)}{" "}
            {shown.pages > 1 && <span class="quiet">{t("night.page", shown)}</span>}
          </h2>
        )}
        <Fitted>{shown?.content}</Fitted>
        {offered.length > 1 && (
          <fieldset class="walls row wrap" aria-label={t("draw.hold")}>
            {offered.map((wall) => (
              <Button
                key={wall}
                aria-pressed={wall === held}
                does={() => hold(wall === held ? undefined : wall)}
              >
                {t("draw.wall", { wall })}
              </Button>
            ))}
          </fieldset>
        )}
      </div>
      <div class="stack at-a-glance">
        <h1>
          <Link href={`/n/${night.id}`}>{night.name}</Link>
        </h1>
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
        <JoinCode night={night} where="wall" />
      </div>
    </main>
  );
}

function titleOf(night: Live, wall: Wall): string {
  if (wall === "standings")
    return t("night.standings", { status: night.status, round: roundsFinished(night) });
  if (wall !== "people") return t("draw.title", { round: night.round, wall });
  return whyNoStandings(night) ?? t("night.players", { count: peopleIn(night).length });
}

function pagesOf(night: Live, wall: Wall): ComponentChildren[] {
  const abreast = <T,>(rows: T[], columns: number, draw: (column: T[]) => ComponentChildren) =>
    inParts(rows, columns * ROWS).map((page, index) => (
      <div key={index} class="abreast">
        {inParts(page, ROWS).map(draw)}
      </div>
    ));
  switch (wall) {
    case "names":
      return abreast(drawByName(night), 2, (places) => <DrawByName places={places} />);
    case "tables":
      return inParts(tablesOf(night, night.round), TABLES).map((tables, index) => (
        <div key={index}>
          <DrawByTable night={night} tables={tables} />
          <Byes night={night} round={night.round} />
        </div>
      ));
    case "standings":
      // A pair's two names need the whole width.
      return abreast(night.standings, night.settings.pairs ? 1 : 2, (rows) => (
        <StandingsTable night={night} rows={rows} />
      ));
    case "people":
      return abreast(peopleIn(night).sort(byName), 3, (people) => (
        <ul>
          {people.map(({ id, name }) => (
            <li key={id}>
              <bdi>{name}</bdi>
            </li>
          ))}
        </ul>
      ));
  }
}
