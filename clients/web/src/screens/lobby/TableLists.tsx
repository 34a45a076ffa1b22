/** The home page's two lists: the user's unfinished games, and the public tables. */

import { useEffect, useState } from "preact/hooks";
import { go } from "../../browser/router";
import { withName } from "../../components/NameDialog";
import { afterChange, factsOf, playersAt, progressAt, publicRows, sizeOf } from "../../logic/lobby";
import { progressOf } from "../../logic/tournament";
import { connection, send } from "../../net/socket";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import type { Row, TournamentRow } from "../../wire";
import { t } from "../../words";

// More would push Play now and Invite friends off a small phone.
const SHOWN_AT_FIRST = 2;

export function useTables() {
  const [mine, setMine] = useState<Row[]>([]);
  const [nights, setNights] = useState<TournamentRow[]>([]);
  const [everyone, setEveryone] = useState<Row[]>([]);
  useEffect(() => {
    const ignore = () => undefined;
    const stops = [
      connection.onEachConnection(() => {
        send("table.mine", {}).then(({ tables }) => setMine(tables), ignore);
        send("lobby.watch", {}).then(({ tables }) => setEveryone(tables), ignore);
        send("tournament.list", {}).then(
          ({ tournaments }) => setNights(tournaments.filter((row) => row.yours || row.invited)),
          ignore,
        );
      }),
      connection.on("lobby", (change) => setEveryone((rows) => afterChange(rows, change))),
    ];
    return () => {
      for (const stop of stops) stop();
      connection.sendIfConnected("lobby.unwatch", {});
    };
  }, []);
  const leave = async (table: string) => {
    await send("table.leave", { table });
    setMine((rows) => rows.filter((row) => row.table !== table));
  };
  return { mine, nights, others: publicRows(everyone, mine), leave };
}

type YourGamesProps = { rows: Row[]; nights: TournamentRow[]; leave: (table: string) => Promise<void> };

export function YourGames({ rows, nights, leave }: YourGamesProps) {
  const [showsAll, setShowsAll] = useState(false);
  const [leaving, setLeaving] = useState<Row>();
  const items = [
    ...nights.map((night) => (
      <li key={night.id} class="table-row row">
        <Return
          to={`/n/${night.id}`}
          name={night.name}
          facts={`${t("lobby.club_night")} · ${night.invited ? t("lobby.director_invites", { name: night.director }) : progressOf(night)}`}
        />
      </li>
    )),
    ...rows.map((row) => (
      <li key={row.table} class="table-row row">
        <Return
          to={`/t/${row.table}`}
          name={row.name}
          facts={`${sizeOf(row)} · ${progressAt(row)} · ${playersAt(row)}`}
        />
        {!row.tournament && !row.daily && (
          <Button class="flat" aria-label={t("lobby.leave_named", row)} does={() => setLeaving(row)}>
            {t("lobby.leave")}
          </Button>
        )}
      </li>
    )),
  ];
  if (!items.length) return null;
  return (
    <section class="panel your-games" aria-label={t("lobby.your_games")}>
      <div class="row">
        <h2 class="grow">{t("lobby.your_games")}</h2>
        {items.length > SHOWN_AT_FIRST && (
          <Button class="flat" aria-expanded={showsAll} does={() => setShowsAll(!showsAll)}>
            {showsAll ? t("lobby.show_fewer") : t("lobby.show_all", { count: items.length })}
          </Button>
        )}
      </div>
      <ul>{items.slice(0, showsAll ? undefined : SHOWN_AT_FIRST)}</ul>
      {leaving && (
        <ConfirmDialog
          title={t("lobby.leave_question", leaving)}
          verb={t("lobby.leave_table")}
          does={() => leave(leaving.table)}
          onClose={() => setLeaving(undefined)}
        >
          {t("lobby.leaving_caution", {
            started: leaving.status === "playing",
            rated: Boolean(leaving.rated),
          })}
        </ConfirmDialog>
      )}
    </section>
  );
}

function Return({ to, name, facts }: { to: string; name: string; facts: string }) {
  return (
    <Link class="return button" href={to} aria-label={t("lobby.return_to", { name })}>
      <span class="grow">
        <span class="clipped">{name}</span>
        <span class="quiet small clipped">{facts}</span>
      </span>
      <Icon name="forward" />
    </Link>
  );
}

export function PublicTables({ rows }: { rows: Row[] }) {
  return (
    <section class="panel">
      <h2>{t("lobby.public_tables")}</h2>
      {rows.length === 0 && <p class="table-row quiet">{t("lobby.no_public_tables")}</p>}
      <ul>
        {rows.map((row) => (
          <PublicTable key={row.table} row={row} />
        ))}
      </ul>
    </section>
  );
}

function PublicTable({ row }: { row: Row }) {
  const { table } = row;
  const sit = () => withName(() => send("table.join", { table }).then(() => go(`/t/${table}`)));
  return (
    <li class="table-row public row wrap">
      <div class="grow">
        <h3>{row.name}</h3>
        <p class="small">{playersAt(row)}</p>
        <p class="quiet small">{factsOf(row)}</p>
      </div>
      <div class="row">
        {row.free_seats.length > 0 && (
          <Button class="main" does={sit} aria-label={t("lobby.sit_at", row)}>
            {t("lobby.sit")}
          </Button>
        )}
        <Link class="button" href={`/t/${table}`} aria-label={t("lobby.watch_named", row)}>
          {t("lobby.watch")}
        </Link>
      </div>
    </li>
  );
}
