/** Asks whether the user is an operator, so that nobody else downloads the operator's page. */

import { language } from "../../browser/language";
import { me } from "../../net/identity";
import { useFetched } from "../../ui/hooks";
import { Lazy } from "../../ui/Lazy";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import type { Me } from "../../wire";
import { loadWords, rich, t } from "../../words";
import { PendingOrOutage } from "./Outage";

const load = async () => (await Promise.all([import("./OperatorPage"), loadWords(language, "operator")]))[0];

export function Gate({ part }: { part: string }) {
  const username = me.value?.username;
  const asked = useFetched<Me>(username ? "/api/me" : undefined);
  if (asked.data?.operator)
    return <Lazy load={load} draw={({ OperatorPage }) => <OperatorPage part={part} />} />;
  return (
    <Page title={t("about.operators_page")} narrow>
      <h1>{t("about.operators_page")}</h1>
      {username && !asked.data ? (
        <PendingOrOutage of={asked} />
      ) : (
        <>
          <p>{t("about.operators_only", { username })}</p>
          {!username && (
            <Link class="button main" href="/me">
              {t("account.sign_in")}
            </Link>
          )}
          <p class="quiet small">
            {rich("about.how_to_operate", {
              command: <code>fivehundred admin operator {username ?? "USERNAME"}</code>,
            })}
          </p>
        </>
      )}
    </Page>
  );
}
