/** The check that a game's deals follow from its shuffle. See docs/api/record.md. */

import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils";
import type { GameRecord, RecordedHand, Rules } from "../wire";
import type { Receipt } from "./receipt";
import { playersIn } from "./settings";

type Fault = {
  fault: "secret" | "commitment" | "randomness" | "set" | "cards" | "dealer";
  deal: number;
};
/** `deals` follow from the secret, after the `set` ones. `proof` is what this browser had to do with them. */
type Checked = { deals: number; set: number; proof: "own" | "shared" | "seen" | "none" | "restored" };
/** The record is wrong, or it checks, or there is a reason `why` it was not checked. */
export type Fairness = Fault | Checked | { why: "version" | "no_deal" | "all_set" };

const HAND_SIZE = 10;
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "T", "11", "12", "13", "J", "Q", "K", "A"];

export function checkFairness(record: GameRecord, receipt?: Receipt): Fairness {
  const { hands, shuffle } = record;
  if (shuffle.version !== 1 && shuffle.version !== 2) return { why: "version" };
  const fault = faultIn(record, receipt);
  if (fault) return fault;
  const set = Math.min(shuffle.set_hands, hands.length);
  if (set === hands.length) return { why: set ? "all_set" : "no_deal" };
  if (shuffle.restores) return { deals: hands.length - set, set, proof: "restored" };
  const isOwn = receipt?.entropy && shuffle.entropy.includes(receipt.entropy);
  const proof = !receipt ? "none" : isOwn ? "own" : receipt.shared ? "shared" : "seen";
  return { deals: hands.length - set, set, proof };
}

function faultIn(record: GameRecord, receipt: Receipt | undefined): Fault | undefined {
  const { entropy, set_hands, restores } = record.shuffle;
  const secrets = [record.shuffle, ...(restores ?? [])];
  if (!secrets.every(fitsItsCommitment)) return { fault: "secret", deal: 0 };
  if (receipt && !secrets.some(({ commitment }) => commitment === receipt.commitment))
    return { fault: "commitment", deal: 0 };
  // What was sent after a backup is lost in its restore.
  if (receipt?.binding && !restores && !entropy.includes(receipt.entropy ?? ""))
    return { fault: "randomness", deal: 0 };
  if (set_hands > 0 && !(receipt ?? record).set) return { fault: "set", deal: 0 };
  const players = playersIn(record.rules);
  for (const [index, { hands, piles = [], kitty, dealer }] of record.hands.entries()) {
    if (index < set_hands) continue;
    const below = randomNumbers(record, index + 1);
    const pack = shuffled(record, below);
    // With two players, each seat's piles take as many cards as a hand.
    const due = Array.from({ length: players === 2 ? 4 : players }, () => pack.splice(0, HAND_SIZE));
    if ([...hands, ...piles, kitty].join("/") !== [...due, pack].join("/"))
      return { fault: "cards", deal: index + 1 };
    const before = record.hands[index - 1];
    if (dealer !== (before ? dealerAfter(before, record.rules) : below(players)))
      return { fault: "dealer", deal: index + 1 };
  }
  return undefined;
}

const fitsItsCommitment = ({ secret, commitment }: { secret: string; commitment: string }) =>
  /^[0-9a-f]{64}$/i.test(secret) && bytesToHex(sha256(hexToBytes(secret))) === commitment;

function dealerAfter({ dealer, ended_by }: RecordedHand, rules: Partial<Rules>): number {
  return ended_by === "passes" && rules.redealer === "same" ? dealer : (dealer + 1) % playersIn(rules);
}

/** The function that gives a deal's next number below a bound. */
function randomNumbers({ shuffle }: GameRecord, deal: number): (bound: number) => number {
  const { secret } = shuffle.restores?.filter((each) => each.from_hand <= deal).pop() ?? shuffle;
  const bytes: number[] = [];
  let block = 0;
  return (bound) => {
    for (;;) {
      const byte = bytes.shift();
      if (byte === undefined) {
        const message = [1, ...shuffle.entropy, deal, block++].join(",");
        bytes.push(...hmac(sha256, hexToBytes(secret), utf8ToBytes(message)));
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
