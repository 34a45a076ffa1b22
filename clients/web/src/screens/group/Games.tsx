/** A group's games in play, at tables and on score pads, and the ways to start another. */

import { useEffect, useState } from "preact/hooks";
import { go, path } from "../../browser/router";
import { stateOf, whoPlaysAt } from "../../logic/groups";
import { padsInPlay, scoresInWords } from "../../logic/lobby";
import { whoPlays } from "../../logic/pads";
import { sitWithGroup } from "../../net/newTables";
import { Button } from "../../ui/controls";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import type { Group, GroupTable, PadRow } from "../../wire";
import { t } from "../../words";
import { NewPadDialog } from "./NewPadDialog";

export function Games({ group }: { group: Group }) {
  const [isNaming, setNaming] = useState(location.hash === "#pad");
  // A pad's "New pad" asks for the form, which going back or loading the page again must not.
  useEffect(() => void (location.hash && go(path.peek(), { replace: true })), []);
  const { id, tables, settings, you } = group;
  const pads = padsInPlay(group.pads, Date.now());
  const earlier = group.pads.filter((pad) => !pads.includes(pad));
  const isInAGame = tables.some(({ row }) => row.table === you.table && row.status === "playing");
  const slow = !settings.slow;
  return (
    <section class="panel stack">
      <h2>{t("group.games")}</h2>
      {tables.length + pads.length > 0 ? (
        <ul class="group-games">
          {tables.map((table) => (
            <TableRow key={table.row.table} table={table} />
          ))}
          {pads.map((pad) => (
            <PadLink key={pad.id} pad={pad} />
          ))}
        </ul>
      ) : (
        <p class="quiet">{t("group.no_games")}</p>
      )}
      <div class="row wrap even">
        {isInAGame && (
          <Button does={() => sitWithGroup({ group: id, another: true })}>
            <Icon name="plus" />
            {t("group.another_game")}
          </Button>
        )}
        <Button does={() => sitWithGroup({ group: id, slow, another: true })}>
          <Icon name={slow ? "clock" : "bolt"} />
          {t("group.other_kind", { slow })}
        </Button>
        <Button aria-haspopup="dialog" does={() => setNaming(true)}>
          <Icon name="pencil" />
          {t("group.new_pad")}
        </Button>
      </div>
      {earlier.length > 0 && (
        <details>
          <summary>{t("group.earlier_pads")}</summary>
          <ul class="group-games">
            {earlier.map((pad) => (
              <PadLink key={pad.id} pad={pad} />
            ))}
          </ul>
        </details>
      )}
      {isNaming && <NewPadDialog group={group} onClose={() => setNaming(false)} />}
    </section>
  );
}

function TableRow({ table }: { table: GroupTable }) {
  const { row, seat } = table;
  const way = seat !== null ? "return" : row.status === "waiting" ? "open" : "watch";
  return <Row href={`/t/${row.table}`} who={whoPlaysAt(table)} state={stateOf(table)} way={way} />;
}

function PadLink({ pad }: { pad: PadRow }) {
  const standing = t("pad.standing", { over: pad.over, scores: scoresInWords(pad.scores) });
  const state = `${t("lobby.score_pad")} · ${standing}`;
  return <Row href={`/p/${pad.id}`} who={whoPlays(pad)} state={state} way="open" />;
}

function Row({ href, who, state, way }: { href: string; who: string; state: string; way: string }) {
  return (
    <li>
      <Link class={way === "return" ? "button own" : "button"} href={href}>
        <span class="grow">
          <b>{who}</b> <small>{state}</small>
        </span>{" "}
        <span class="verb">{t("group.way", { way })}</span>
      </Link>
    </li>
  );
}
