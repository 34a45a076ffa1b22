import { describe, expect, test } from "vitest";
import { checkFairness, type Receipt, receiptAfter, withReceipt } from "../../src/logic/fairness";
import type { GameRecord, RecordedShuffle } from "../../src/wire";
import { CLASSIC, update } from "../updates";

// Dealt by the engine, from the secret and entropy of the example in docs/fair-deals.md.
const COMMITMENT = "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925";
const DEALS = [
  "6H 6S KC 8S QH 5C JD AD TC TD / TH TS AC 9H 8C 7C 9S 7H KH JS / KD 5H QS 8D 9D 5S JC AH KS 6C / 4H QD QC 6D JK AS 5D JH 7S 8H / 4D 7D 9C",
  "KD KH QC 5D QH AC 9D JH 6S KC / 6H 9C TC KS 6C JS JD AH 8D 7C / 8H TH 7S 5C 8C QD AD 6D JK 4H / 9H QS 7H 9S AS TS 5H TD JC 7D / 5S 4D 8S",
];
const FIRST_WITH_KITTY_OF_FIVE =
  "TD 8D AC 9D 6H 9C JS 4C KC 7C / 5H JD 9S 7S TH TC QH 8C 8S 5S / AH KS QS JH 4S KD 6D JK QC QD / 7H 7D 4D KH 8H 6C TS JC 9H AD / 6S 4H 5C 5D AS";
const RECEIPT: Receipt = { table: "k7m2", commitment: COMMITMENT, set: false, entropy: "b" };

function record({
  deals = DEALS,
  kitty = 3,
  set = false,
  ...shuffle
}: Partial<RecordedShuffle> & { deals?: string[]; kitty?: number; set?: boolean } = {}) {
  const hands = deals.map((deal) => {
    const piles = deal.split(" / ").map((cards) => cards.split(" "));
    return { hands: piles.slice(0, -1), kitty: piles.at(-1) };
  });
  return {
    id: "k7m2",
    rules: { ...CLASSIC, kitty },
    set,
    hands,
    shuffle: {
      version: 1,
      secret: "00".repeat(32),
      commitment: COMMITMENT,
      entropy: ["a", "b", null, "d"],
      set_hands: 0,
      ...shuffle,
    },
  } as GameRecord;
}

test("an honest game checks, and the message says against what", () => {
  expect(checkFairness(record(), RECEIPT)).toEqual({
    fair: true,
    message:
      "Shuffle checked. Every deal follows from the commitment that you saw, and from your own randomness.",
  });
  expect(checkFairness(record()).message).toBe(
    "Shuffle checked. Every deal follows from the server's commitment.",
  );
  expect(checkFairness(record({ deals: [FIRST_WITH_KITTY_OF_FIVE], kitty: 5 })).fair).toBe(true);
});

test("deals that the host set are passed over, and the rest are checked", () => {
  const set = record({ deals: ["AS / KS", ...DEALS.slice(1)], set: true, set_hands: 1 });
  expect(checkFairness(set, { ...RECEIPT, set: true }).message).toContain(
    "The deals that the host did not set follow",
  );
});

test.each<[string, GameRecord, Partial<Receipt>]>([
  ["this page does not know its version", record({ version: 2 }), {}],
  ["the server's secret is not the one that it committed to", record({ secret: "01".repeat(32) }), {}],
  ["the server's secret is not the one that it committed to", record({ secret: "not hex" }), {}],
  ["the commitment is not the one that you were shown", record(), { commitment: "other" }],
  ["your randomness is not in the record", record(), { entropy: "f" }],
  ["the table said nothing of set deals", record({ set: true, set_hands: 1 }), {}],
  ["deal 1 does not follow from the secret", record({ entropy: ["a", "b", "c", "d"] }), {}],
  [
    "deal 2 does not follow from the secret",
    record({
      deals: DEALS.map((deal, index) => (index ? deal.replace(/^(\w+)(.*) (\w+)$/, "$3$2 $1") : deal)),
    }),
    {},
  ],
])("it warns that %s", (fault, game, receipt) => {
  expect(checkFairness(game, { ...RECEIPT, ...receipt })).toEqual({
    fair: false,
    message: `Warning: the shuffle does not check, as ${fault}.`,
  });
});

describe("a receipt", () => {
  test("is made from the first update, unless the game is over", () => {
    expect(receiptAfter(update())).toEqual({ table: "k7m2", commitment: "c0", set: false });
    expect(receiptAfter(update({ view: { phase: "over" } }))).toBeUndefined();
  });

  test("keeps its commitment if the server later shows another", () => {
    expect(receiptAfter(update({ view: { commitment: "other" } }), RECEIPT)).toBe(RECEIPT);
  });

  test("loses its randomness only when the player stops being ready before the start", () => {
    const view = { phase: "waiting" } as const;
    const after = [
      update({ view, you: null }),
      update({ view, events: [{ type: "settings" }] }),
      update({ view }),
      update({ you: null }),
    ];
    expect(after.map((each) => receiptAfter(each, RECEIPT)?.entropy)).toEqual([
      undefined,
      undefined,
      "b",
      "b",
    ]);
  });

  test("is one of the last 200, with one for each table", () => {
    const full = Array.from({ length: 200 }, (_, index) => ({ ...RECEIPT, table: `${index}` }));
    expect(withReceipt(full, RECEIPT)).toEqual([...full.slice(1), RECEIPT]);
    expect(withReceipt([{ ...RECEIPT, entropy: "a" }], RECEIPT)).toEqual([RECEIPT]);
  });
});
