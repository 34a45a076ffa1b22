import { expect, test } from "vitest";
import { forcedCard, isTakeBack } from "../../src/logic/forcedCard";
import type { Update } from "../../src/logic/messages";
import type { Legal } from "../../src/wire";

const at = (legal: Legal | null, view = {}) => ({ view, you: { legal }, events: [] }) as unknown as Update;

test("a card is forced only when nothing is left to decide", () => {
  expect(forcedCard(at({ cards: ["5S"] }))).toBe("5S");
  expect(forcedCard(at({ cards: ["JK"] }))).toBe("JK");
  const open = [
    at(null),
    at({ bids: ["PASS"] }),
    at({ cards: ["5S", "6S"] }),
    at({ cards: ["JK"], suits: ["S", "H"] }),
    at({ cards: ["5S"] }, { offer: { id: 1 } }),
    at({ cards: ["5S"] }, { paused: true }),
  ];
  expect(open.filter(forcedCard)).toEqual([]);
});

test("only a take-back that was accepted counts", () => {
  const closed = (kind: string, accepted: boolean) =>
    isTakeBack({ events: [{ type: "offer_closed", kind, accepted }] } as Update);
  expect([closed("take_back", true), closed("take_back", false), closed("claim", true)]).toEqual([
    true,
    false,
    false,
  ]);
});
