/** The score table, which is also where a player bids. */

import { BidMark } from "../cards/suits";
import type { Bid, Rung } from "../wire";
import { partsOf } from "../words/notation";
import type { Choice } from "./choice";
import { steer } from "./keys";

const STRAINS = 5;

/** Numbered bids first, which in the ladder's order fall into rows. */
const inRows = (ladder: Rung[]) =>
  [...ladder].sort((one, other) => +!partsOf(one.bid) - +!partsOf(other.bid));

function Cell({ bid, value }: { bid: Bid; value?: number }) {
  return (
    <>
      <BidMark bid={bid} />
      {value && (
        <span class="value">
          {value}
          <span class="unseen"> points</span>
        </span>
      )}
    </>
  );
}

export function ScoreTable({ ladder }: { ladder: Rung[] }) {
  return (
    <ul class="bids paper">
      {inRows(ladder).map((rung) => (
        <li key={rung.bid} class={partsOf(rung.bid) ? undefined : `wide ${rung.bid}`}>
          <Cell {...rung} />
        </li>
      ))}
    </ul>
  );
}

export function BiddingBox({ ladder, choice }: { ladder: Rung[] | undefined; choice: Choice }) {
  const { bids = [], bid_values = {} } = choice.legal ?? {};
  // Until the whole ladder has come, the bids on offer will do.
  const offered = bids.flatMap((bid) => (bid === "PASS" ? [] : [{ bid, value: bid_values[bid] ?? 0 }]));
  const cells: { bid: Bid; value?: number }[] = [...inRows(ladder ?? offered), { bid: "PASS" }];
  return (
    <fieldset class="bids paper" aria-label="Your bid" onKeyDown={(event) => steer(event, STRAINS)}>
      {cells.map(({ bid, value }) => (
        <button
          type="button"
          key={bid}
          class={partsOf(bid) ? undefined : `wide ${bid}`}
          disabled={!bids.includes(bid)}
          aria-pressed={choice.bid === bid}
          onClick={() => choice.pickBid(bid)}
        >
          <Cell bid={bid} value={value} />
        </button>
      ))}
    </fieldset>
  );
}
