import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { describe, expect, test } from "vitest";
import { checkFairness, type Fairness } from "../../src/logic/fairness";
import type { Update } from "../../src/logic/messages";
import { type Receipt, receiptAfter, withReceipt } from "../../src/logic/receipt";
import type { GameRecord, RecordedHand, RecordedShuffle, Rules } from "../../src/wire";
import { CLASSIC, update } from "../updates";

// Dealt by the engine, from the secret and entropy of the example in docs/api/record.md.
const COMMITMENT = "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925";
const DEALS = [
  "6H 6S KC 8S QH 5C JD AD TC TD / TH TS AC 9H 8C 7C 9S 7H KH JS / KD 5H QS 8D 9D 5S JC AH KS 6C / 4H QD QC 6D JK AS 5D JH 7S 8H / 4D 7D 9C",
  "KD KH QC 5D QH AC 9D JH 6S KC / 6H 9C TC KS 6C JS JD AH 8D 7C / 8H TH 7S 5C 8C QD AD 6D JK 4H / 9H QS 7H 9S AS TS 5H TD JC 7D / 5S 4D 8S",
];
const FIRST_WITH_KITTY_OF_FIVE =
  "TD 8D AC 9D 6H 9C JS 4C KC 7C / 5H JD 9S 7S TH TC QH 8C 8S 5S / AH KS QS JH 4S KD 6D JK QC QD / 7H 7D 4D KH 8H 6C TS JC 9H AD / 6S 4H 5C 5D AS";
const RECEIPT: Receipt = { table: "k7m2", commitment: COMMITMENT, set: false, entropy: "b", binding: true };

function record({
  deals = DEALS,
  kitty = 3,
  set = false,
  dealers = [1, 2],
  ...shuffle
}: Partial<RecordedShuffle> & { deals?: string[]; kitty?: number; set?: boolean; dealers?: number[] } = {}) {
  const hands = deals.map((deal, index) => {
    const piles = deal.split(" / ").map((cards) => cards.split(" "));
    return { hands: piles.slice(0, -1), kitty: piles.at(-1), dealer: dealers[index] };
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

const checked = (proof: string, deals = 2, set = 0) => ({ deals, set, proof }) as Fairness;

test.each<[string, GameRecord, Receipt | undefined, Fairness]>([
  ["a player", record(), RECEIPT, checked("own")],
  ["a spectator", record(), { table: "k7m2", commitment: COMMITMENT, set: false }, checked("seen")],
  [
    "a player who was removed while away",
    record(),
    { ...RECEIPT, entropy: "f", binding: undefined },
    checked("seen"),
  ],
  ["a stranger", record(), undefined, checked("none")],
  [
    "a player of a game that took a new secret in a restore",
    record({
      version: 2,
      secret: "11".repeat(32),
      commitment: bytesToHex(sha256(new Uint8Array(32).fill(0x11))),
      restores: [{ from_hand: 1, secret: "00".repeat(32), commitment: COMMITMENT }],
    }),
    RECEIPT,
    checked("restored"),
  ],
  [
    "a player, of one set deal",
    record({ deals: ["AS / KS", ...DEALS.slice(1)], set: true, set_hands: 1 }),
    { ...RECEIPT, set: true },
    checked("own", 1, 1),
  ],
  [
    "a player, of nothing but set deals",
    record({ set: true, set_hands: 3 }),
    { ...RECEIPT, set: true },
    { why: "all_set" },
  ],
  ["a player, of a newer shuffle", record({ version: 3 }), RECEIPT, { why: "version" }],
])("it tells %s what was proved, and no more", (_, game, receipt, found) => {
  expect(checkFairness(game, receipt)).toEqual(found);
});

test("a kitty of five has its own pack", () => {
  expect(checkFairness(record({ deals: [FIRST_WITH_KITTY_OF_FIVE], kitty: 5, dealers: [0] }))).toEqual(
    checked("none", 1),
  );
});

test.each<[string, number, GameRecord, Partial<Receipt>]>([
  ["dealer", 1, record({ dealers: [2, 3] }), {}],
  ["dealer", 2, record({ dealers: [1, 1] }), {}],
  ["cards", 1, record({ deals: DEALS.map((deal) => deal.replace(" TD / ", " / TD ")) }), {}],
  ["secret", 0, record({ secret: "01".repeat(32) }), {}],
  ["secret", 0, record({ secret: "not hex" }), {}],
  ["commitment", 0, record(), { commitment: "other" }],
  ["randomness", 0, record(), { entropy: "f" }],
  ["set", 0, record({ set: true, set_hands: 1 }), {}],
  ["cards", 1, record({ entropy: ["a", "b", "c", "d"] }), {}],
  [
    "cards",
    2,
    record({
      deals: DEALS.map((deal, index) => (index ? deal.replace(/^(\w+)(.*) (\w+)$/, "$3$2 $1") : deal)),
    }),
    {},
  ],
])("it finds fault with the %s, in deal %i", (fault, deal, game, receipt) => {
  expect(checkFairness(game, { ...RECEIPT, ...receipt })).toEqual({ fault, deal });
});

test.each<[Rules["redealer"], RecordedHand["ended_by"], number]>([
  ["same", "passes", 1],
  ["same", "play", 2],
  ["next", "passes", 2],
])(
  "when the redealer is the %s, a hand of seat 1 that ends by %s leads to seat %i",
  (redealer, ended_by, due) => {
    const dealtBy = (dealer: number) => {
      const game = record({ dealers: [1, dealer] });
      const hands = game.hands.map((hand) => ({ ...hand, ended_by }));
      return checkFairness({ ...game, rules: { ...game.rules, redealer }, hands });
    };
    expect(dealtBy(due)).toEqual(checked("none"));
    expect(dealtBy(3 - due)).toEqual({ fault: "dealer", deal: 2 });
  },
);

describe("a receipt", () => {
  test("is made from the first update, unless the game is over", () => {
    expect(receiptAfter(update())).toEqual({ table: "k7m2", commitment: "c0", set: false });
    expect(receiptAfter(update({ view: { phase: "over" } }))).toBeUndefined();
  });

  test("keeps its commitment if the server later shows another", () => {
    expect(receiptAfter(update({ view: { commitment: "other" } }), RECEIPT)).toBe(RECEIPT);
  });

  const held = (seq: number, entropy?: string) =>
    update({ seq, view: { phase: "waiting" }, you: { entropy } });
  const started = (seq: number) => update({ seq, view: { phase: "auction" } });
  const after = (...updates: Update[]) =>
    updates.reduce<Receipt | undefined>((receipt, each) => receiptAfter(each, receipt), {
      ...RECEIPT,
      binding: undefined,
    });

  test("binds the server only if this browser saw its randomness held right up to the deal", () => {
    expect(after(held(1), held(2, "b"), held(3, "b"), started(4), started(5))?.binding).toBe(true);
    expect(after(held(2, "b"), started(9))?.binding).toBeUndefined();
    expect(after(held(2, "from the phone"), started(3))?.binding).toBeUndefined();
  });

  test("forgets randomness that the server has let go of, so that the next is fresh", () => {
    expect(after(held(1))?.entropy).toBe("b");
    expect(after(held(1, "b"), held(2))?.entropy).toBeUndefined();
  });

  test("is one of the last 200, with one for each table", () => {
    const full = Array.from({ length: 200 }, (_, index) => ({ ...RECEIPT, table: `${index}` }));
    expect(withReceipt(full, RECEIPT)).toEqual([...full.slice(1), RECEIPT]);
    expect(withReceipt([{ ...RECEIPT, entropy: "a" }], RECEIPT)).toEqual([RECEIPT]);
  });
});

// Dealt by the engine: the rules, the dealer, the hands and kitty, and each seat's piles.
test.each<[Partial<Rules>, number, string, string[]]>([
  [
    { players: 2 },
    0,
    "QH KH 9S KD 5S AH 7D JK JC 6C / 5H QS 8S 6S 7C 4H TD TC JS TS / TH 8D AS",
    ["9D 7H 8C QC 7S 9H 6H AD KS 6D", "4D JD 5D 8H QD AC 9C KC JH 5C"],
  ],
  [
    { players: 3 },
    1,
    "KH QD QH 9C JK 7D 7H KS AD 8S / 7S 9H JH JD TC TD JC 8C 8H AC / TS 7C QS KC 9S 8D AH 9D TH QC / AS JS KD",
    [],
  ],
  [
    { players: 5 },
    2,
    "AD 8S KD 8H 9S QC 4D 5C 8D KH / 5D 6C 2H 5S QD 2D 4H JK 2S JS / TH 2C KS 9D 4S 6D 8C JD AS TC / AC QS 3S JH 7H TS 4C TD 5H 3C / 9C 6H 7C 3D QH AH 7D 7S 6S 3H / JC 9H KC",
    [],
  ],
  [
    { players: 6 },
    2,
    "13D 9D TH 2S KH 7H 11C AD QC QD / 6S TD 2D 9H 6H 4S QS 7D 3D 12S / 6D 12D TC 12C AC 8C 5C AS 7C 5D / 4H JH 3S KS 11D 12H JS JD TS AH / 3H JK QH 11S 4D 7S 11H 9S 4C JC / 5S 13H 8D 3C 6C 9C 2H 8H KD 5H / 2C KC 8S",
    [],
  ],
  [
    { kitty: 6 },
    2,
    "7D AS 9D 8S 6D TH 5H 9S 6S 7S / TD 9H QD QH 6H KS JD 5S 9C JS / TC 7H JC KD KH JL JK 8D 4H QS / TS AH 4C AC 8H KC 7C AD 6C 5C / QC 4D 5D 4S 8C JH",
    [],
  ],
])("the deal for %j checks, and fails with two cards exchanged", (rules, dealer, deal, piles) => {
  const entropy = ["a", ...Array((rules.players ?? 4) - 1).fill(null)];
  const dealt = (change: (cards: string) => string) => {
    const made = record({ deals: [piles.length ? deal : change(deal)], dealers: [dealer], entropy });
    const pairs = piles.map((cards) =>
      change(cards)
        .match(/\S+ \S+/g)
        ?.map((pair) => pair.split(" ")),
    );
    return {
      ...made,
      rules: { ...made.rules, ...rules },
      hands: [{ ...made.hands[0], piles: pairs }],
    } as GameRecord;
  };
  expect(checkFairness(dealt((cards) => cards))).toEqual(checked("none", 1));
  expect(checkFairness(dealt((cards) => cards.replace(/(\S+) (\S+)/, "$2 $1")))).toEqual({
    fault: "cards",
    deal: 1,
  });
});

test("a duplicate's table is not faulted for taking no randomness, and its deals are still checked", () => {
  const view = { commitment: COMMITMENT, tournament: { id: "night", round: 1, sealed: true } };
  const receipt = receiptAfter(update({ view }));
  expect(checkFairness(record(), receipt)).toEqual(checked("shared"));
  expect(checkFairness(record({ dealers: [0, 1] }), receipt)).toEqual({ fault: "dealer", deal: 1 });
});
