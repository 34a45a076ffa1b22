/** What a browser notes before a deal, so that `fairness` can check the game afterwards. */

import type { Update } from "./messages";

/** What this browser was shown before the deal, and the randomness that it gave. */
export type Receipt = {
  table: string;
  commitment: string;
  set: boolean;
  /** It was shown as a duplicate's table, which takes no randomness from its players. */
  shared?: boolean;
  entropy?: string;
  /** The `seq` of the last update in which the server held that randomness for the seat. */
  heldAt?: number;
  /** The game started with the very next update, so the record must have that randomness. */
  binding?: boolean;
};

const MAX_RECEIPTS = 200;

export function withReceipt(receipts: Receipt[], receipt: Receipt): Receipt[] {
  return [...receipts.filter(({ table }) => table !== receipt.table), receipt].slice(-MAX_RECEIPTS);
}

/** A table's receipt once this update has come. The first commitment that was seen is never replaced. */
export function receiptAfter({ table, seq, view, you }: Update, receipt?: Receipt): Receipt | undefined {
  if (!receipt) {
    const shared = view.tournament?.sealed && { shared: true };
    return view.phase === "over"
      ? undefined
      : { table, commitment: view.commitment, set: view.set, ...shared };
  }
  if (!receipt.entropy) return receipt;
  // While this browser is not looking, its player may be removed, or say ready on another device.
  if (view.phase !== "waiting") return receipt.heldAt === seq - 1 ? { ...receipt, binding: true } : receipt;
  if (you?.entropy === receipt.entropy) return { ...receipt, heldAt: seq };
  return receipt.heldAt === undefined ? receipt : { ...receipt, entropy: undefined, heldAt: undefined };
}
