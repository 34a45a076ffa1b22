import { BidCell, bidsClass, bidsInARow, cellClass, inRows } from "../../components/BidTable";
import type { Bid, Rung } from "../../wire";
import { t } from "../../words";
import { moveFocus } from "./arrowKeys";
import type { MoveControls } from "./useMoveChoice";

export function BiddingBox({ ladder, choice }: { ladder: Rung[] | undefined; choice: MoveControls }) {
  const { bids = [], bid_values = {} } = choice.legal ?? {};
  // Until the whole ladder has loaded, only the legal bids are drawn.
  const offered = bids.flatMap((bid) => (bid === "PASS" ? [] : [{ bid, value: bid_values[bid] ?? 0 }]));
  const cells: { bid: Bid; value?: number }[] = [...inRows(ladder ?? offered), { bid: "PASS" }];
  return (
    <fieldset
      class={bidsClass(ladder)}
      aria-label={t("table.your_bid")}
      onKeyDown={(event) => moveFocus(event, bidsInARow(ladder))}
    >
      {cells.map(({ bid, value }) => (
        <button
          type="button"
          key={bid}
          class={cellClass(bid)}
          disabled={!bids.includes(bid)}
          aria-pressed={choice.selection.bid === bid}
          onClick={() => choice.touchBid(bid)}
        >
          <BidCell bid={bid} value={value} />
        </button>
      ))}
    </fieldset>
  );
}
