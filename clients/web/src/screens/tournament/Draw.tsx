/** Who sits where in this round, for a wall or for paper. */

import type { Place } from "../../logic/hall";
import { byesIn, type Names, namesIn, onSide, SIDES, scoresAt } from "../../logic/standings";
import type { RoundTable, Tournament } from "../../wire";
import { rich, t } from "../../words";

export function DrawByName({ places, withPartners }: { places: Place[]; withPartners?: boolean }) {
  return (
    <table class="by-name">
      <thead>
        <tr>
          <th>{t("common.player")}</th>
          <th class="at">{t("director.field", { field: "table" })}</th>
          {withPartners && <th>{t("common.partner")}</th>}
        </tr>
      </thead>
      <tbody>
        {places.map(({ id, name, table, partner }) => (
          <tr key={id}>
            <td>
              <bdi>{name}</bdi>
            </td>
            <td class="at">{table ? <b>{table}</b> : t("draw.bye")}</td>
            {withPartners && (
              <td>
                <bdi>{partner}</bdi>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Two partners, with any break in the line between their names. */
export function Side({ names, users }: { names: Names; users: string[] }) {
  const [first, last] = users.map((user) => <bdi key={user}>{names([user])}</bdi>);
  return <span class="partners">{rich("list.both", { first, last })}</span>;
}

/** Each side has a line, which ends in its own score once there is one. */
export function DrawByTable({ night, tables }: { night: Tournament; tables: RoundTable[] }) {
  const names = namesIn(night);
  return (
    <ul class="by-table">
      {tables.map((table) => (
        <li key={table.table}>
          <h3>{t("night.table", { table: table.number })}</h3>
          {SIDES.map((side) => (
            <p key={side}>
              <Side names={names} users={onSide(table.seats, side)} />
              {table.over && (
                <b class="figure">
                  {scoresAt(table)?.map((value) => t("form.points", { value }))[side] ?? "–"}
                </b>
              )}
            </p>
          ))}
          {table.note && (
            <div class="note">{t("night.table_corrected", { table: table.number, note: table.note })}</div>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Byes({ night, round }: { night: Tournament; round: number }) {
  const byes = byesIn(night, round);
  return byes.length ? <p class="byes">{t("night.sitting_out", { names: namesIn(night)(byes) })}</p> : null;
}
