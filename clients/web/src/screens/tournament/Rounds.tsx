/** Each round's tables: how they are getting on, and what the director can do to one. */

import { useState } from "preact/hooks";
import {
  isVoid,
  type Names,
  namesIn,
  onSide,
  roundsFinished,
  SIDES,
  scoresAt,
  tableInWords,
  tablesOf,
} from "../../logic/standings";
import { actionIn, type Live } from "../../logic/tournament";
import { send } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import type { RoundTable } from "../../wire";
import { rich, t } from "../../words";
import { Boards } from "./Boards";
import { Confirm } from "./Confirm";
import { Correction } from "./Correction";
import { Fold } from "./Fold";

export function ThisRound({ night }: { night: Live }) {
  return (
    <section class="panel stack">
      <h2>{t("night.round_tables", { round: night.round })}</h2>
      {night.sealed && <p class="quiet small">{t("night.sealed")}</p>}
      <Tables night={night} round={night.round} />
      {night.byes.length > 0 && (
        <p class="small">{t("night.sitting_out", { names: namesIn(night)(night.byes) })}</p>
      )}
    </section>
  );
}

export function EarlierRounds({ night }: { night: Live }) {
  const finished = roundsFinished(night);
  const isDuplicate = night.format === "duplicate";
  return (
    <>
      {Array.from({ length: finished }, (_, index) => finished - index).map((round) => (
        <Fold key={round} title={t("night.round_results", { round, format: night.format })} class="panel">
          {isVoid(night, round) && <p class="small">{t("night.void_round")}</p>}
          {/* A correction is announced, and changes the hands. */}
          {isDuplicate && <Boards key={night.announcements.slice(-1)[0]?.id} night={night} round={round} />}
          {isDuplicate && <h3>{t("night.table_totals")}</h3>}
          <Tables night={night} round={round} />
        </Fold>
      ))}
    </>
  );
}

function Tables({ night, round }: { night: Live; round: number }) {
  const names = namesIn(night);
  return (
    <ul class="matches">
      {tablesOf(night, round).map((table) => (
        <Table key={table.table} {...{ night, table, names }} />
      ))}
    </ul>
  );
}

function Table({ night, table, names }: { night: Live; table: RoundTable; names: Names }) {
  const [open, setOpen] = useState<"end_table" | "correct">();
  const close = () => setOpen(undefined);
  const { number, over } = table;
  const scores = scoresAt(table);
  const isSealed = night.sealed && table.round === night.round;
  const command = over ? "correct" : "end_table";
  const isOwn = night.you?.table === table.table;
  return (
    <li>
      <div class="row">
        <h3 class="grow">
          {t("night.table", { table: number })} <span class="quiet small">{tableInWords(night, table)}</span>
        </h3>
        {!over && !isSealed && !isOwn && (
          <Link
            class="button"
            href={`/t/${table.table}`}
            aria-label={t("night.watch_table", { table: number })}
          >
            {t("lobby.watch")}
          </Link>
        )}
        {over && table.started && !isSealed && (
          <Link
            class="button"
            href={`/g/${table.table}`}
            aria-label={t("night.replay_table", { table: number })}
          >
            {t("replay.title")}
          </Link>
        )}
        {!(over && isSealed) && actionIn(night, command) && (
          <Button
            aria-label={t("director.for_table_named", { command, table: number })}
            does={() => setOpen(command)}
          >
            {t("director.for_table", { command })}
          </Button>
        )}
      </div>
      {SIDES.map((side) => (
        <p key={side} class="row">
          <bdi class="grow">{names(onSide(table.seats, side))}</bdi>
          {scores && <b class="figure">{t("form.points", { value: scores[side] ?? 0 })}</b>}
        </p>
      ))}
      {table.note && (
        <p class="quiet small">{rich("night.corrected_note", { note: <bdi>{table.note}</bdi> })}</p>
      )}
      {open === "end_table" && (
        <Confirm
          night={night}
          command={open}
          what={`${number}`}
          does={() => send("tournament.end_table", { tournament: night.id, table: table.table })}
          onClose={close}
        />
      )}
      {open === "correct" && <Correction night={night} table={table} onClose={close} />}
    </li>
  );
}
