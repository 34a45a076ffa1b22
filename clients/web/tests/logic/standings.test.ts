import { expect, test } from "vitest";
import { inParts, roomInWords, winnersInWords } from "../../src/logic/standings";
import { t } from "../../src/words";
import { standing, tournament } from "../tournaments";

test("a bot neither wins nor shares a place, and nobody wins before a round is finished", () => {
  const standings = [
    standing(1, "wren", 300, { bot: true }),
    standing(1, "ada", 200),
    standing(2, "bea", -40),
  ];
  expect(winnersInWords(tournament({ standings, status: "over" }))).toBe(
    t("night.winners", { names: "Ada", shared: false, count: 1 }),
  );
  expect(winnersInWords(tournament())).toBeUndefined();
});

test("progress counts this round's tables alone", () => {
  expect(roomInWords(tournament())).toBe(t("night.tables_playing", { playing: 1, count: 1 }));
});

test("a projector's pages are even", () => {
  expect(inParts([..."abcde"], 4).map((part) => part.join(""))).toEqual(["abc", "de"]);
  expect(inParts([], 2)).toEqual([[]]);
});
