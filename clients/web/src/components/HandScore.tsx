import { Suited } from "../cards/suits";
import { points, signed } from "../logic/notation";
import { type Seating, seatsOf, sideColour, sideNames, sidesInOrder } from "../logic/seating";
import type { HandScored } from "../wire";
import { t } from "../words";
import { Faces } from "./Face";

/** What each side scored in one hand, why, and its total. */
export function HandScore({ summary, seating }: { summary: HandScored; seating: Seating }) {
  return (
    <table class={seating.sides.length > 3 ? "hand-score many-sides" : "hand-score"}>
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
                <div class="row">
                  <Faces seating={seating} seats={seatsOf(seating, side)} />
                  <div>
                    <b class={sideColour(seating, side)}>{sideNames(seating, side)}</b>
                    <p class="small">
                      <Suited text={summary.reasons[side] ?? ""} />
                    </p>
                  </div>
                </div>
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
