import { Suited } from "../cards/suits";
import { points, signed } from "../logic/notation";
import { type Seating, sideColour, sideNames, sidesInOrder } from "../logic/seating";
import type { HandScored } from "../wire";
import { t } from "../words";

/** What each side scored in one hand, why, and its total. */
export function HandScore({ summary, seating }: { summary: HandScored; seating: Seating }) {
  return (
    <table class={seating.sides.length > 3 ? "many-sides" : undefined}>
      <thead class="unseen">
        <tr>
          <th>{t("table.side")}</th>
          <th>{t("table.this_hand")}</th>
          <th>{t("table.total")}</th>
        </tr>
      </thead>
      <tbody>
        {sidesInOrder(seating).map((side) => {
          const gained = summary.points[side] ?? 0;
          return (
            <tr key={side}>
              <td>
                <b class={sideColour(seating, side)}>{sideNames(seating, side)}</b>
                <p class="small">
                  <Suited text={summary.reasons[side] ?? ""} />
                </p>
              </td>
              <td class={`figure ${gained < 0 ? "loss" : "gain"}`}>{signed(gained)}</td>
              <td class="figure total">{points(summary.scores[side] ?? 0)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
