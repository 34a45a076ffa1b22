/** A score slip for each table of the round, four to a page. The director's have each table's code for its pad. */

import { useInvitation } from "../../components/Invite";
import { QrCode } from "../../components/QrCode";
import { inviteLink } from "../../logic/inviteLink";
import { namesIn, onSide, SIDES, tablesOf } from "../../logic/standings";
import type { Live } from "../../logic/tournament";
import type { RoundTable } from "../../wire";
import { t } from "../../words";
import { Side } from "./Draw";
import { Paper } from "./Paper";

const MOST_LINES = 16;

export function Slips({ night }: { night: Live }) {
  const invitation = useInvitation("");
  const tables = night.status === "playing" ? tablesOf(night, night.round) : [];
  const linkTo = (pad?: string | null) =>
    pad && invitation?.origin ? inviteLink(invitation.origin, `/p/${pad}`, invitation.code) : undefined;
  return (
    <Paper night={night}>
      <h1 class="unprinted">{t("draw.paper", { paper: "slips" })}</h1>
      {tables.length === 0 && <p>{t("director.no_round")}</p>}
      {tables[0]?.pad && invitation && !invitation.origin && <p class="unprinted">{t("draw.no_codes")}</p>}
      <div class="slips">
        {tables.map((table) => (
          <Slip key={table.table} night={night} table={table} link={linkTo(table.pad)} />
        ))}
      </div>
    </Paper>
  );
}

function Slip({ night, table, link }: { night: Live; table: RoundTable; link?: string }) {
  const names = namesIn(night);
  return (
    <section class="slip">
      <div class="stack">
        <header>
          <h2>{t("draw.slip", { table: table.number, round: table.round })}</h2>
          <bdi class="small">{night.name}</bdi>
        </header>
        <table>
          <thead>
            <tr>
              <th>{t("draw.bid")}</th>
              {SIDES.map((side) => (
                <th key={side}>
                  <Side names={names} users={onSide(table.seats, side)} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {Array.from({ length: Math.min(night.settings.hands, MOST_LINES) }, (_, index) => (
              <tr key={index}>
                <th>{index + 1}</th>
                <td />
                <td />
              </tr>
            ))}
            <tr class="sum">
              <th>{t("table.total")}</th>
              <td />
              <td />
            </tr>
          </tbody>
        </table>
        {link && (
          <div class="join-code small">
            <QrCode text={link} />
            <p>
              {t("draw.scan_for_pad")}
              <br />
              <b>{link.split(/(?=\/p\/)/).map((part) => [part, <wbr key={part} />])}</b>
            </p>
          </div>
        )}
      </div>
    </section>
  );
}
