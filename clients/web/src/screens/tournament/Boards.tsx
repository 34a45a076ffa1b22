/** A duplicate's finished round: what every table made of each hand. */

import { BidMark } from "../../cards/suits";
import { handLink } from "../../logic/routes";
import { namesIn, onSide, SIDES } from "../../logic/standings";
import { me } from "../../net/identity";
import { Fold } from "../../ui/Fold";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Pending } from "../../ui/Page";
import type { Boards as Round, Tournament } from "../../wire";
import { rich, t } from "../../words";

export const useBoards = (night: Tournament, round: number | undefined) =>
  useFetched<Round>(round ? `/api/tournaments/${night.id}/rounds/${round}` : undefined);

export function Boards({ night, round }: { night: Tournament; round: number }) {
  const fetched = useBoards(night, round);
  if (!fetched.data) return <Pending of={fetched} />;
  const names = namesIn(night);
  return (
    <>
      {fetched.data.boards.length === 0 && <p class="quiet">{t("night.no_hands")}</p>}
      {fetched.data.boards.map(({ hand, top, results }) => (
        <Fold key={hand} title={t("replay.hand_number", { hand })} startsOpen={hand === 1}>
          <ul class="matches">
            {results.map((result) => (
              <li
                key={result.table}
                class={result.seats.some((id) => id === me.value?.id) ? "own" : undefined}
              >
                <p>
                  {rich("night.board_result", {
                    table: result.number,
                    bid: result.bid && <BidMark bid={result.bid} />,
                    name: names(result.seats.filter((_, seat) => seat === result.bidder)),
                    tricks: result.tricks[(result.bidder ?? 0) % 2] ?? 0,
                  })}
                </p>
                {SIDES.map((side) => (
                  <p key={side} class="row small">
                    <bdi class="grow">{names(onSide(result.seats, side))}</bdi>
                    <span class="figure">{t("form.points", { value: result.points[side] ?? 0 })}</span>
                    <b class="figure matchpoints">
                      {t("night.matchpoints", { won: result.matchpoints[side] ?? 0, top })}
                    </b>
                  </p>
                ))}
                <Link
                  class="to-hand small"
                  href={handLink(result.table, hand)}
                  aria-label={t("night.coach_named", { hand, table: result.number })}
                >
                  {t("table.replay")}
                </Link>
              </li>
            ))}
          </ul>
        </Fold>
      ))}
      <p class="quiet small">{t("night.about_matchpoints", { secret: fetched.data.secret })}</p>
    </>
  );
}
