import "./bids.css";
import "./felt.css";
import "./hand.css";
import "./pieces.css";
import "./layout.css";
import "./room.css";
import { useEffect, useMemo } from "preact/hooks";
import { attempt } from "../app/notices";
import { go } from "../app/router";
import { withName } from "../lobby/naming";
import { request } from "../net/http";
import { send } from "../net/line";
import { Action } from "../ui/controls";
import { Page } from "../ui/Page";
import { Feed } from "./feed";
import { Game } from "./Game";
import { WaitingRoom } from "./WaitingRoom";

export function TablePage({ id }: { id: string }) {
  const feed = useMemo(() => new Feed(id), [id]);
  useEffect(() => feed.open(), [feed]);
  const [scene, refusal] = [feed.scene.value, feed.refusal.value];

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
            <Action class="main" does={() => withName(() => attempt(send("table.join", { table: id })))}>
              Take a seat
            </Action>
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
    <WaitingRoom feed={feed} scene={scene} />
  ) : (
    <Game feed={feed} scene={scene} />
  );
}
