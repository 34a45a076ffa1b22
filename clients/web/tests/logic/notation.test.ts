import { expect, test } from "vitest";
import { bidGrid } from "../../src/logic/notation";

test("the bidding box has the rows that are left, and then the other calls, wherever they rank", () => {
  expect(bidGrid(["PASS", "9H", "MIS", "10D", "DMIS", "10H", "OMIS", "REDEAL"])).toEqual({
    columns: 2,
    numbered: ["9D", "9H", "10D", "10H"],
    others: ["MIS", "DMIS", "OMIS", "REDEAL", "PASS"],
  });
  expect(bidGrid(["PASS"])).toEqual({ columns: 0, numbered: [], others: ["PASS"] });
});
