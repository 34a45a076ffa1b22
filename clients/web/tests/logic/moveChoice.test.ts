import { describe, expect, test } from "vitest";
import {
  choiceAt,
  confirm,
  hinted,
  isBounce,
  type Selection,
  touchBid,
  touchCard,
  unlessMoved,
} from "../../src/logic/moveChoice";
import type { Card, Legal, You } from "../../src/wire";
import { t } from "../../src/words";
import { update } from "../updates";

const TURN = { table: "k7m2", turn: 7 };
const choice = (legal: Legal | null, selected: Partial<Selection> = {}, you: Partial<You> = {}) =>
  choiceAt(update({ you: { legal, ...you } }), { turn: 7, cards: [], ...selected });

describe("a card", () => {
  const legal: Legal = { cards: ["AS", "5C"] };

  test("is selected by one touch and sent by a second", () => {
    const first = touchCard(choice(legal), "AS", false);
    expect(first).toEqual({ select: { turn: 7, cards: ["AS"] } });
    const second = touchCard(choice(legal, first.select), "AS", false);
    expect(second.send).toEqual({ command: "play", ...TURN, card: "AS" });
    expect(touchCard(choice(legal, second.select), "AS", false)).toEqual({});
  });

  test("replaces another that was selected", () => {
    expect(touchCard(choice(legal, { cards: ["AS"] }), "5C", false)).toEqual({
      select: { turn: 7, cards: ["5C"] },
    });
  });

  test("is not sent by a thumb that bounces, though a double click sends it", () => {
    expect(touchCard(choice(legal, { cards: ["AS"] }), "AS", true)).toEqual({});
    expect([isBounce("touch", 349), isBounce("touch", 350), isBounce("mouse", 50)]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("that is illegal goes to the server for its reason, and is not selected", () => {
    expect(touchCard(choice(legal), "KH", false)).toEqual({
      explain: { command: "play", ...TURN, card: "KH" },
    });
  });

  test("touched out of turn or in the auction says so", () => {
    expect(touchCard(choice(null), "AS", false)).toEqual({ tell: t("table.not_your_turn") });
    expect(touchCard(choice({ bids: ["PASS"] }), "AS", false)).toEqual({
      tell: t("table.auction_first"),
    });
  });

  test("selected in an earlier turn is forgotten", () => {
    expect(choice(legal, { turn: 6, cards: ["AS"], sent: true })).toMatchObject({ legal, isComplete: false });
  });

  test("cannot be played while an offer stands", () => {
    const offer = { id: 1, kind: "claim" as const, seat: 1, waiting_for: [2], deadline: 0 };
    expect(choiceAt(update({ view: { offer }, you: { legal } })).legal).toBeUndefined();
  });
});

test("a bid takes two touches", () => {
  const legal: Legal = { bids: ["PASS", "7H"] };
  const { select, send } = touchBid(choice(legal), "7H", false);
  expect(send).toBeUndefined();
  expect(touchBid(choice(legal, select), "7H", true)).toEqual({});
  expect(touchBid(choice(legal, select), "7H", false).send).toEqual({ command: "bid", ...TURN, bid: "7H" });
});

describe("a discard", () => {
  const cards: Card[] = ["4D", "5S", "6C"];

  test("takes a card, puts it back on a second touch, and refuses one too many", () => {
    expect(touchCard(choice({ discard: 3 }, { cards: ["4D"] }), "5S", false).select?.cards).toEqual([
      "4D",
      "5S",
    ]);
    expect(touchCard(choice({ discard: 3 }, { cards }), "5S", false)).toMatchObject({
      select: { cards: ["4D", "6C"] },
    });
    expect(touchCard(choice({ discard: 3 }, { cards }), "AS", false)).toEqual({
      tell: t("table.too_many_discards", { count: 3 }),
    });
  });

  test("is sent only when complete", () => {
    expect(confirm(choice({ discard: 5 }, { cards }))).toEqual({});
    expect(confirm(choice({ discard: 3 }, { cards })).send).toEqual({ command: "discard", ...TURN, cards });
  });

  test("that keeps the joker asks about it, and one that throws it does not", () => {
    const legal: Legal = { discard: 3, suits: ["S", "H"] };
    const warned: Partial<You> = { warning: { card: "JK", message: "Keep it, and you will lose." } };
    const keeping = choice(legal, { cards }, warned);
    expect(keeping.warning).toBe("Keep it, and you will lose.");
    expect(confirm(keeping)).toEqual({ select: { turn: 7, cards, asking: true } });
    expect(confirm(keeping, "H").send).toEqual({ command: "discard", ...TURN, cards, joker_suit: "H" });
    expect(confirm(keeping, null).send).toEqual({ command: "discard", ...TURN, cards });
    expect(confirm(choice(legal, { cards: ["JK", "4D", "5S"] }, warned)).send).toBeDefined();
  });
});

test("only a joker that is led asks for a suit", () => {
  const legal: Legal = { cards: ["JK", "AS"], suits: ["S", "C"] };
  const joker = choice(legal, { cards: ["JK"] });
  expect(touchCard(joker, "JK", false)).toEqual({ select: { turn: 7, cards: ["JK"], asking: true } });
  expect(confirm(joker, "C").send).toEqual({ command: "play", ...TURN, card: "JK", suit: "C" });
  expect(confirm(choice(legal, { cards: ["AS"] })).send).toEqual({ command: "play", ...TURN, card: "AS" });
});

test("a hint selects its move, unless the player has moved meanwhile", () => {
  const hint = hinted(7, { hint: { command: "play", card: "JK", suit: "C" }, reason: "It wins." });
  const move = t("table.move", { cards: ["JK"], suit: "C" });
  expect(hint).toEqual({ turn: 7, cards: ["JK"], hint: t("table.hint", { move, reason: "It wins." }) });
  expect(unlessMoved({ turn: 7, cards: ["AS"] }, hint)).toBe(hint);
  for (const moved of [
    { turn: 7, cards: [], sent: true },
    { turn: 8, cards: [] },
  ])
    expect(unlessMoved(moved, hint)).toBe(moved);
});

test("the discards keep room for every joker that must go", () => {
  const legal: Legal = { discard: 3, must_discard: ["JK", "JL"] };
  const touch = (cards: Card[], card: Card) => touchCard(choice(legal, { cards }), card, false);
  expect(touch([], "AS").select?.cards).toEqual(["AS"]);
  expect(touch(["AS", "JK"], "AH")).toEqual({ tell: t("error.must_discard", { cards: ["JL"] }) });
  expect(touch(["AS", "JK"], "JL").select?.cards).toEqual(["AS", "JK", "JL"]);
  expect(touch(["AS", "JK", "JL"], "JK").select?.cards).toEqual(["AS", "JL"]);
});
