/** The check that a game's deals follow from its shuffle. See docs/fair-deals.md. */

import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils";
import type { GameRecord } from "../wire";
import type { Update } from "./messages";

/** What this browser was shown before the deal, and the randomness that it gave. */
export type Receipt = { table: string; commitment: string; set: boolean; entropy?: string };
export type Fairness = { fair: boolean; message: string };

const MAX_RECEIPTS = 200;

export function withReceipt(receipts: Receipt[], receipt: Receipt): Receipt[] {
  return [...receipts.filter(({ table }) => table !== receipt.table), receipt].slice(-MAX_RECEIPTS);
}

/** A table's receipt once this update has come. The first commitment that was seen is never replaced. */
export function receiptAfter({ table, view, you, events }: Update, receipt?: Receipt): Receipt | undefined {
  if (!receipt)
    return view.phase === "over" ? undefined : { table, commitment: view.commitment, set: view.set };
  // The same player may say ready next from another device, with other randomness.
  const unready = !you || events.some(({ type }) => type === "settings");
  return receipt.entropy && view.phase === "waiting" && unready
    ? { ...receipt, entropy: undefined }
    : receipt;
}

export function checkFairness(record: GameRecord, receipt?: Receipt): Fairness {
  const fault = faultIn(record, receipt);
  if (fault) return { fair: false, message: `Warning: the shuffle does not check, as ${fault}.` };
  const secret = receipt ? "the commitment that you saw" : "the server's commitment";
  const deals = record.set ? "The deals that the host did not set follow" : "Every deal follows";
  const yours = receipt?.entropy ? ", and from your own randomness" : "";
  return { fair: true, message: `Shuffle checked. ${deals} from ${secret}${yours}.` };
}

function faultIn(record: GameRecord, receipt: Receipt | undefined): string | undefined {
  const { version, secret, commitment, entropy, set_hands } = record.shuffle;
  if (version !== 1) return "this page does not know its version";
  if (!/^[0-9a-f]{64}$/i.test(secret) || bytesToHex(sha256(hexToBytes(secret))) !== commitment) {
    return "the server's secret is not the one that it committed to";
  }
  if (receipt && receipt.commitment !== commitment)
    return "the commitment is not the one that you were shown";
  if (receipt?.entropy && !entropy.includes(receipt.entropy)) return "your randomness is not in the record";
  if (set_hands > 0 && !(receipt ?? record).set) return "the table said nothing of set deals";
  const wrong = record.hands.findIndex(
    (hand, index) =>
      index >= set_hands && `${[...hand.hands, hand.kitty]}` !== `${shuffled(record, index + 1)}`,
  );
  return wrong < 0 ? undefined : `deal ${wrong + 1} does not follow from the secret`;
}

function shuffled({ shuffle, rules }: GameRecord, deal: number): string[] {
  const cards = [..."SCDH"].flatMap((suit) => [..."456789TJQKA"].map((rank) => rank + suit));
  const pack = [...cards.filter((card) => rules.kitty === 5 || !["4S", "4C"].includes(card)), "JK"];
  const bytes: number[] = [];
  for (let last = pack.length - 1, block = 0; last > 0; ) {
    const byte = bytes.shift();
    if (byte === undefined) {
      const message = [1, ...shuffle.entropy, deal, block++].join(",");
      bytes.push(...hmac(sha256, hexToBytes(shuffle.secret), utf8ToBytes(message)));
    } else if (byte < 256 - (256 % (last + 1))) {
      const other = byte % (last + 1);
      [pack[last], pack[other]] = [pack[other] as string, pack[last] as string];
      last--;
    }
  }
  return pack;
}
