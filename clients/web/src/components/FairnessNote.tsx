import { useMemo } from "preact/hooks";
import { checkFairness } from "../logic/fairness";
import { receiptFor } from "../net/receipts";
import { Link } from "../ui/Link";
import type { GameRecord } from "../wire";
import { sentences, t } from "../words";

/** Whether a finished game's deals follow from its shuffle. It links to the game's page, which is `detailed`. */
export function FairnessNote({ record, detailed }: { record: GameRecord; detailed?: boolean }) {
  const found = useMemo(() => checkFairness(record, receiptFor(record.id)), [record]);
  if ("fault" in found) {
    return (
      <p class="loss" role="alert">
        {t("shuffle.failed", found)}
      </p>
    );
  }
  if ("why" in found) return <p class="quiet small">{t("shuffle.not_checked", found)}</p>;
  return detailed ? (
    <details class="quiet small" id="shuffle" open={location.hash === "#shuffle"}>
      <summary>{t("shuffle.checked", found)}</summary>
      {sentences(t("shuffle.follows", found), t("shuffle.proof", found))}
    </details>
  ) : (
    <p class="small">
      <Link href={`/g/${record.id}#shuffle`}>{t("shuffle.checked", found)}</Link>
    </p>
  );
}
