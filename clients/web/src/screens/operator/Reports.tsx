import { Button } from "../../ui/controls";
import { Fold } from "../../ui/Fold";
import type { AbuseReport, AbuseReports, ReportedLine } from "../../wire";
import { rich, t } from "../../words";
import { order } from "./orders";
import { PersonButton, Standing, showPerson } from "./PersonDialog";
import { Pages, when } from "./parts";

const LINES_IN_SIGHT = 3;

export function Reports({ status }: { status: "open" | "closed" }) {
  const draw = ({ reports }: AbuseReports, isFirst: boolean) =>
    reports.length || !isFirst || status === "open" ? (
      reports.map((report) => <Report key={report.id} report={report} />)
    ) : (
      <p class="quiet">{t("operator.no_closed_reports")}</p>
    );
  return <Pages path={`/reports?status=${status}`} polled={status === "open"} draw={draw} />;
}

function Report({ report }: { report: AbuseReport }) {
  const { id, about, reporter, chat, closed } = report;
  const theirs = chat.filter(({ user }) => user === report.user);
  const toggle = () =>
    order(
      closed ? "DELETE" : "PUT",
      `/reports/${id}/closed`,
      t("operator.report_moved", { closed: !closed }),
    );
  return (
    <article class="panel stack report">
      <header>
        <h3>
          {rich("operator.report_about", { name: <bdi>{report.name}</bdi> })}{" "}
          {about ? <Standing of={about} /> : <span class="tag">{t("operator.deleted")}</span>}
        </h3>
        <p class="quiet small">
          {rich("operator.report_from", {
            name: reporter ? <PersonButton user={reporter} /> : t("operator.someone_deleted"),
            when: when(report.at),
          })}
          {report.table_name && (
            <>
              {" "}
              · <bdi>{report.table_name}</bdi>
            </>
          )}
        </p>
      </header>
      <blockquote dir="auto">{report.text}</blockquote>
      <div>
        <p class="quiet small">
          {t("operator.their_lines", { count: Math.min(theirs.length, LINES_IN_SIGHT) })}
        </p>
        <Lines lines={theirs.slice(-LINES_IN_SIGHT)} about={report.user} />
        {chat.length > Math.min(theirs.length, LINES_IN_SIGHT) && (
          <Fold title={t("operator.whole_chat", { count: chat.length })}>
            <Lines lines={chat} about={report.user} />
          </Fold>
        )}
      </div>
      <div class="row wrap even">
        {about && <Button does={() => showPerson(about.user)}>{t("operator.act")}</Button>}
        <Button class={closed ? undefined : "main"} does={toggle}>
          {t("operator.close_report", { closed })}
        </Button>
      </div>
      <p class="quiet small">{t("operator.report_until", { at: report.expires_at })}</p>
    </article>
  );
}

/** The lines of the person whom it is `about` are marked, since another could have taken their name. */
function Lines({ lines, about }: { lines: ReportedLine[]; about: string }) {
  return (
    <ol class="said">
      {lines.map(({ user, name, text, spectator }, place) => (
        <li key={place} class={user === about ? "theirs" : undefined}>
          <b>{spectator ? rich("table.chat_watcher", { name: <bdi>{name}</bdi> }) : <bdi>{name}</bdi>}</b>{" "}
          <bdi>{text}</bdi>
        </li>
      ))}
    </ol>
  );
}
