/** A tournament for tests: Ada, Bea, Cy and a bot, in the second of three rounds, seen by Ada. */

import type { Live } from "../src/logic/tournament";
import type { Entrant, RoundTable, Standing, TournamentSettings } from "../src/wire";

export function entrant(name: string, fields: Partial<Entrant> = {}): Entrant {
  return { id: name.toLowerCase(), name, bot: false, ...fields };
}

export function table(id: string, fields: Partial<RoundTable> = {}): RoundTable {
  const seats = ["ada", "bea", "cy", "wren"];
  return { table: id, round: 2, number: 1, seats, over: false, started: true, hands: 1, ...fields };
}

export function standing(
  rank: number,
  user: string,
  score: number,
  fields: Partial<Standing> = {},
): Standing {
  return { rank, players: [user], score, rounds: [score], how: ["played"], ...fields };
}

export function tournament(fields: Partial<Live> = {}): Live {
  return {
    id: "night",
    name: "Friday",
    format: "progressive",
    status: "playing",
    round: 2,
    rounds: 3,
    rounds_needed: null,
    entrants: [
      entrant("Ada"),
      entrant("Bea"),
      entrant("Cy"),
      entrant("Wren", { bot: true, level: "steady" }),
    ],
    tables: [table("old", { round: 1, over: true }), table("own")],
    standings: [],
    director: { id: "dot", name: "Dot" },
    settings: { hands: 4 } as TournamentSettings,
    series: "night",
    byes: [],
    paused: false,
    ends_at: null,
    time_left: null,
    starts_at: null,
    sealed: false,
    announcements: [],
    next: null,
    you: { table: "own", seat: 0 },
    actions: [],
    standing: "",
    place: null,
    pairing: null,
    clockOffset: 0,
    ...fields,
  };
}
