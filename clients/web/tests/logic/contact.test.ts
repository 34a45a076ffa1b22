import { expect, test } from "vitest";
import { withAddresses } from "../../src/logic/contact";

test.each([
  ["Write to zoé@club.example.", ["mailto:zoé@club.example"]],
  [
    "(https://club.example/us?a=1), or ada@club.example",
    ["https://club.example/us?a=1", "mailto:ada@club.example"],
  ],
  ["https://social.example/@ada@club.example", ["https://social.example/@ada@club.example"]],
  ["Ask @ada, or javascript:alert(1) <a href=x>", []],
])("the links in %s", (text, links) => {
  const pieces = withAddresses(text);
  expect(pieces.flatMap(({ href }) => href ?? [])).toEqual(links);
  expect(pieces.map((piece) => piece.text).join("")).toBe(text);
});
