/** Which screen an address shows. */

export type Route =
  | { screen: "table" | "game" | "mistakes" | "player" | "pad" | "group"; id: string }
  | { screen: "daily"; day: string }
  | TournamentRoute
  | { screen: "operator"; part: string }
  | { screen: "learn"; step?: string }
  | { screen: "puzzles"; which?: string }
  | {
      screen:
        | "home"
        | "more"
        | "ask"
        | "about"
        | "account"
        | "leaders"
        | "rules"
        | "new-pad"
        | "new-group"
        | "device"
        | "missing";
    };

type TournamentView = "tournament" | "projector" | "printout" | "draw" | "slips" | "ladder";
export type TournamentRoute = { screen: TournamentView; id: string } | { screen: "tournaments" };

const PLAIN = new Map<string, Route>([
  ["", { screen: "home" }],
  ["learn", { screen: "learn" }],
  ["puzzles", { screen: "puzzles" }],
  ["ask", { screen: "ask" }],
  ["more", { screen: "more" }],
  ["about", { screen: "about" }],
  ["operator", { screen: "operator", part: "" }],
  ["me", { screen: "account" }],
  ["leaders", { screen: "leaders" }],
  ["rules", { screen: "rules" }],
  ["daily", { screen: "daily", day: "today" }],
  ["p", { screen: "new-pad" }],
  ["f", { screen: "new-group" }],
  ["d", { screen: "device" }],
  ["n", { screen: "tournaments" }],
]);
const TOURNAMENT_VIEWS = new Map<string, TournamentView>([
  ["", "tournament"],
  ["board", "projector"],
  ["sheet", "printout"],
  ["draw", "draw"],
  ["slips", "slips"],
  ["ladder", "ladder"],
]);
// A link in a message picks up the punctuation that follows it.
const TRAILING = /([/.,;:!)\]'*]|%20|%22|%3E)+$/i;

export function routeOf(path: string): Route {
  const [, section = "", rest, ...more] = path.replace(TRAILING, "").split("/");
  if (!rest) return PLAIN.get(section) ?? { screen: "missing" };
  // People copy an id by eye, in capitals or in groups.
  const id = rest.replace(/%20|-/g, "").toLowerCase();
  const view = section === "n" && TOURNAMENT_VIEWS.get(more.join("/"));
  if (view) return { screen: view, id };
  if (section === "g" && more.join("/") === "mistakes") return { screen: "mistakes", id };
  if (more.length) return { screen: "missing" };
  switch (section) {
    case "t":
      return { screen: "table", id };
    case "g":
      return { screen: "game", id };
    case "p":
      return { screen: "pad", id };
    case "f":
      return { screen: "group", id };
    case "learn":
      return { screen: "learn", step: rest.toLowerCase() };
    case "puzzles":
      return { screen: "puzzles", which: rest.toLowerCase() };
    case "operator":
      return { screen: "operator", part: id };
    case "daily":
      return { screen: "daily", day: rest };
    case "u":
      // A username may end in punctuation of its own.
      return { screen: "player", id: path.split("/")[2] ?? rest };
    default:
      return { screen: "missing" };
  }
}

/** The address of a replay's position: a hand, counted from 1, after so many of its moves. */
export const handLink = (table: string, hand: number, step = 0) =>
  `/g/${table}#hand-${hand}${step ? `-move-${step}` : ""}`;

/** The hand and the move that such an address names, if the game has that hand. */
export function positionIn(hash: string, hands: number): [number, number] | undefined {
  const [, hand, step = 0] = /^#hand-(\d+)(?:-move-(\d+))?/i.exec(hash) ?? [];
  return Number(hand) >= 1 && Number(hand) <= hands ? [Number(hand), Number(step)] : undefined;
}

/** Where to go after a refusal by the operator's rules: to an account, or to how to reach the operator. */
export function wayPast(refusal: unknown): "/me" | "/about" | undefined {
  const id = (refusal as { id?: string } | undefined)?.id;
  if (id === "operator_refusal.account_for_chat" || id === "operator_refusal.account_for_public_tables")
    return "/me";
  return id === "operator_refusal.silenced" || id === "refusal.banned_from_server" ? "/about" : undefined;
}
