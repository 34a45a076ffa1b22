/** Each round's tables: how they are getting on, and what the director can do to one. */

import { useState } from "preact/hooks";
import { points } from "../../logic/notation";
import {
  type Names,
  namesIn,
  onSide,
  roundsFinished,
  SIDES,
  scoresAt,
  tableInWords,
  tablesOf,
  whyUncounted,
} from "../../logic/standings";
import { actionIn, type Live } from "../../logic/tournament";
import { send } from "../../net/socket";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import type { RoundTable } from "../../wire";
import { Boards } from "./Boards";
import { Correction } from "./Correction";
import { Fold } from "./Fold";

export function ThisRound({ t }: { t: Live }) {
  return (
    <section class="panel stack">
      <h2>Round {t.round}'s tables</h2>
      {t.sealed && (
        <p class="quiet small">
          Every table has the same deals, so none can be watched until the round is over.
        </p>
      )}
      <Tables t={t} round={t.round} />
      {t.byes.length > 0 && <p class="small">Sitting out with a bye: {namesIn(t)(t.byes)}.</p>}
    </section>
  );
}

export function EarlierRounds({ t }: { t: Live }) {
  const finished = roundsFinished(t);
  const isDuplicate = t.format === "duplicate";
  return (
    <>
      {Array.from({ length: finished }, (_, index) => finished - index).map((round) => (
        <Fold
          key={round}
          title={`Round ${round}${isDuplicate ? ", hand by hand" : "'s results"}`}
          class="panel"
        >
          {whyUncounted(t, round) && <p class="small">{whyUncounted(t, round)}</p>}
          {/* A correction is announced, and changes the hands. */}
          {isDuplicate && <Boards key={t.announcements.slice(-1)[0]?.id} t={t} round={round} />}
          {isDuplicate && <h3>Each table's totals</h3>}
          <Tables t={t} round={round} />
        </Fold>
      ))}
    </>
  );
}

function Tables({ t, round }: { t: Live; round: number }) {
  const names = namesIn(t);
  return (
    <ul class="matches">
      {tablesOf(t, round).map((table) => (
        <Table key={table.table} {...{ t, table, names }} />
      ))}
    </ul>
  );
}

function Table({ t, table, names }: { t: Live; table: RoundTable; names: Names }) {
  const [open, setOpen] = useState<"end" | "correct">();
  const close = () => setOpen(undefined);
  const { number, over } = table;
  const scores = scoresAt(table);
  const isSealed = t.sealed && table.round === t.round;
  const isOwn = t.you?.table === table.table;
  return (
    <li>
      <div class="row">
        <h3 class="grow">
          Table {number} <span class="quiet small">{tableInWords(t, table)}</span>
        </h3>
        {!over && !isSealed && !isOwn && (
          <Link class="button" href={`/t/${table.table}`} aria-label={`Watch table ${number}`}>
            Watch
          </Link>
        )}
        {over && table.started && !isSealed && (
          <Link class="button" href={`/g/${table.table}`} aria-label={`Replay table ${number}`}>
            Replay
          </Link>
        )}
        {!over && actionIn(t, "tournament.end_table") && (
          <Button aria-label={`End table ${number}`} does={() => setOpen("end")}>
            End…
          </Button>
        )}
        {over && !isSealed && actionIn(t, "tournament.correct") && (
          <Button aria-label={`Correct table ${number}`} does={() => setOpen("correct")}>
            Correct…
          </Button>
        )}
      </div>
      {SIDES.map((side) => (
        <p key={side} class="row">
          <bdi class="grow">{names(onSide(table.seats, side))}</bdi>
          {scores && <b class="figure">{points(scores[side] ?? 0)}</b>}
        </p>
      ))}
      {table.note && (
        <p class="quiet small">
          Corrected: <bdi>{table.note}</bdi>
        </p>
      )}
      {open === "end" && (
        <ConfirmDialog
          title={`End table ${number}?`}
          verb="End the game"
          does={() => send("tournament.end_table", { tournament: t.id, table: table.table })}
          onClose={close}
        >
          Its score stands as it is now. The hand in play is not scored.
        </ConfirmDialog>
      )}
      {open === "correct" && <Correction t={t} table={table} onClose={close} />}
    </li>
  );
}
