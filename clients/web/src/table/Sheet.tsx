import { BidMark } from "../cards/suits";
import { nameOf, namesAt } from "../words/narration";
import { points, signed } from "../words/notation";
import type { Feed, Scene } from "./feed";
import { sideName, teamClass, teamsFrom, viewpoint } from "./places";

export function Sheet({ feed, scene }: { feed: Feed; scene: Scene }) {
  const [teams, names] = [teamsFrom(scene), namesAt(scene.view)];
  if (!feed.sheet.value.length) return <p class="quiet">No hand has been scored yet.</p>;
  return (
    <table class="sheet">
      <thead>
        <tr>
          <th>Contract</th>
          {teams.map((team) => (
            <th key={team} class="figure">
              <span class={teamClass(team, viewpoint(scene))}>{sideName(scene, team)}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {feed.sheet.value.map(({ contract, made, points: gained, scores }, hand) => (
          <tr key={hand}>
            <td>
              {contract ? <BidMark bid={contract.bid} /> : "No bid"}{" "}
              <span class="quiet small">
                {contract && nameOf(names, contract.seat)}
                {made !== null && (made ? ", made" : ", lost")}
              </span>
            </td>
            {teams.map((team) => (
              <td key={team} class="figure">
                <b>{points(scores[team])}</b>
                <p class="quiet small">{gained[team] ? signed(gained[team]) : "–"}</p>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Every call of this hand's auction. */
export function Calls({ scene: { view } }: { scene: Scene }) {
  return (
    <ol class="calls">
      {view.bids.map(({ seat, bid }) => (
        <li key={`${seat}${bid}`}>
          <span class="quiet">{nameOf(namesAt(view), seat)}</span> <BidMark bid={bid} />
        </li>
      ))}
    </ol>
  );
}
