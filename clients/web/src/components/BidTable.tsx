/** The table of bids and their values, and the parts of it that the bidding box shares. */

import { BidMark } from "../cards/suits";
import { partsOf } from "../logic/notation";
import type { Bid, Rung } from "../wire";
import { t } from "../words";

/** Numbered bids first, which in the ladder's order fall into rows. */
export const inRows = (ladder: Rung[]) =>
  [...ladder].sort((one, other) => +!partsOf(one.bid) - +!partsOf(other.bid));

/** A row has the four suits, and no trumps unless the rules leave it out. */
export const bidsInARow = (ladder?: Rung[]) => (ladder?.every(({ bid }) => !bid.endsWith("NT")) ? 4 : 5);
export const bidsClass = (ladder?: Rung[]) => `bids paper${bidsInARow(ladder) === 4 ? " suits-only" : ""}`;

export const cellClass = (bid: Bid) => (partsOf(bid) ? undefined : `wide ${bid}`);

export function BidCell({ bid, value }: { bid: Bid; value?: number }) {
  return (
    <>
      <BidMark bid={bid} />
      {value && (
        <span class="value">
          {value}
          <span class="unseen"> {t("lobby.points_after")}</span>
        </span>
      )}
    </>
  );
}

export function BidTable({ ladder }: { ladder: Rung[] }) {
  return (
    <ul class={bidsClass(ladder)}>
      {inRows(ladder).map((rung) => (
        <li key={rung.bid} class={cellClass(rung.bid)}>
          <BidCell {...rung} />
        </li>
      ))}
    </ul>
  );
}
