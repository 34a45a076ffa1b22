import { useMemo } from "preact/hooks";
import { checkFairness } from "../logic/fairness";
import { receiptFor } from "../net/receipts";
import type { GameRecord } from "../wire";

/** Whether a finished game's deals follow from its shuffle. */
export function FairnessNote({ record }: { record: GameRecord }) {
  const { fair, message } = useMemo(() => checkFairness(record, receiptFor(record.id)), [record]);
  return (
    <p class={fair ? "quiet small" : "loss"} role={fair ? undefined : "alert"}>
      {message}
      {message.includes("commitment") &&
        " A commitment is a fingerprint of the shuffle's secret, given out before the first deal."}
    </p>
  );
}
