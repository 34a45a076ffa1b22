/** A bid and its value, for the bidding box and the rule book's ladder. */

import { BidMark } from "../cards/suits";
import type { Bid } from "../wire";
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
