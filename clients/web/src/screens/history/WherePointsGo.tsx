import { useFetched } from "../../ui/hooks";
import type { PointsLost } from "../../wire";
import { t } from "../../words";

const INKS = { improving: "gain", steady: "quiet", worsening: "loss" };

export function WherePointsGo({ path }: { path: string }) {
  const lost = useFetched<PointsLost>(path).data;
  if (!lost) return null;
  const most = Math.max(1, ...lost.areas.map((area) => area.points));
  return (
    <section class="panel stack">
      <h2>{t("history.points_go")}</h2>
      <p>{lost.summary}</p>
      {lost.areas.length > 0 && (
        <table class="points-lost">
          <thead>
            <tr>
              <th colSpan={2}>{t("history.lost_in")}</th>
              <th class="figure">{t("history.a_hand")}</th>
              {lost.trend && <th class="figure">{t("history.then_now")}</th>}
            </tr>
          </thead>
          <tbody>
            {lost.areas.map(({ area, points, per_hand, earlier, lately, trend }) => (
              <tr key={area}>
                <td>{t("history.area", { area })}</td>
                <td class="share">
                  <span style={{ width: `${(100 * points) / most}%` }} />
                </td>
                <td class="figure">{t("form.amount", { value: per_hand })}</td>
                {trend && (
                  <td class={`figure small ${INKS[trend]}`}>
                    {Math.round(earlier ?? 0)} → {Math.round(lately ?? 0)}
                    <br />
                    {t("history.trend", { trend })}
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
