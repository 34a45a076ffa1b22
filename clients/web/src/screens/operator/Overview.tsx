/** What needs attention, and then the server's health. */

import type { ComponentChildren } from "preact";
import { Fold } from "../../ui/Fold";
import type { Fetched } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import type { Health, StoreHealth } from "../../wire";
import { t } from "../../words";
import { PendingOrOutage } from "./Outage";
import { Panel } from "./parts";
import { Reports } from "./Reports";

export function Overview({ health }: { health: Fetched<Health> }) {
  if (!health.data) return <PendingOrOutage of={health} />;
  const { problems, open_reports, archive } = health.data;
  return (
    <div class="columns">
      <div class="stack">
        {problems.length || open_reports ? (
          <section class="panel stack attention">
            <h2>{t("operator.attention")}</h2>
            <ul>
              {problems.map((problem) => (
                <li key={problem}>{problem}</li>
              ))}
              {open_reports ? <li>{t("operator.open_reports", { count: open_reports })}</li> : null}
            </ul>
          </section>
        ) : (
          <p class="panel row gain">
            <Icon name="tick" />
            {t("operator.all_well")}
          </p>
        )}
        {Boolean(open_reports) && <Reports status="open" />}
      </div>
      <div class="stack">
        <Facts health={health.data} />
        {archive.up && (
          <Fold class="panel" title={t("operator.closed_reports")}>
            <Reports status="closed" />
          </Fold>
        )}
      </div>
    </div>
  );
}

const sum = (numbers: (number | null | undefined)[]) =>
  numbers.reduce<number>((total, each) => total + (each ?? 0), 0);

function Facts({ health }: { health: Health }) {
  const { backup, certificate, processes, coach_queue } = health;
  const memory = sum(processes.map((each) => each.memory));
  const slow = sum(processes.flatMap((each) => Object.values(each.slow)));
  const lag = Math.max(0, ...processes.map((each) => each.lag));
  return (
    <Panel title={t("operator.health")}>
      <div class="row even counts">
        <Link class="button" href="/operator/people">
          {t("operator.people_on", { count: health.people })}
        </Link>
        <Link class="button" href="/operator/tables">
          {t("operator.table_count", { count: health.tables })}
        </Link>
      </div>
      <dl>
        <Store title={t("operator.live_store")} of={health.live} />
        <Store title={t("operator.archive")} of={health.archive} />
        <Fact title={t("operator.last_backup")} isBad={Boolean(backup?.error)}>
          {backup?.at ? t("operator.time", { at: backup.at }) : t("operator.no_backup")}
        </Fact>
        <Fact
          title={t("operator.certificate")}
          isBad={Boolean(certificate && (certificate.error || !certificate.expires_at))}
        >
          {certificate?.expires_at
            ? t("operator.certificate_until", { domain: certificate.domain, at: certificate.expires_at })
            : t("operator.no_certificate", { wanted: Boolean(certificate) })}
        </Fact>
        {processes.length > 0 && <Fact title={t("health.speed")}>{t("health.recently", { slow, lag })}</Fact>}
        {memory > 0 && (
          <Fact title={t("health.memory")}>{t("health.megabytes", { count: Math.floor(memory / 1e6) })}</Fact>
        )}
        {coach_queue !== null && (
          <Fact title={t("health.coach")}>{t("health.coach_queue", { count: coach_queue })}</Fact>
        )}
        <Fact title={t("operator.version")}>{health.version}</Fact>
        <Fact title={t("operator.processes", { count: processes.length })}>
          {processes.map((each) => (
            <div key={`${each.host} ${each.pid}`}>
              {t("operator.process", { ...each, pid: `${each.pid}`, several: processes.length > 1 })}
            </div>
          ))}
        </Fact>
      </dl>
    </Panel>
  );
}

function Store({ title, of: { kind, up } }: { title: string; of: StoreHealth }) {
  return (
    <Fact title={title} isBad={!up}>
      {t("operator.store", { kind, up })}
    </Fact>
  );
}

function Fact({ title, isBad, children }: { title: string; isBad?: boolean; children: ComponentChildren }) {
  return (
    <div>
      <dt class="quiet">{title}</dt>
      <dd class={isBad ? "loss" : undefined}>{children}</dd>
    </div>
  );
}
