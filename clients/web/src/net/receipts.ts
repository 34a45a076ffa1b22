/** Stores what this browser saw and gave before each game's deal, for `logic/fairness` to check afterwards. */

import { randomHex } from "../browser/random";
import { stored } from "../browser/stored";
import { type Receipt, receiptAfter, withReceipt } from "../logic/receipt";
import { connection, send } from "./socket";

const receipts = stored<Receipt[]>("receipts", []);
let readyAtTable: string | undefined;

export const receiptFor = (table: string) => receipts.value.find((receipt) => receipt.table === table);

function keep(receipt: Receipt): void {
  receipts.value = withReceipt(receipts.value, receipt);
}

export function keepReceipts(): void {
  connection.on("update", (update) => {
    const { table, view, you } = update;
    if (you && view.seats[you.seat]?.ready) readyAtTable = table;
    else if (readyAtTable === table) readyAtTable = undefined;
    const before = receiptFor(table);
    const after = receiptAfter(update, before);
    if (after && after !== before) keep(after);
  });
}

/** Send `table.ready` with fresh randomness. The table must be watched, so that its commitment came first. */
export async function sayReady(table: string): Promise<void> {
  // Quick play can lead back to a seat that is ready already, where new randomness would not count.
  if (readyAtTable === table) return;
  const receipt = receiptFor(table);
  const entropy = receipt?.entropy ?? randomHex();
  if (receipt) keep({ ...receipt, entropy });
  await send("table.ready", { table, entropy });
}
