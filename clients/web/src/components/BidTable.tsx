/** The table of bids and their values, and the parts of it that the bidding box shares. */

import { BidMark } from "../cards/suits";
import { bidGrid } from "../logic/notation";
import type { Bid, Rung } from "../wire";
import { t } from "../words";

export function BidCell({ bid, value }: { bid: Bid; value?: number }) {
  return (
    <>
      <BidMark bid={bid} />
      {value ? (
        <span class="value">
          {value}
          <span class="unseen"> {t("lobby.points_after")}</span>
        </span>
      ) : null}
    </>
  );
}

export function BidTable({ ladder }: { ladder: Rung[] }) {
  const { columns, numbered, others } = bidGrid(ladder.map(({ bid }) => bid));
  return (
    <ul class="bids paper" style={{ "--columns": columns }}>
      {[...numbered, ...others].map((bid) => (
        <li key={bid} class={others.includes(bid) ? "wide" : undefined}>
          <BidCell bid={bid} value={ladder.find((rung) => rung.bid === bid)?.value} />
        </li>
      ))}
    </ul>
  );
}
