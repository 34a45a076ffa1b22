/** Updates for tests: Nora, Eli, Ada and Wes in mid-hand, seen by Ada in the South seat. */

import type { Update } from "../src/logic/messages";
import type { HandScored, Rules, SeatView, SettingsView, View, You } from "../src/wire";

export const CLASSIC: Rules = {
  preset: "classic",
  misere: "after_seven",
  open_misere: "below_ten_hearts",
  win: "contract",
  joker_lead: "any",
  joker_nomination: false,
  joker_forced: false,
  kitty: 3,
  auction: "open",
  inkles: false,
  last_raise: false,
  all_pass: "redeal",
  slam: true,
  trick_points: true,
  hands: null,
  players: 4,
  teams: 2,
  minimum_bid: 6,
  no_trumps: true,
  misere_rank: "below_eight",
  open_misere_after: "any",
  open_misere_value: 500,
  open_hand: "after_first_trick",
  joker_follow: "void",
  failed: "subtract",
  target: 500,
  thrown_in: "free",
  misere_value: 250,
  misere_kitty: true,
  misere_joker: "kept",
  double_misere: false,
  raise_to: "same_suit",
  weak_hand: "played",
  redealer: "next",
  slam_score: "at_least_250",
};

export const SETTINGS: SettingsView = {
  name: "Friday",
  private: true,
  rules: CLASSIC,
  house_rules: [],
  changes: [],
  slow: false,
  turn_seconds: 0,
  pace: "normal",
  spectators: true,
  take_backs: true,
  hints: false,
  rated: false,
  summary: [],
  seat_names: ["North", "East", "South", "West"],
};

export const SCORED: HandScored = {
  type: "hand_scored",
  contract: { seat: 1, bid: "7H" },
  tricks: [2, 8],
  points: [20, 200],
  scores: [20, 200],
  made: true,
  ended_by: "play",
  reasons: ["", ""],
  headline: "Eli made 7♥ with 8 tricks",
  kitty: [],
  discards: [],
};

export function seat(name: string, fields: Partial<SeatView> = {}): SeatView {
  return { id: name.toLowerCase(), name, bot: false, ready: true, present: true, cards: 10, ...fields };
}

type Changes = Partial<Omit<Update, "view" | "you">> & { view?: Partial<View>; you?: Partial<You> | null };

export function update({ view, you, ...rest }: Changes = {}): Update {
  return {
    table: "k7m2",
    seq: 1,
    now: 0,
    events: [],
    actions: [],
    prompts: [],
    view: {
      phase: "play",
      turn: 7,
      to_act: 2,
      deadline: null,
      seats: ["Nora", "Eli", "Ada", "Wes"].map((name) => seat(name)),
      sides: [
        [0, 2],
        [1, 3],
      ],
      dealer: 1,
      bids: [],
      contract: { seat: 2, bid: "7H" },
      trumps: "H",
      contract_value: 200,
      needed: 7,
      trick: [],
      last_trick: [],
      last_winner: null,
      tricks: [0, 0],
      open_hand: null,
      scores: [0, 0],
      winner: null,
      winners: typeof view?.winner === "number" ? [view.winner] : [],
      out: [],
      called: null,
      partner: null,
      host: "nora",
      settings: SETTINGS,
      set: false,
      commitment: "c0",
      ...view,
    },
    you: you === null ? null : { seat: 2, hand: [], legal: null, ...you },
    ...rest,
  };
}
