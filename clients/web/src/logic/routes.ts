/** Which screen an address shows. */

export type Route =
  { screen: "table" | "game" | "player"; id: string } | { screen: "home" | "account" | "leaders" | "rules" };

export function routeOf(path: string): Route {
  const [, section, rest = ""] = path.split("/");
  // People copy a table's id by eye, in capitals or in groups.
  const table = rest.replace(/%20|-/g, "").toLowerCase();
  switch (section) {
    case "t":
      return { screen: "table", id: table };
    case "g":
      return { screen: "game", id: table };
    case "u":
      return { screen: "player", id: rest };
    case "me":
      return { screen: "account" };
    case "leaders":
    case "rules":
      return { screen: section };
    default:
      return { screen: "home" };
  }
}
