import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import type { Health } from "../../wire";
import { t } from "../../words";
import { Log } from "./Log";
import { Overview } from "./Overview";
import { useAnswer } from "./orders";
import { People } from "./People";
import { PersonDialog } from "./PersonDialog";
import { Settings } from "./Settings";
import { Tables } from "./Tables";
import "./operator.css";

const PARTS = { people: People, tables: Tables, settings: Settings, log: Log };

export function OperatorPage({ part }: { part: string }) {
  const health = useAnswer<Health>("/health", true);
  const [shown, Part] = Object.entries(PARTS).find(([name]) => name === part) ?? [""];
  const isWaiting = Boolean(health.data?.problems.length || health.data?.open_reports);
  return (
    <Page title={t("about.operators_page")} isWaiting={isWaiting}>
      <h1>{t("about.operators_page")}</h1>
      <nav class="operator-tabs" aria-label={t("about.operators_page")}>
        {["", ...Object.keys(PARTS)].map((name) => (
          <Link
            key={name}
            href={name ? `/operator/${name}` : "/operator"}
            aria-current={name === shown ? "page" : undefined}
          >
            {t("operator.part", { part: name })}
          </Link>
        ))}
      </nav>
      <div class="operator stack">{Part ? <Part /> : <Overview health={health} />}</div>
      <PersonDialog />
    </Page>
  );
}
