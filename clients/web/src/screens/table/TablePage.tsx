import { useEffect, useMemo } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { go } from "../../browser/router";
import { withName } from "../../components/NameDialog";
import { request } from "../../net/http";
import { connection, send } from "../../net/socket";
import { WatchedTable } from "../../net/watchedTable";
import { Button } from "../../ui/controls";
import { Page } from "../../ui/Page";
import { Game } from "./Game";
import { WaitingRoom } from "./WaitingRoom";

export function TablePage({ id }: { id: string }) {
  const watched = useMemo(() => new WatchedTable(connection, id), [id]);
  useEffect(() => watched.open(), [watched]);
  const [scene, refusal] = [watched.scene.value, watched.refusal.value];

  // An hour after its game, a table lives only in the archive.
  useEffect(() => {
    if (refusal?.code !== "not_found") return;
    const toArchive = () => location.pathname.startsWith("/t/") && go(`/g/${id}`, { replace: true });
    request(`GET /api/games/${id}`).then(toArchive, () => undefined);
  }, [refusal, id]);

  const closed = scene?.view.phase === "over" && scene.view.dealer === null;
  if (refusal || closed) {
    return (
      <Page title="No table" narrow>
        <h1>{refusal?.code === "forbidden" ? "Players only" : "No table here"}</h1>
        <p>{refusal?.message ?? "This table has closed."}</p>
        <div class="row wrap">
          {refusal?.code === "forbidden" && (
            <Button class="main" does={() => withName(() => attempt(send("table.join", { table: id })))}>
              Take a seat
            </Button>
          )}
          <a class="button" href="/">
            To the lobby
          </a>
        </div>
      </Page>
    );
  }
  if (!scene) {
    return (
      <Page title="">
        <p class="quiet">Finding the table…</p>
      </Page>
    );
  }
  return scene.view.phase === "waiting" ? (
    <WaitingRoom watched={watched} scene={scene} />
  ) : (
    <Game watched={watched} scene={scene} />
  );
}
