import { BidCell } from "../../components/BidCell";
import { bidGrid } from "../../logic/notation";
import { t } from "../../words";
import { moveFocus } from "./arrowKeys";
import type { MoveControls } from "./useMoveChoice";

export function BiddingBox({ choice }: { choice: MoveControls }) {
  const { bids = [], bid_values = {} } = choice.legal ?? {};
  const { columns, numbered, others } = bidGrid(bids);
  // The other calls go three to a row, or two and two.
  const abreast = others.length === 4 ? 2 : 3;
  const rows = numbered.length / (columns || 1) + Math.ceil(others.length / abreast);
  return (
    <fieldset
      class="bids paper"
      style={{ "--columns": columns, "--abreast": abreast, "--rows": rows }}
      aria-label={t("table.your_bid")}
      onKeyDown={(event) => moveFocus(event, columns || 1)}
    >
      {[...numbered, ...others].map((bid) => (
        <button
          type="button"
          key={bid}
          class={others.includes(bid) ? `wide ${bid}` : undefined}
          disabled={!bids.includes(bid)}
          aria-pressed={choice.selection.bid === bid}
          onClick={() => choice.touchBid(bid)}
        >
          <BidCell bid={bid} value={bid_values[bid]} />
        </button>
      ))}
    </fieldset>
  );
}
