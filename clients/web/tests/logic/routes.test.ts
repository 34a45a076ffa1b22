import { expect, test } from "vitest";
import { handLink, positionIn, routeOf } from "../../src/logic/routes";

test.each([
  ["/", { screen: "home" }],
  ["/t/k7m2xq9d", { screen: "table", id: "k7m2xq9d" }],
  ["/t/K7M2-XQ%209D/", { screen: "table", id: "k7m2xq9d" }],
  ["/g/K7M2", { screen: "game", id: "k7m2" }],
  ["/u/Mary-Ann", { screen: "player", id: "Mary-Ann" }],
  ["/me", { screen: "account" }],
  ["/leaders", { screen: "leaders" }],
  ["/rules", { screen: "rules" }],
  ["/t/k7m2xq9d).", { screen: "table", id: "k7m2xq9d" }],
  ["/g/k7m2xq9d,", { screen: "game", id: "k7m2xq9d" }],
  ["/u/J.R.", { screen: "player", id: "J.R." }],
  ["/rules/", { screen: "rules" }],
  ["/n", { screen: "tournaments" }],
  ["/n/K7M-2XQ-9DA.", { screen: "tournament", id: "k7m2xq9da" }],
  ["/n/k7m2/board", { screen: "projector", id: "k7m2" }],
  ["/n/k7m2/sheet/", { screen: "printout", id: "k7m2" }],
  ["/n/k7m2/ladder", { screen: "ladder", id: "k7m2" }],
  ["/n/k7m2/more", { screen: "missing" }],
  ["/g/K7M2/mistakes", { screen: "mistakes", id: "k7m2" }],
  ["/elsewhere", { screen: "missing" }],
  ["/t/", { screen: "missing" }],
  ["/rules/more", { screen: "missing" }],
  ["/t/k7m2/more", { screen: "missing" }],
])("%s", (path, route) => {
  expect(routeOf(path)).toEqual(route);
});

test("a link to a hand opens it only if the game has it", () => {
  const { hash } = new URL(handLink("k7m2", 3), "http://cards.test");
  expect([positionIn(hash, 3), positionIn(hash, 2), positionIn("", 3)]).toEqual([
    [3, 0],
    undefined,
    undefined,
  ]);
  expect(positionIn(`${new URL(handLink("k7m2", 2, 17), "http://cards.test").hash}).`, 3)).toEqual([2, 17]);
});
