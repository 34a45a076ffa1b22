import { expect, test } from "vitest";
import { FRESH_MS, headline, interleaved, withLapsed, withMessage } from "../../src/logic/feed";

const said = (id: number) => ({
  table: "k7m2",
  id,
  user: "eli",
  name: "Eli",
  text: `chat ${id}`,
  spectator: false,
});
const happened = (text: string, after = 0, at = 0) => ({ id: 1, text, after, at, inGame: true });

test("what spectators said falls into its place, once", () => {
  const chat = [1, 4, 2, 2, 3].map(said).reduce(withMessage, []);
  expect(chat.map(({ id }) => id)).toEqual([1, 2, 3, 4]);
});

test("news lies among the chat, in the order that it came", () => {
  const lines = interleaved([said(1), said(2)], [happened("a", -1), happened("b", 1), happened("c", 1)]);
  expect(lines.map(({ text }) => text)).toEqual(["a", "chat 1", "b", "c", "chat 2"]);
});

test("the headline is the latest news, while it is fresh and as much as fits", () => {
  const news = [happened("Wes refuses."), happened("Eli is back.", 0, 5000)];
  expect(headline(news, 5000)).toBe("Wes refuses. Eli is back.");
  expect(headline([{ ...happened("Eli sits East."), inGame: false }], 0)).toBe("");
  expect(headline(news, FRESH_MS)).toBe("Eli is back.");
  expect(headline(news, 5000 + FRESH_MS)).toBe("");
  expect(headline([...news, happened("x".repeat(200))], 5000)).toBe("x".repeat(200));
});

test("news of a trick goes with the trick, and all news with the hand", () => {
  const news = [happened("Eli is back."), { ...happened("Wes names clubs."), ofTrick: true }];
  expect(headline(withLapsed(news, { events: [], trick: "shown" }), 0)).toBe("Eli is back. Wes names clubs.");
  expect(headline(withLapsed(news, { events: [], trick: "leaving" }), 0)).toBe("Eli is back.");
  expect(headline(withLapsed(news, { events: [{ type: "dealt", dealer: 0 }] }), 0)).toBe("");
});
