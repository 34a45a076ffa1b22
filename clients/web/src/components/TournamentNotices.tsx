import { useEffect } from "preact/hooks";
import { path } from "../browser/router";
import { routeOf } from "../logic/routes";
import { isForTheRoom } from "../logic/tournament";
import { watching } from "../net/tournaments";
import type { WatchedTournament } from "../net/watchedTournament";
import { Link } from "../ui/Link";
import { Notice } from "../ui/Notice";
import { t } from "../words";

/** The director's announcements, and the call to a table for someone who was not taken there. */
export function TournamentNotices() {
  return (
    <>
      {watching.value.map((watched) => (
        <Notices key={watched.id} watched={watched} />
      ))}
    </>
  );
}

function Notices({ watched }: { watched: WatchedTournament }) {
  const [night, news, table] = [watched.state.value, watched.news.value, watched.call];
  const route = routeOf(path.value);
  const dismissNews = () => (watched.news.value = undefined);
  // The tournament's own page has them at its top.
  const isShownAlready = isForTheRoom(route) || (route.screen === "tournament" && route.id === watched.id);
  useEffect(() => {
    if (isShownAlready) dismissNews();
  }, [isShownAlready, news]);
  if (!night || isShownAlready) return null;
  return (
    <>
      {/* The first screen has that table at its top. */}
      {table && route.screen !== "home" && (
        <Notice onDismiss={() => (watched.answered.value = table)}>
          {night.standing} <Link href={`/t/${table}`}>{t("night.go_to_table")}</Link>
        </Notice>
      )}
      {news && (
        <Notice onDismiss={dismissNews}>
          <b>{t("night.from_director")}</b> <bdi>{news.text}</bdi>
        </Notice>
      )}
    </>
  );
}
