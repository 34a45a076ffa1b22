/** Each round's tables: how they are getting on, and what the director can do to one. */

import { useState } from "preact/hooks";
import {
  isVoid,
  type Names,
  namesIn,
  onSide,
  SIDES,
  scoresAt,
  tableInWords,
  tablesOf,
} from "../../logic/standings";
import { actionIn, type Live } from "../../logic/tournament";
import { send } from "../../net/socket";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button } from "../../ui/controls";
import { Fold } from "../../ui/Fold";
import { Link } from "../../ui/Link";
import type { RoundTable } from "../../wire";
import { rich, t } from "../../words";
import { Boards } from "./Boards";
import { Confirm } from "./Confirm";
import { Correction } from "./Correction";
import { Byes } from "./Draw";
import { Results } from "./Results";

/** A hall's director keeps the latest round in view once it is over, since they may still be typing in it. */
const roundOnTop = (night: Live) =>
  night.status === "playing" || (typesResults(night, night.round) && night.round) ? night.round : undefined;

const typesResults = (night: Live, round: number) =>
  night.settings.cards === "real" &&
  actionIn(night, "result") !== undefined &&
  !tablesOf(night, round)[0]?.void;

export function ThisRound({ night }: { night: Live }) {
  const round = roundOnTop(night);
  if (!round) return null;
  const isTyped = typesResults(night, round);
  const missing = tablesOf(night, round).filter(({ over }) => !over);
  return (
    <section key={round} class="panel stack">
      <h2>
        {isTyped
          ? t("night.round_results", { round, format: night.format })
          : t("night.round_tables", { round })}
      </h2>
      {night.sealed && <p class="quiet small">{t("night.sealed")}</p>}
      {isTyped && <p class="quiet small">{t("draw.how_to_type")}</p>}
      {isTyped && (
        <p role="status" class={`outstanding ${missing.length ? "team-0" : "gain"}`}>
          {t("draw.missing", { count: missing.length, tables: missing.map(({ number }) => number) })}
        </p>
      )}
      <Tables night={night} round={round} />
      <Byes night={night} round={round} />
      {night.status !== "playing" && <VoidRound night={night} round={round} />}
    </section>
  );
}

export function VoidRound({ night, round }: { night: Live; round: number }) {
  const [isOpen, setOpen] = useState(false);
  if (!actionIn(night, "void_round") || tablesOf(night, round)[0]?.void) return null;
  return (
    <>
      <Button does={() => setOpen(true)}>
        {t("night.more", { label: t("hall.void_round", { round }) })}
      </Button>
      {isOpen && (
        <ConfirmDialog
          title={t("draw.void_question", { round })}
          verb={t("draw.void_verb")}
          does={() => send("tournament.void_round", { tournament: night.id, round })}
          onClose={() => setOpen(false)}
        >
          {actionIn(night, "void_round")?.caution}
        </ConfirmDialog>
      )}
    </>
  );
}

export function EarlierRounds({ night }: { night: Live }) {
  const finished = roundOnTop(night) ? night.round - 1 : night.round;
  const isDuplicate = night.format === "duplicate";
  return (
    <>
      {Array.from({ length: finished }, (_, index) => finished - index).map((round) => (
        <Fold key={round} title={t("night.round_results", { round, format: night.format })} class="panel">
          {isVoid(night, round) && (
            <p class="small">
              {tablesOf(night, round)[0]?.void ? t("hall.round_void", { round }) : t("night.void_round")}
            </p>
          )}
          {/* A correction is announced, and changes the hands. */}
          {isDuplicate && <Boards key={night.announcements.slice(-1)[0]?.id} night={night} round={round} />}
          {isDuplicate && <h3>{t("night.table_totals")}</h3>}
          <Tables night={night} round={round} />
          <Byes night={night} round={round} />
          <VoidRound night={night} round={round} />
        </Fold>
      ))}
    </>
  );
}

function Tables({ night, round }: { night: Live; round: number }) {
  if (typesResults(night, round)) return <Results night={night} round={round} />;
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
  const isLive = night.settings.cards === "online";
  const isOwn = night.you?.table === table.table;
  return (
    <li>
      <div class="row">
        <h3 class="grow">
          {t("night.table", { table: number })} <span class="quiet small">{tableInWords(night, table)}</span>
        </h3>
        {isLive && !over && !isSealed && !isOwn && (
          <Link
            class="button"
            href={`/t/${table.table}`}
            aria-label={t("night.watch_table", { table: number })}
          >
            {t("lobby.watch")}
          </Link>
        )}
        {isLive && over && table.started && !isSealed && (
          <Link
            class="button"
            href={`/g/${table.table}`}
            aria-label={t("night.replay_table", { table: number })}
          >
            {t("replay.title")}
          </Link>
        )}
        {!(over && isSealed) && !table.void && actionIn(night, command) && (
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
