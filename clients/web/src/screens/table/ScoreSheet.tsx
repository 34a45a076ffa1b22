import { BidMark } from "../../cards/suits";
import { points, signed } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { nameOf, seatingAt, sideColour, sideHeading, sidesInOrder } from "../../logic/seating";
import type { WatchedTable } from "../../net/watchedTable";

export function ScoreSheet({ watched, scene }: { watched: WatchedTable; scene: Scene }) {
  const seating = seatingAt(scene);
  const sides = sidesInOrder(seating);
  if (!watched.sheet.value.length) return <p class="quiet">No hand has been scored yet.</p>;
  return (
    <table class="sheet">
      <thead>
        <tr>
          <th>Contract</th>
          {sides.map((side) => (
            <th key={side} class="figure">
              <span class={sideColour(seating, side)}>{sideHeading(scene, side)}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {watched.sheet.value.map(({ contract, made, points: gained, scores }, hand) => (
          <tr key={hand}>
            <td>
              {contract ? <BidMark bid={contract.bid} /> : "No bid"}{" "}
              <span class="quiet small">
                {contract && nameOf(seating, contract.seat)}
                {made !== null && (made ? ", made" : ", lost")}
              </span>
            </td>
            {sides.map((side) => (
              <td key={side} class="figure">
                <b>{points(scores[side] ?? 0)}</b>
                <p class="quiet small">{gained[side] ? signed(gained[side]) : "–"}</p>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Every call of this hand's auction. */
export function Auction({ scene }: { scene: Scene }) {
  return (
    <ol class="calls">
      {scene.view.bids.map(({ seat, bid }) => (
        <li key={`${seat}${bid}`}>
          <span class="quiet">{nameOf(seatingAt(scene), seat)}</span> <BidMark bid={bid} />
        </li>
      ))}
    </ol>
  );
}
