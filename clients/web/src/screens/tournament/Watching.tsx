import type { ComponentType } from "preact";
import { useTournament } from "../../components/useTournament";
import type { Live } from "../../logic/tournament";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";

/** Draws a screen once its tournament has come. */
export function Watching({ id, screen: Screen }: { id: string; screen: ComponentType<{ t: Live }> }) {
  const watched = useTournament(id);
  const [t, refusal] = [watched?.state.value, watched?.refusal.value];
  if (refusal) {
    return (
      <Page title="No club night here" narrow>
        <h1>No club night here</h1>
        <p role="alert">{refusal.message}</p>
        <div class="row">
          <Link class="button main" href="/n">
            Club nights
          </Link>
        </div>
      </Page>
    );
  }
  if (t) return <Screen t={t} />;
  return (
    <Page title="">
      <p class="quiet">Finding the club night…</p>
    </Page>
  );
}
