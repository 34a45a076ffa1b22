import { useEffect, useMemo } from "preact/hooks";
import { go, path } from "../../browser/router";
import { withName } from "../../components/NameDialog";
import { useTournament } from "../../components/useTournament";
import { allActions, findAction } from "../../logic/actions";
import type { Labelled } from "../../logic/messages";
import { request } from "../../net/http";
import { identity } from "../../net/identity";
import { connection, perform } from "../../net/socket";
import { type TableRefusal, WatchedTable } from "../../net/watchedTable";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import { t } from "../../words";
import { Game } from "./Game";
import { SittingDown } from "./SittingDown";
import { WaitingRoom } from "./WaitingRoom";
import { WaysIn } from "./WaysIn";

export function TablePage({ id }: { id: string }) {
  const watched = useMemo(() => new WatchedTable(connection, id), [id]);
  useEffect(() => watched.open(), [watched]);
  const [scene, refusal] = [watched.scene.value, watched.refusal.value];
  // So that the director's announcements, and the next round, reach this table.
  useTournament(scene?.view.tournament?.id);

  // An hour after its game, a table lives only in the archive.
  useEffect(() => {
    if (refusal?.code !== "not_found") return;
    const toArchive = () => path.peek().startsWith("/t/") && go(`/g/${id}`, { replace: true });
    request(`GET /api/games/${id}`, undefined, identity.value?.token).then(toArchive, () => undefined);
  }, [refusal, id]);

  if (refusal) return <KeptOut watched={watched} refusal={refusal} />;
  if (!scene) {
    return (
      <Page title="">
        <p class="quiet">{t("table.finding")}</p>
      </Page>
    );
  }
  if (scene.view.phase === "waiting") {
    const { tournament } = scene.view;
    return tournament ? (
      <SittingDown {...{ watched, scene, tournament }} />
    ) : (
      <WaitingRoom watched={watched} scene={scene} />
    );
  }
  if (scene.view.phase === "over" && scene.view.dealer === null) {
    const message = scene.view.why_over ?? t("refusal.table_closed");
    return <KeptOut watched={watched} refusal={{ code: "not_found", message }} />;
  }
  return <Game watched={watched} scene={scene} />;
}

/** Why this table cannot be shown, and any way in that the server offers. */
function KeptOut({ watched, refusal }: { watched: WatchedTable; refusal: TableRefusal }) {
  const listing = { table: watched.table, actions: refusal.actions ?? [] };
  const join = findAction(listing, "table.join");
  const knock = findAction(listing, "table.knock");
  const ways = [...(join ? [join] : allActions(listing, "table.ask_seat")), ...(knock ? [knock] : [])];
  // Whether or not that let them in, what is on offer has changed.
  const enter = (command: Labelled) =>
    withName(() => perform(command).finally(() => watched.requestSnapshot()));
  const tournament = watched.scene.value?.view.tournament;
  const isGone = refusal.code === "not_found";
  const gone = tournament ? "table.not_dealt" : "table.not_found";
  const title = t(
    isGone ? gone : join ? "table.seat_free" : ways.length ? "table.seats_taken" : "table.cannot_watch",
  );
  return (
    <Page title={title} narrow>
      <h1>{title}</h1>
      <p role="status">{refusal.message}</p>
      {ways.length > 0 && (
        <div class="panel stack">
          <WaysIn ways={ways} does={enter} />
        </div>
      )}
      <div class="row wrap">
        {tournament && (
          <Link class="button main" href={`/n/${tournament.id}`}>
            {t("common.standings")}
          </Link>
        )}
        {!isGone && !join && <Button does={() => watched.requestSnapshot()}>{t("common.try_again")}</Button>}
        <Link class="button" href="/">
          {t("lobby.to_the_lobby")}
        </Link>
      </div>
    </Page>
  );
}
