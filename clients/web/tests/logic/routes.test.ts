import { expect, test } from "vitest";
import { routeOf } from "../../src/logic/routes";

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
  ["/elsewhere", { screen: "missing" }],
  ["/t/", { screen: "missing" }],
  ["/rules/more", { screen: "missing" }],
  ["/t/k7m2/more", { screen: "missing" }],
])("%s", (path, route) => {
  expect(routeOf(path)).toEqual(route);
});
