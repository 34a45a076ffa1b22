import type { ComponentType } from "preact";
import { useTournament } from "../../components/useTournament";
import type { Live } from "../../logic/tournament";
import { connection } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import { t } from "../../words";

/** Draws a screen once its tournament has come. */
export function Watching({ id, screen: Screen }: { id: string; screen: ComponentType<{ night: Live }> }) {
  const watched = useTournament(id);
  const [night, refusal] = [watched?.state.value, watched?.refusal.value];
  if (refusal) {
    return (
      <Page title={t("night.not_found")} narrow>
        <h1>{t("night.not_found")}</h1>
        <p role="alert">{refusal.message}</p>
        <div class="row wrap">
          {refusal.code !== "not_found" && (
            <Button does={() => connection.reconnect()}>{t("common.try_again")}</Button>
          )}
          <Link class="button main" href="/n">
            {t("history.nights")}
          </Link>
        </div>
      </Page>
    );
  }
  if (night) return <Screen night={night} />;
  return (
    <Page title="">
      <p class="quiet">{t("common.loading")}</p>
    </Page>
  );
}
