/** A duplicate's finished round: what every table made of each hand. */

import { BidMark } from "../../cards/suits";
import { points } from "../../logic/notation";
import { handLink } from "../../logic/routes";
import { namesIn, onSide, outcomeInWords, SIDES } from "../../logic/standings";
import { me } from "../../net/identity";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Pending } from "../../ui/Page";
import type { Boards as Round, Tournament } from "../../wire";
import { Fold } from "./Fold";

export const useBoards = (t: Tournament, round: number | undefined) =>
  useFetched<Round>(round ? `/api/tournaments/${t.id}/rounds/${round}` : undefined);

export function Boards({ t, round }: { t: Tournament; round: number }) {
  const fetched = useBoards(t, round);
  if (!fetched.data) return <Pending of={fetched} />;
  const names = namesIn(t);
  return (
    <>
      {fetched.data.boards.length === 0 && <p class="quiet">No hand was finished.</p>}
      {fetched.data.boards.map(({ hand, top, results }) => (
        <Fold key={hand} title={`Hand ${hand}`} startsOpen={hand === 1}>
          <ul class="matches">
            {results.map((result) => (
              <li
                key={result.table}
                class={result.seats.some((id) => id === me.value?.id) ? "own" : undefined}
              >
                <p>
                  <b>Table {result.number}:</b> {result.bid && <BidMark bid={result.bid} />}{" "}
                  {outcomeInWords(result, names)}
                </p>
                {SIDES.map((side) => (
                  <p key={side} class="row small">
                    <bdi class="grow">{names(onSide(result.seats, side))}</bdi>
                    <span class="figure">{points(result.points[side] ?? 0)}</span>
                    <b class="figure matchpoints">
                      {result.matchpoints[side]} of {top} MP
                    </b>
                  </p>
                ))}
                <Link
                  class="to-hand small"
                  href={handLink(result.table, hand)}
                  aria-label={`Replay and coach: hand ${hand} at table ${result.number}`}
                >
                  Replay and coach
                </Link>
              </li>
            ))}
          </ul>
        </Fold>
      ))}
      <p class="quiet small">
        MP are matchpoints: a pair is compared with those who held its cards. Each replay checks its deals
        against the round's secret, {fetched.data.secret}.
      </p>
    </>
  );
}
