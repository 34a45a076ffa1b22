import { capital } from "../../logic/notation";
import { useFetched } from "../../ui/hooks";
import type { PointsLost } from "../../wire";

const INKS = { improving: "gain", steady: "quiet", worsening: "loss" };

export function WherePointsGo({ path }: { path: string }) {
  const lost = useFetched<PointsLost>(path).data;
  if (!lost) return null;
  const most = Math.max(1, ...lost.areas.map((area) => area.points));
  return (
    <section class="panel stack">
      <h2>Where the points go</h2>
      <p>{lost.summary}</p>
      {lost.areas.length > 0 && (
        <table class="points-lost">
          <thead>
            <tr>
              <th colSpan={2}>Lost in</th>
              <th class="figure">A hand</th>
              {lost.trend && <th class="figure">Then → now</th>}
            </tr>
          </thead>
          <tbody>
            {lost.areas.map(({ area, points, per_hand, earlier, lately, trend }) => (
              <tr key={area}>
                <td>{capital(area)}</td>
                <td class="share">
                  <span style={{ width: `${(100 * points) / most}%` }} />
                </td>
                <td class="figure">{per_hand.toFixed(1)}</td>
                {trend && (
                  <td class={`figure small ${INKS[trend]}`}>
                    {Math.round(earlier ?? 0)} → {Math.round(lately ?? 0)}
                    <br />
                    {trend}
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
