import { useState } from "preact/hooks";
import { scoresInWords } from "../../logic/lobby";
import { Button } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import { Pending } from "../../ui/Page";
import type { ListedTable, ListedTables } from "../../wire";
import { rich, t } from "../../words";
import { order, readAgain, useAnswer } from "./orders";
import { PersonButton } from "./PersonDialog";
import { AskFirst, Panel, Rows } from "./parts";

const folded = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const present = (table: ListedTable) => table.people.filter((seat) => seat.present).length;

/** By a part of its name or of a player's, or by its id or its link. */
function matches({ id, name, host, people }: ListedTable, typed: string): boolean {
  const names = [id, name, host?.name ?? "", ...people.map(({ user }) => user.name)];
  return typed.includes(id) || names.some((each) => folded(each).includes(typed));
}

/** Listing them reads every table's log, so it is done only when asked for. */
export function Tables() {
  const listed = useAnswer<ListedTables>("/tables");
  const [typed, setTyped] = useState("");
  if (!listed.data) return <Pending of={listed} />;
  const { tables, unreadable, more } = listed.data;
  const wanted = folded(typed.trim());
  const shown = tables
    .filter((table) => matches(table, wanted))
    .sort((one, other) => present(other) - present(one));
  return (
    <Panel title={t("operator.unfinished_tables")}>
      <div class="row">
        <input
          type="search"
          aria-label={t("operator.which_table")}
          placeholder={t("operator.which_table")}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button does={readAgain} aria-label={t("operator.refresh")} title={t("operator.refresh")}>
          <Icon name="again" />
        </Button>
      </div>
      {unreadable.length > 0 && <p class="loss">{t("operator.unreadable", { ids: unreadable })}</p>}
      {more && <p class="quiet">{t("operator.more_tables", { count: tables.length })}</p>}
      <Rows
        of={shown}
        none={t("operator.no_tables", { narrowed: Boolean(wanted) })}
        draw={(table) => <Table key={table.id} table={table} />}
      />
    </Panel>
  );
}

function Table({ table }: { table: ListedTable }) {
  const { id, name, status, host, people } = table;
  const isHostSeated = people.some(({ user }) => user.id === host?.id);
  return (
    <li class="row wrap listed-table">
      <div class="grow">
        <h3>
          <bdi>{name}</bdi>
        </h3>
        <p class="quiet small">
          {t("operator.table_facts", { ...table, scores: scoresInWords(table.scores) })} · <code>{id}</code>
        </p>
        <ul class="row wrap">
          {people.map(({ user, present }) => (
            <li key={user.id}>
              {rich("operator.seat", {
                name: <PersonButton user={user} />,
                host: user.id === host?.id,
                present,
              })}
            </li>
          ))}
          {host && !isHostSeated && (
            <li>
              {rich("operator.seat", { name: <PersonButton user={host} />, host: true, present: true })}
            </li>
          )}
        </ul>
      </div>
      <div class="row">
        <Link class="button" href={`/t/${id}`} aria-label={t("lobby.watch_named", { name })}>
          {t("lobby.watch")}
        </Link>
        <AskFirst
          class="danger"
          label={t("operator.close_ask")}
          question={t("operator.close_question", { name })}
          caution={t("operator.close_caution", { status })}
          verb={t("operator.close_table")}
          does={() => order("POST", `/tables/${id}/close`, t("operator.table_closed"))}
        />
      </div>
    </li>
  );
}
