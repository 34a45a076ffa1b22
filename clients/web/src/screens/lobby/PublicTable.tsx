import { go } from "../../browser/router";
import { withName } from "../../components/NameDialog";
import { changesAt, factsOf, playersAt, whoWaitsAt } from "../../logic/lobby";
import { send } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import type { Row } from "../../wire";
import { t } from "../../words";

/** A table's row in the full list. A `brief` one says only who waits there, and offers only a seat. */
export function PublicTable({ row, brief }: { row: Row; brief?: boolean }) {
  const { table } = row;
  const sit = () => withName(() => send("table.join", { table }).then(() => go(`/t/${table}`)));
  return (
    <li class={brief ? "public-table brief" : "public-table"}>
      <b>{brief ? whoWaitsAt(row) : row.name}</b>
      <p>
        {!brief && <small>{playersAt(row)}</small>}
        {row.changes.length > 0 && <small class="changes">{changesAt(row)}</small>}
        <small class="quiet">{factsOf(row)}</small>
      </p>
      <div class="row wrap">
        {row.free_seats.length > 0 && (
          <Button does={sit} aria-label={t("lobby.sit_at", row)}>
            {t("lobby.sit")}
          </Button>
        )}
        {!brief && (
          <Link class="button" href={`/t/${table}`} aria-label={t("lobby.watch_named", row)}>
            {t("lobby.watch")}
          </Link>
        )}
      </div>
    </li>
  );
}
