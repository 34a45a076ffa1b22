import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { FRESH_MS, headline } from "../../logic/feed";
import type { WatchedTable } from "../../net/watchedTable";

/** What has just happened, or else what was last said in a chat that is out of sight, or else `children`. */
export function News({ watched, children }: { watched: WatchedTable; children?: ComponentChildren }) {
  const [news, said] = [watched.news.value, watched.lastUnread];
  const [, redraw] = useState(0);
  const [faded, setFaded] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => redraw(Date.now()), FRESH_MS);
    return () => clearTimeout(timer);
  }, [news]);
  const text = headline(news, Date.now(), watched.scene.value?.view.phase !== "waiting");
  if (!text && (!said || said.id === faded)) return <div class="news">{children}</div>;
  return (
    // A screen reader has been told already.
    <div class="news" aria-hidden="true">
      {text ? (
        <p>{text}</p>
      ) : (
        said && (
          <p key={said.id} class="said" onAnimationEnd={() => setFaded(said.id)}>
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
