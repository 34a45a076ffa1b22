import { useEffect, useState } from "preact/hooks";
import { FRESH_MS, headline } from "../../logic/feed";
import type { WatchedTable } from "../../net/watchedTable";

/** The line that says what has just happened, or else what was last said in a chat that is out of sight. */
export function News({ watched }: { watched: WatchedTable }) {
  const [news, said] = [watched.news.value, watched.lastUnread];
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => redraw(Date.now()), FRESH_MS);
    return () => clearTimeout(timer);
  }, [news]);
  const text = headline(news, Date.now(), watched.scene.value?.view.phase !== "waiting");
  return (
    // A screen reader has been told already.
    <div class="news" aria-hidden="true">
      {text ? (
        <p>{text}</p>
      ) : (
        said && (
          <p key={said.id} class="said">
            <b>
              <bdi>{said.name}</bdi>
            </b>{" "}
            <bdi>{said.text}</bdi>
          </p>
        )
      )}
    </div>
  );
}
