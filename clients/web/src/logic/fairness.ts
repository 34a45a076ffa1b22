/** The check that a game's deals follow from its shuffle. See docs/api/record.md. */

import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils";
import type { GameRecord, Rules } from "../wire";
import type { Update } from "./messages";
import { counted } from "./notation";
import { playersIn } from "./settings";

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
/** `fair` is false only for a record that is wrong. One that proves little says so in its message. */
export type Fairness = { fair: boolean; message: string };

const MAX_RECEIPTS = 200;
const HAND_SIZE = 10;
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "T", "11", "12", "13", "J", "Q", "K", "A"];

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

export function checkFairness(record: GameRecord, receipt?: Receipt): Fairness {
  if (record.shuffle.version !== 1)
    return { fair: true, message: "The shuffle was not checked, as this page does not know its version." };
  const fault = faultIn(record, receipt);
  return fault
    ? { fair: false, message: `Warning: the shuffle does not check, as ${fault}.` }
    : { fair: true, message: whatIsProved(record, receipt) };
}

function whatIsProved({ hands, shuffle }: GameRecord, receipt: Receipt | undefined): string {
  const set = Math.min(shuffle.set_hands, hands.length);
  if (set === hands.length) return "The host set every deal, so there is no shuffle to check.";
  const deals = counted(hands.length - set, set ? "other deal" : "deal");
  const opening = set ? `The host set ${counted(set, "deal")}, which cannot be checked.` : "Shuffle checked.";
  const follow = `${opening} The cards and dealer of ${deals} follow from`;
  if (receipt?.entropy && shuffle.entropy.includes(receipt.entropy))
    return `${follow} the commitment that you saw, and from your own randomness.`;
  if (receipt?.shared)
    return `${follow} the commitment that you saw. A duplicate's tables share their deals, so the server alone shuffles.`;
  const lack = receipt
    ? "the commitment that you saw. None of the randomness is this browser's"
    : "the record's own commitment. This browser did not see it beforehand";
  return `${follow} ${lack}, so that does not prove that nobody chose them.`;
}

function faultIn(record: GameRecord, receipt: Receipt | undefined): string | undefined {
  const { secret, commitment, entropy, set_hands } = record.shuffle;
  if (!/^[0-9a-f]{64}$/i.test(secret) || bytesToHex(sha256(hexToBytes(secret))) !== commitment) {
    return "the server's secret is not the one that it committed to";
  }
  if (receipt && receipt.commitment !== commitment)
    return "the commitment is not the one that you were shown";
  if (receipt?.binding && !entropy.includes(receipt.entropy ?? ""))
    return "your randomness is not in the record";
  if (set_hands > 0 && !(receipt ?? record).set) return "the table said nothing of set deals";
  const players = playersIn(record.rules);
  for (const [index, { hands, piles = [], kitty, dealer }] of record.hands.entries()) {
    if (index < set_hands) continue;
    const below = randomNumbers(record, index + 1);
    const pack = shuffled(record, below);
    // With two players, each seat's piles take as many cards as a hand.
    const due = Array.from({ length: players === 2 ? 4 : players }, () => pack.splice(0, HAND_SIZE));
    if ([...hands, ...piles, kitty].join("/") !== [...due, pack].join("/"))
      return `deal ${index + 1} does not follow from the secret`;
    const before = record.hands[index - 1];
    if (dealer !== (before ? (before.dealer + 1) % players : below(players)))
      return `deal ${index + 1} has the wrong dealer`;
  }
  return undefined;
}

/** The function that gives a deal's next number below a bound. */
function randomNumbers({ shuffle }: GameRecord, deal: number): (bound: number) => number {
  const bytes: number[] = [];
  let block = 0;
  return (bound) => {
    for (;;) {
      const byte = bytes.shift();
      if (byte === undefined) {
        const message = [1, ...shuffle.entropy, deal, block++].join(",");
        bytes.push(...hmac(sha256, hexToBytes(shuffle.secret), utf8ToBytes(message)));
      } else if (byte < 256 - (256 % bound)) {
        return byte % bound;
      }
    }
  };
}

/** The pack before it is shuffled. The page knows it for itself, since the server is what it checks. */
function packFor(rules: Partial<Rules>): string[] {
  const players = playersIn(rules);
  const lowest = RANKS.indexOf(players === 3 ? "7" : players > 4 ? "2" : "4");
  const lacksBlackFours = (players === 2 || players === 4) && rules.kitty === 3;
  const missing = ["13S", "13C", ...(lacksBlackFours ? ["4S", "4C"] : [])];
  const ranks = RANKS.slice(lowest).filter((rank) => players === 6 || rank.length === 1);
  const cards = [..."SCDH"].flatMap((suit) => ranks.map((rank) => rank + suit));
  return [...cards.filter((card) => !missing.includes(card)), "JK", ...(rules.kitty === 6 ? ["JL"] : [])];
}

function shuffled({ rules }: GameRecord, below: (bound: number) => number): string[] {
  const pack = packFor(rules);
  for (let last = pack.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [pack[last], pack[other]] = [pack[other] as string, pack[last] as string];
  }
  return pack;
}
