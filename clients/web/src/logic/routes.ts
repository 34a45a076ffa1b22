/** Which screen an address shows. */

export type Route =
  | { screen: "table" | "game" | "player"; id: string }
  | { screen: "home" | "account" | "leaders" | "rules" | "missing" };

const PLAIN = new Map<string, Route>([
  ["", { screen: "home" }],
  ["me", { screen: "account" }],
  ["leaders", { screen: "leaders" }],
  ["rules", { screen: "rules" }],
]);
// A link in a message picks up the punctuation that follows it.
const TRAILING = /([/.,;:!)\]'*]|%20|%22|%3E)+$/i;

export function routeOf(path: string): Route {
  const [, section = "", rest, ...more] = path.replace(TRAILING, "").split("/");
  if (!rest) return PLAIN.get(section) ?? { screen: "missing" };
  if (more.length) return { screen: "missing" };
  // People copy a table's id by eye, in capitals or in groups.
  const table = rest.replace(/%20|-/g, "").toLowerCase();
  switch (section) {
    case "t":
      return { screen: "table", id: table };
    case "g":
      return { screen: "game", id: table };
    case "u":
      // A username may end in punctuation of its own.
      return { screen: "player", id: path.split("/")[2] ?? rest };
    default:
      return { screen: "missing" };
  }
}
