// Written by scripts/wire_types.py from the server's types. Do not edit it.

export type Phase = "waiting" | "auction" | "exchange" | "play" | "scored" | "over";

export type Named = {
  id: string;
  name: string;
};

export type SeatView = {
  id: string;
  name: string;
  bot: boolean;
  ready: boolean;
  present: boolean;
  cards: number;
  username?: string;
  level?: "expert" | "novice" | "seasoned" | "steady";
  stand_in?: boolean;
  open?: boolean;
  successor?: Named;
  asked_by?: Named;
  unseat_at?: number;
};

export type Bid = "PASS" | "6S" | "6C" | "6D" | "6H" | "6NT" | "7S" | "7C" | "7D" | "7H" | "7NT" | "8S" | "8C" | "8D" | "8H" | "8NT" | "9S" | "9C" | "9D" | "9H" | "9NT" | "10S" | "10C" | "10D" | "10H" | "10NT" | "MIS" | "OMIS" | "DMIS" | "REDEAL";

export type SeatBid = {
  seat: number;
  bid: Bid;
};

export type Suit = "S" | "C" | "D" | "H";

export type Card = "4S" | "5S" | "6S" | "7S" | "8S" | "9S" | "TS" | "JS" | "QS" | "KS" | "AS" | "4C" | "5C" | "6C" | "7C" | "8C" | "9C" | "TC" | "JC" | "QC" | "KC" | "AC" | "4D" | "5D" | "6D" | "7D" | "8D" | "9D" | "TD" | "JD" | "QD" | "KD" | "AD" | "4H" | "5H" | "6H" | "7H" | "8H" | "9H" | "TH" | "JH" | "QH" | "KH" | "AH" | "JK" | "JL" | "2S" | "3S" | "11S" | "12S" | "2C" | "3C" | "11C" | "12C" | "2D" | "3D" | "11D" | "12D" | "13D" | "2H" | "3H" | "11H" | "12H" | "13H";

export type SeatCard = {
  seat: number;
  card: Card;
  suit?: Suit;
  source?: "hand" | "piles";
};

export type Rules = {
  all_pass: "dealer_bids" | "no_trumps" | "redeal";
  auction: "one_round" | "open" | "reentry" | "suit_change";
  double_misere: boolean;
  failed: "subtract" | "to_defenders";
  hands: number | null;
  inkles: boolean;
  joker_follow: "any" | "not_renounced" | "void";
  joker_forced: boolean;
  joker_lead: "any" | "led" | "not_renounced" | "unled";
  joker_nomination: boolean;
  kitty: number;
  last_raise: boolean;
  minimum_bid: number;
  misere: "after_seven" | "any" | "off";
  misere_joker: "discarded" | "kept";
  misere_kitty: boolean;
  misere_rank: "below_eight" | "by_points";
  misere_value: number;
  no_trumps: boolean;
  open_hand: "after_first_trick" | "before_lead";
  open_misere: "below_nine" | "below_ten" | "below_ten_hearts" | "below_ten_no_trumps" | "by_points" | "highest" | "off";
  open_misere_after: "any" | "seven";
  open_misere_value: number;
  players: number;
  preset: string;
  raise_to: "any" | "same_suit";
  redealer: "next" | "same";
  slam: boolean;
  slam_score: "at_least_250" | "plus_100";
  target: number | "none";
  teams: number;
  thrown_in: "counts" | "free";
  trick_points: boolean;
  weak_hand: "played" | "redeal";
  win: "any" | "contract" | "contract_capped";
};

export type SettingsView = {
  name: string;
  private: boolean;
  rules: Rules;
  house_rules: string[];
  changes: string[];
  turn_seconds: number;
  pace: "instant" | "normal" | "relaxed";
  spectators: boolean;
  take_backs: boolean;
  hints: boolean;
  rated: boolean;
  slow: boolean;
  summary: string[];
  seat_names: string[];
  hints_auto?: boolean;
};

export type Shown = {
  seat: number;
  cards: Card[];
};

export type HandScored = {
  type: "hand_scored";
  contract: SeatBid | null;
  tricks: number[];
  points: number[];
  scores: number[];
  made: boolean | null;
  ended_by: "abandonment" | "claim" | "concession" | "passes" | "play" | null;
  reasons: string[];
  kitty: Card[];
  discards: Card[];
  headline: string;
  bidder?: string;
  called?: Card;
  partner?: number;
  shown?: Shown;
};

export type OfferView = {
  id: number;
  kind: "claim" | "concede" | "take_back";
  seat: number;
  waiting_for: number[];
  deadline: number;
  cards?: Card[];
};

export type PileView = {
  card: Card | null;
  covered: boolean;
};

export type TournamentTable = {
  id: string;
  round: number;
  starts_by?: number;
  ends_at?: number;
  sealed?: boolean;
};

export type View = {
  phase: Phase;
  turn: number;
  to_act: number | null;
  deadline: number | null;
  seats: (SeatView | null)[];
  sides: number[][];
  dealer: number | null;
  bids: SeatBid[];
  contract: SeatBid | null;
  trumps: Suit | null;
  contract_value: number | null;
  needed: number | null;
  trick: SeatCard[];
  last_trick: SeatCard[];
  last_winner: number | null;
  tricks: number[];
  open_hand: Card[] | null;
  scores: number[];
  winner: number | null;
  winners: number[];
  out: number[];
  called: Card | null;
  partner: number | null;
  host: string | null;
  settings: SettingsView;
  set: boolean;
  commitment: string;
  left_bower_suit?: Suit;
  joker_suit?: Suit;
  summary?: HandScored;
  waiting_for?: number[];
  outcome?: "abandoned" | "conceded" | "tied" | "won";
  offer?: OfferView;
  paused?: boolean;
  piles?: PileView[][];
  source?: "hand" | "piles";
  knocking?: Named;
  paused_by?: string;
  offer_bots_at?: number;
  wins?: number[];
  removed?: Named[];
  unrated?: string;
  result?: string;
  why_over?: string;
  practice?: boolean;
  restored?: boolean;
  tournament?: TournamentTable;
  daily?: string;
};

export type Legal = {
  bids?: Bid[];
  bid_values?: Partial<Record<Bid, number>>;
  discard?: number;
  cards?: Card[];
  suits?: Suit[];
  calls?: Card[];
  must_discard?: Card[];
  last_raise?: boolean;
};

export type JokerWarning = {
  card: Card;
  message: string;
};

export type You = {
  seat: number;
  hand: Card[];
  legal: Legal | null;
  kitty?: Card[];
  discards?: Card[];
  trumps?: Card[];
  warning?: JokerWarning;
  offers?: ("claim" | "concede" | "take_back")[];
  entropy?: string;
  partner?: boolean;
  call_link?: string;
  auto_play?: boolean;
};

export type PastTrick = {
  plays: SeatCard[];
  winner: number;
};

export type ChatMessage = {
  table: string;
  id: number;
  user: string;
  name: string;
  text: string;
  spectator: boolean;
  username?: string;
};

export type History = {
  sheet: HandScored[];
  tricks: PastTrick[];
  chat: ChatMessage[];
  played_for_you?: Card[];
  missed?: TableEvent[];
};

export type RowSeat = {
  name: string;
  bot: boolean;
  present: boolean;
  level?: "expert" | "novice" | "seasoned" | "steady";
  username?: string;
};

export type Row = {
  table: string;
  name: string;
  status: "playing" | "waiting";
  seats: (RowSeat | null)[];
  sides: number[][];
  scores: number[];
  spectators: number;
  rules: Rules;
  house_rules: string[];
  changes: string[];
  free_seats: number[];
  turn_seconds: number;
  pace: "instant" | "normal" | "relaxed";
  private: boolean;
  set: boolean;
  created_at: number;
  summary: string[];
  place: number;
  rated?: boolean;
  slow?: boolean;
  tournament?: string;
  daily?: string;
  your_turn?: boolean;
  waiting_for?: number[];
  deadline?: number;
};

export type Action = {
  command: "table.add_bot" | "table.answer_knock" | "table.answer_seat" | "table.ask_seat" | "table.auto_play" | "table.back" | "table.change_seat" | "table.configure" | "table.draw" | "table.fill" | "table.go_on" | "table.invite" | "table.join" | "table.knock" | "table.leave" | "table.pause" | "table.readmit" | "table.ready" | "table.rematch" | "table.remove" | "table.resume" | "table.stand_in" | "table.swap" | "answer";
  seat?: number;
  user?: string;
  accept?: boolean;
  ban?: boolean;
  turn?: number;
  partners?: "keep" | "rotate";
  on?: boolean;
  needs?: string[];
  offer?: number;
  label?: string;
  note?: string;
  caution?: string;
};

export type Prompt = {
  kind: "absent" | "asked" | "away" | "cannot_sit" | "full" | "go_on" | "knock" | "offer" | "offer_bots" | "over" | "paused" | "promised" | "reading" | "restored" | "seat_request" | "stand_in" | "starts_by" | "unseating" | "waiting" | "way_in";
  role: "aside" | "question" | "status";
  text: string;
  answers?: Action[];
  yours?: boolean;
  to_act?: number;
  after?: number;
  until?: number;
};

export type Notice = {
  text: string;
};

export type MoveMade = {
  bid?: Bid;
  call?: Card;
  card?: Card;
  cards?: Card[];
  label: string;
  suit?: Suit;
};

export type WinChance = {
  better: number;
  made: number;
  noise: number;
};

export type Decision = {
  as_good?: MoveMade[];
  better?: MoveMade;
  cost: number;
  deals: number;
  grade: "blunder" | "forced" | "mistake" | "sound";
  hand: number;
  move: MoveMade;
  name?: string;
  noise: number;
  reason: string;
  seat: number;
  seen?: string;
  step: number;
  verdict?: string;
  win_chance?: WinChance;
};

export type OpenCards = {
  points: number[];
  summary: string;
};

export type Chance = {
  at: "card" | "discard" | "end";
  line: MoveMade[];
  shown: "after_a_slip" | "against_bots" | "always";
  step: number;
  trick: number;
};

export type Story = {
  chance?: Chance;
  deals: number;
  kind: "lost" | "overbid" | "unlucky";
  made: number;
  solved: boolean;
  step: number;
};

export type ToldStory = {
  blame?: string;
  hand: number;
  headline: string;
  line_from?: number;
  step: number;
  text: string;
};

export type HandReview = {
  coach?: number;
  decisions: Decision[];
  early?: boolean;
  hand: number;
  open_cards: OpenCards | null;
  story?: Story;
  told?: ToldStory;
};

export type Review = {
  costliest: Decision[];
  course: number[][];
  done: number;
  failed: number[];
  hands: HandReview[];
  lost: number[];
  outdated: number[];
  total: number;
};

export type Player = {
  id: string;
  name: string;
  bot: boolean;
  username?: string;
  absence?: "left" | "missed";
};

export type Contracts = {
  kind: "misere" | "no_trumps" | "open_misere" | "suit";
  bid: number;
  made: number;
};

export type Partnership = {
  partner: Player;
  games: number;
  won: number;
};

export type Rating = {
  rating: number;
  games: number;
  provisional: boolean;
};

export type RatingPoint = {
  at: number;
  rating: number;
};

export type RatingForPlayers = {
  rating: number;
  games: number;
  provisional: boolean;
  players: number;
  graph: RatingPoint[];
};

export type Profile = {
  player: Player;
  games: number;
  won: number;
  slams: number;
  contracts: Contracts[];
  partners: Partnership[];
  rating: Rating | null;
  graph: RatingPoint[];
  ratings: RatingForPlayers[];
};

export type Substitute = {
  id: string;
  name: string;
  bot: boolean;
  username?: string;
  absence?: "left" | "missed";
  seat: number;
};

export type PastGame = {
  id: string;
  finished_at: number;
  players: Player[];
  substitutes: Substitute[];
  sides: number[][];
  scores: number[];
  winner: number | null;
  winners: number[];
  outcome: "abandoned" | "conceded" | "tied" | "won";
  hands: number;
  private: boolean;
  rated: boolean;
  seat: number;
  result: "abandoned" | "left" | "lost" | "missed" | "tied" | "won";
  heading: string;
  text: string;
  notes: string[];
  rating_change?: number;
  note?: string;
};

export type PastGames = {
  games: PastGame[];
  next: string | null;
};

export type Leader = {
  rating: number;
  games: number;
  provisional: boolean;
  player: Player;
};

export type Leaderboard = {
  leaders: Leader[];
};

export type Step = {
  text: string;
  held: Card[][];
  aside: Card[];
  trick: SeatCard[];
  tricks: number[];
  contract: SeatBid | null;
  trumps: Suit | null;
  left_bower_suit: Suit | null;
  to_act: number | null;
  out: number[];
  piles?: PileView[][];
  called?: Card;
  partner?: number;
  seat?: number;
  name?: string;
  move?: MoveMade;
  winner?: number;
};

export type SetDeal = {
  dealer: number;
  hands: Card[][];
  kitty: Card[];
  piles: [Card, Card][][];
};

export type SetMove = {
  bid?: Bid;
  cards?: Card[];
  card?: Card;
  suit?: Suit;
  call?: Card;
};

export type Practice = {
  scores: number[];
  moves: SetMove[];
  step: number;
  levels: ("expert" | "novice" | "seasoned" | "steady" | null)[];
};

export type Again = {
  name: string;
  rules: Rules;
  deals: SetDeal[];
  practice: Practice;
};

export type Replay = {
  steps: Step[];
  summary: HandScored;
  sides: number[][];
  seat_names: string[];
  again: Again;
  outcome?: "abandoned" | "conceded" | "tied" | "won";
  ending?: string;
  winner?: number;
  winners?: number[];
  line_from?: number;
};

export type RatingChange = {
  rating: number;
  change: number;
};

export type GameResult = {
  headline: string;
  notes: string[];
  sides: string[];
  holders: string[][];
  names: Partial<Record<string, string>>;
  ratings: Partial<Record<string, RatingChange>>;
};

export type ReviewProgress = {
  done: number;
  total: number;
  early: number;
};

export type Person = {
  id: string;
  name: string;
  bot: boolean;
  username: string | null;
};

export type Me = {
  user: Person;
  operator?: boolean;
  silenced?: boolean;
};

export type SignedIn = {
  token: string;
  user: Person;
};

export type ServerInfo = {
  version: string;
  invite_url: string | null;
  members_only: boolean;
  languages: string[];
};

export type OptionGroup = {
  name: string;
  options: string[];
  title: string;
};

export type BotLevel = {
  default: boolean;
  description: string;
  label: string;
  name: "expert" | "novice" | "seasoned" | "steady";
};

export type Choice = {
  description: string;
  label: string;
  requires?: Partial<Record<string, string | number | boolean | null>>;
  suggests?: Partial<Record<string, string | number | boolean | null>>;
  value: string | number | boolean | null;
};

export type Numbers = {
  least: number;
  most: number;
  step: number;
};

export type Option = {
  choices: Choice[];
  name: string;
  numbers?: Numbers;
  slow_choices?: Choice[];
  title: string;
  unless?: (Partial<Record<string, (string | number | boolean | null)[]>>)[];
};

export type Preset = {
  description: string;
  label: string;
  name: string;
  rules: Rules;
};

export type Catalogue = {
  default: Rules;
  groups: OptionGroup[];
  levels: BotLevel[];
  options: Option[];
  presets: Preset[];
  settings: Option[];
};

export type Rung = {
  bid: Bid;
  value: number;
};

export type Section = {
  text: string;
  title: string;
};

export type Rulebook = {
  bids: Rung[];
  glossary: Section[];
  house_rules: string[];
  notes: Partial<Record<string, string>>;
  rules: Rules;
  sections: Section[];
  text: string;
};

export type Correction = {
  scores: number[];
  outcome: "abandoned" | "conceded" | "tied" | "won";
  winner: number | null;
  winners: number[];
  note: string;
};

export type RecordedBid = {
  bid: Bid;
  by?: string;
  seat: number;
};

export type RecordedCard = {
  by?: string;
  card: Card;
  seat: number;
  suit?: Suit;
};

export type RecordedHand = {
  bids: RecordedBid[];
  call?: Card;
  claimer?: number;
  dealer: number;
  discarded_by?: string;
  discards: Card[];
  ended_by: "abandonment" | "claim" | "concession" | "passes" | "play";
  hands: Card[][];
  joker_suit?: Suit;
  kitty: Card[];
  partner_discarded_by?: string;
  partner_discards?: Card[];
  piles?: [Card, Card][][];
  plays: RecordedCard[];
  points: number[];
};

export type RecordedRules = {
  all_pass?: "dealer_bids" | "no_trumps" | "redeal";
  auction?: "one_round" | "open" | "reentry" | "suit_change";
  double_misere?: boolean;
  failed?: "subtract" | "to_defenders";
  hands?: number;
  inkles?: boolean;
  joker_follow?: "any" | "not_renounced" | "void";
  joker_forced?: boolean;
  joker_lead?: "any" | "led" | "not_renounced" | "unled";
  joker_nomination?: boolean;
  kitty?: number;
  last_raise?: boolean;
  minimum_bid?: number;
  misere?: "after_seven" | "any" | "off";
  misere_joker?: "discarded" | "kept";
  misere_kitty?: boolean;
  misere_rank?: "below_eight" | "by_points";
  misere_value?: number;
  no_trumps?: boolean;
  open_hand?: "after_first_trick" | "before_lead";
  open_misere?: "below_nine" | "below_ten" | "below_ten_hearts" | "below_ten_no_trumps" | "by_points" | "highest" | "off";
  open_misere_after?: "any" | "seven";
  open_misere_value?: number;
  players?: number;
  preset?: string;
  raise_to?: "any" | "same_suit";
  redealer?: "next" | "same";
  slam?: boolean;
  slam_score?: "at_least_250" | "plus_100";
  target?: number | "none";
  teams?: number;
  thrown_in?: "counts" | "free";
  trick_points?: boolean;
  weak_hand?: "played" | "redeal";
  win?: "any" | "contract" | "contract_capped";
};

export type RecordedRestore = {
  commitment: string;
  from_hand: number;
  secret: string;
};

export type RecordedShuffle = {
  commitment: string;
  entropy: (string | null)[];
  restores?: RecordedRestore[];
  secret: string;
  set_hands: number;
  version: number;
};

export type GameRecord = {
  checksums: string[];
  correction?: Correction;
  daily?: string;
  finished_at: number;
  format: 1 | 2;
  hands: RecordedHand[];
  id: string;
  leavers: number[];
  levels?: ("expert" | "novice" | "seasoned" | "steady" | null)[];
  outcome: "abandoned" | "conceded" | "tied" | "won";
  players: Player[];
  practice?: boolean;
  private: boolean;
  rated: boolean;
  round?: number;
  rules: RecordedRules;
  scores: number[];
  set: boolean;
  shuffle: RecordedShuffle;
  sides: number[][];
  start?: number[];
  started_at: number;
  stopped?: boolean;
  substitutes: Substitute[];
  tournament?: string;
  winner: number | null;
  winners?: number[];
};

export type Error = {
  code: string;
  message: string;
  id: string;
};

export type Failure = {
  error: Error;
};

export type Entrant = {
  id: string;
  name: string;
  bot: boolean;
  username?: string;
  level?: "expert" | "novice" | "seasoned" | "steady";
  partner?: string;
  withdrawn?: boolean;
  placed?: boolean;
  member?: boolean;
  note?: string;
};

export type RoundTable = {
  table: string;
  round: number;
  number: number;
  seats: string[];
  over: boolean;
  started: boolean;
  hands: number;
  scores?: number[];
  stopped?: boolean;
  note?: string;
  void?: boolean;
  result_by?: "director" | "pad";
  pad?: string;
  pad_scores?: number[];
};

export type Standing = {
  rank: number;
  players: string[];
  score: number;
  rounds: number[];
  how: ("bye" | "missed" | "played" | "void")[];
  difference?: number;
  bot?: boolean;
};

export type TournamentSettings = {
  name: string;
  cards: "online" | "real";
  movement: "planned" | "winners_move";
  ranked_by: "points" | "wins";
  hands: number;
  minutes: number;
  break_seconds: number;
  byes: boolean;
  accounts_only: boolean;
  best: number;
  level: "expert" | "novice" | "seasoned" | "steady";
  rules: Rules;
  turn_seconds: number;
  pace: "instant" | "normal" | "relaxed";
  private: boolean;
  pairs: boolean;
  summary: string[];
  scoring: string;
};

export type Announcement = {
  id: number;
  at: number;
  text: string;
};

export type Tournament = {
  id: string;
  name: string;
  format: "duplicate" | "progressive" | "round_robin" | "swiss";
  status: "between" | "entering" | "over" | "playing";
  round: number;
  rounds: number;
  rounds_needed: number | null;
  entrants: Entrant[];
  tables: RoundTable[];
  standings: Standing[];
  director: Named;
  settings: TournamentSettings;
  series: string;
  byes: string[];
  paused: boolean;
  ends_at: number | null;
  time_left: number | null;
  starts_at: number | null;
  sealed: boolean;
  announcements: Announcement[];
  next: string | null;
};

export type YourTable = {
  table: string;
  seat: number;
};

export type TournamentAction = {
  command: "tournament.accept_link" | "tournament.add" | "tournament.add_names" | "tournament.add_table" | "tournament.add_time" | "tournament.announce" | "tournament.configure" | "tournament.correct" | "tournament.drop_member" | "tournament.end_table" | "tournament.enter" | "tournament.finish" | "tournament.hand_over" | "tournament.offer_link" | "tournament.pause" | "tournament.remove" | "tournament.rename" | "tournament.repeat" | "tournament.result" | "tournament.resume" | "tournament.start_round" | "tournament.substitute" | "tournament.void_round" | "tournament.withdraw";
  label: string;
  round?: number;
  rounds_needed?: number;
  needs?: string[];
  note?: string;
  caution?: string;
};

export type OwnPart = {
  you: YourTable | null;
  actions: TournamentAction[];
  standing: string;
  place: string | null;
  pairing: string | null;
};

export type TournamentRow = {
  id: string;
  name: string;
  format: "duplicate" | "progressive" | "round_robin" | "swiss";
  status: "between" | "entering" | "over" | "playing";
  round: number;
  rounds: number;
  entrants: number;
  director: string;
  yours: boolean;
  invited?: boolean;
  cards?: "online" | "real";
};

export type BoardResult = {
  table: string;
  number: number;
  seats: string[];
  bid: Bid | null;
  bidder: number | null;
  tricks: number[];
  points: number[];
  matchpoints: number[];
};

export type Board = {
  hand: number;
  top: number;
  results: BoardResult[];
};

export type Boards = {
  round: number;
  commitment: string;
  secret: string;
  boards: Board[];
};

export type Night = {
  id: string;
  name: string;
  finished_at: number;
};

export type LadderRow = {
  rank: number;
  player: Named;
  points: number;
  nights: (number | null)[];
};

export type Ladder = {
  id: string;
  name: string;
  best: number;
  nights: Night[];
  ladder: LadderRow[];
};

export type Placing = {
  id: string;
  name: string;
  finished_at: number;
  format: "duplicate" | "progressive" | "round_robin" | "swiss";
  series: string;
  rank: number;
  out_of: number;
  score: number;
};

export type Placings = {
  tournaments: Placing[];
};

export type FormatChoice = {
  name: "duplicate" | "progressive" | "round_robin" | "swiss";
  label: string;
  description: string;
  scoring: string;
  pairs: boolean;
};

export type Formats = {
  formats: FormatChoice[];
  settings: Option[];
};

export type DailyTry = {
  table: string;
  status: "abandoned" | "finished" | "playing";
};

export type DailyResult = {
  points: number;
  bid: Bid | null;
  seat: number | null;
  tricks: number | null;
};

export type DailyHand = {
  yours: DailyResult | null;
  expert: DailyResult;
  matchpoints: number | null;
  top: number;
  best: number;
  average: number;
  yours_text: string | null;
  expert_text: string;
};

export type DailyRow = {
  rank: number | null;
  name: string;
  username: string | null;
  score: number;
  table: string | null;
  you: boolean;
};

export type Daily = {
  day: string;
  today: boolean;
  ends_at: number;
  time_zone: string;
  previous: string | null;
  about: string;
  standing: string;
  finished: number;
  you: DailyTry | null;
  seat: number;
  hands: DailyHand[];
  standings: DailyRow[];
  share: string | null;
};

export type Member = {
  id: string;
  name: string;
  nights: number;
  came_last?: boolean;
  member?: boolean;
  username?: string;
  partner?: string;
  offered_to?: string;
};

export type FinishedNight = {
  id: string;
  name: string;
  finished_at: number;
  format: "duplicate" | "progressive" | "round_robin" | "swiss";
  series: string;
};

export type RecentPartner = {
  id: string;
  name: string;
  username: string | null;
  games: number;
  last_played: number;
  online: boolean;
};

export type Invite = {
  table: string;
  name: string;
  inviter: Named;
  readmitted?: boolean;
};

export type Turn = {
  table: string;
  your_turn: boolean;
};

export type PadRung = {
  bid: Bid;
  value: number;
  misere: boolean;
  partner: boolean;
};

export type PadLine = {
  seat: number | null;
  bid: Bid;
  tricks: number[];
  partner: number | null;
  headline: string;
  points: number[];
  scores: number[];
  why: string[];
};

export type PadHand = {
  seat: number | null;
  bid: Bid;
  tricks: number[];
  partner: number | null;
  headline: string;
};

export type PadGame = {
  scores: number[];
  winners: number[];
};

export type PadNight = {
  tournament: string;
  heading: string;
  note: string;
  ends_at: number | null;
  stopped: boolean;
};

export type Pad = {
  id: string;
  seq: number;
  names: string[];
  sides: number[][];
  rules: Rules;
  changes: string[];
  ladder: PadRung[];
  no_contract: "either" | "played" | "thrown_in" | null;
  game: number;
  sheet: PadLine[];
  uncounted: PadHand[];
  scores: number[];
  needs: string[];
  dealer: number;
  over: boolean;
  winners: number[];
  result: string | null;
  why_over: string | null;
  wins: number[];
  earlier: PadGame[];
  closed: boolean;
  names_fixed: boolean;
  night: PadNight | null;
};

export type PadRow = {
  id: string;
  names: string[];
  sides: number[][];
  scores: number[];
  wins: number[];
  over: boolean;
  changed_at: number;
};

export type PushKey = {
  public_key: string;
};

export type GroupMember = {
  id: string;
  name: string;
  username: string | null;
  bot: boolean;
  here: boolean;
  games: number;
  won: number;
};

export type GroupPartnership = {
  users: [string, string];
  games: number;
  won: number;
};

export type GroupTable = {
  row: Row;
  seat: number | null;
};

export type GroupYou = {
  table: string | null;
  gather_at: number;
};

export type Group = {
  id: string;
  name: string;
  owner: string;
  settings: SettingsView;
  call_link: string | null;
  members: GroupMember[];
  partnerships: GroupPartnership[];
  games: number;
  tables: GroupTable[];
  pads: PadRow[];
  removed: Named[];
  you: GroupYou;
};

export type GroupRow = {
  id: string;
  name: string;
  owner: string;
  members: number;
};

export type GroupMoved = {
  group: string;
  to: string;
};

export type GroupLeft = {
  group: string;
  message: string;
};

export type Gathering = {
  group: string;
  name: string;
  by: Named;
  text: string;
};

export type MadeGroup = {
  group: string;
};

export type DeviceLink = {
  code: string;
  expires_at: number;
};

export type DeviceOffer = {
  user: Person;
  own: Person | null;
};

export type Attempt = {
  command: "bid" | "discard" | "play";
  bid?: Bid;
  cards?: Card[];
  joker_suit?: Suit;
  call?: Card;
  card?: Card;
  suit?: Suit;
};

export type Try = {
  move: Attempt | null;
};

export type BidMade = {
  type: "bid";
  seat: number;
  bid: Bid;
  by_bot?: boolean;
  timeout?: boolean;
};

export type AuctionWon = {
  type: "auction_won";
  seat: number;
  bid: Bid;
};

export type Discarded = {
  type: "discarded";
  seat: number;
  joker_suit?: Suit;
  by_bot?: boolean;
  timeout?: boolean;
  call?: Card;
  alone?: boolean;
  to_partner?: boolean;
};

export type CardPlayed = {
  type: "card";
  seat: number;
  card: Card;
  suit?: Suit;
  by_bot?: boolean;
  timeout?: boolean;
  source?: "hand" | "piles";
};

export type PartnerShown = {
  type: "partner";
  seat: number;
  text?: string;
};

export type TrickWon = {
  type: "trick_won";
  seat: number;
};

export type Turned = {
  type: "turned";
  seat: number;
  card: Card;
};

export type Position = {
  view: View;
  you: You;
  tricks: PastTrick[];
  events: (BidMade | AuctionWon | Discarded | CardPlayed | PartnerShown | TrickWon | Turned | HandScored)[];
};

export type Verdict = {
  result: "illegal" | "right" | "shown" | "wrong";
  reason: string;
  answer?: Attempt;
  then?: Position[];
};

export type Lesson = {
  id: string;
  title: string;
  steps: string[];
};

export type Course = {
  introduction: string;
  lessons: Lesson[];
};

export type LessonStep = {
  title: string;
  prompt: string;
  position: Position;
  next: string | null;
};

export type Puzzle = {
  id: string;
  difficulty: number;
  prompt: string;
  position: Position;
};

export type PuzzleVerdict = {
  verdict: Verdict;
  rating: number;
  change: number | null;
};

export type ThemeProgress = {
  theme: "bid" | "bower" | "discard" | "draw_trumps" | "duck" | "misere" | "unblock";
  label: string;
  total: number;
  tried: number;
  solved: number;
};

export type PuzzleProgress = {
  about: string;
  rating: number;
  daily: "failed" | "solved" | null;
  themes: ThemeProgress[];
};

export type HabitHand = {
  game: string;
  finished_at: number;
  hand: number;
  step: number;
  text: string;
};

export type Habit = {
  habit: "discarding" | "not_drawing_trumps" | "overbidding" | "underbidding";
  label: string;
  evidence: string;
  count: number;
  chances: number;
  hands: HabitHand[];
  theme: "bid" | "bower" | "discard" | "draw_trumps" | "duck" | "misere" | "unblock";
  offer: string;
};

export type Habits = {
  games: number;
  summary: string;
  habits: Habit[];
};

export type CardsRead = {
  cards: Card[];
  wanted: number;
};

export type SpokenBid = {
  who: string;
  bid: Bid;
};

export type QuestionDraft = {
  rules: Rules;
  rules_text: string;
  house_rules: string[];
  pack: Card[];
  hand: CardsRead;
  kitty: CardsRead;
  piles: CardsRead;
  their_piles: CardsRead;
  bids: SpokenBid[];
  legal: Bid[];
  contracts: Bid[];
  sides: string[];
  scores: number[];
};

export type BidChance = {
  bid: Bid;
  makes: number | null;
};

export type DiscardAdvice = {
  contract: Bid;
  cards: Card[];
  joker_suit: Suit | null;
  call: Card | null;
  reason: string;
  makes: number | null;
};

export type HandAdvice = {
  bid: Bid;
  reason: string;
  choices: BidChance[];
  assumes: string;
  estimate: boolean;
  discard: DiscardAdvice | null;
};

export type AreaLost = {
  area: "bidding" | "declaring" | "defence" | "discard";
  points: number;
  per_hand: number;
  earlier?: number;
  lately?: number;
  trend?: "improving" | "steady" | "worsening";
};

export type PointsLost = {
  games: number;
  hands: number;
  areas: AreaLost[];
  summary: string;
  trend?: "improving" | "steady" | "worsening";
};

export type Mistake = {
  hand: number;
  step: number;
  prompt: string;
  position: Position;
};

export type Mistakes = {
  done: number;
  total: number;
  failed: number[];
  summary: string;
  mistakes: Mistake[];
  stories: ToldStory[];
};

export type Policy = {
  contact: string;
  house_rules: string;
  account_for_public_tables: boolean;
  account_for_chat: boolean;
};

export type KeptFact = {
  title: string;
  text: string;
};

export type About = {
  policy: Policy;
  kept: KeptFact[];
  report_days: number;
};

export type StoreHealth = {
  kind: "PostgreSQL" | "Redis" | "SQLite";
  up: boolean;
};

export type BackupHealth = {
  at: number | null;
  error: string | null;
};

export type CertificateHealth = {
  domain: string;
  expires_at: number | null;
  error: string | null;
};

export type ProcessHealth = {
  host: string;
  pid: number;
  version: string;
  started_at: number;
  connections: number;
  memory: number | null;
  memory_limit: number | null;
  lag: number;
  slow: Partial<Record<string, number>>;
  unkept: string | null;
};

export type Health = {
  now: number;
  version: string;
  problems: string[];
  people: number;
  tables: number;
  open_reports: number | null;
  coach_queue: number | null;
  live: StoreHealth;
  archive: StoreHealth;
  backup: BackupHealth | null;
  certificate: CertificateHealth | null;
  processes: ProcessHealth[];
};

export type ListedSeat = {
  user: Person;
  present: boolean;
};

export type ListedTable = {
  id: string;
  name: string;
  status: "paused" | "playing" | "waiting";
  private: boolean;
  rated: boolean;
  scores: number[];
  host: Person | null;
  people: ListedSeat[];
};

export type ListedTables = {
  tables: ListedTable[];
  unreadable: string[];
  more: boolean;
};

export type Online = {
  user: Person;
  connections: number;
  tables: string[];
};

export type Everyone = {
  people: Online[];
};

export type UserStatus = {
  user: Person;
  created_at: number;
  banned: boolean;
  silenced: boolean;
  operator: boolean;
};

export type FoundUsers = {
  users: UserStatus[];
};

export type ReportedLine = {
  user: string;
  name: string;
  text: string;
  spectator: boolean;
};

export type AbuseReport = {
  id: string;
  at: number;
  expires_at: number;
  table: string;
  table_name: string;
  user: string;
  name: string;
  about: UserStatus | null;
  reporter: Person | null;
  text: string;
  chat: ReportedLine[];
  closed: boolean;
};

export type AbuseReports = {
  reports: AbuseReport[];
  next: string | null;
};

export type LoggedAction = {
  id: string;
  at: number;
  by: string;
  via: "command" | "page";
  action: "allow_guests" | "announce" | "backup" | "ban" | "close_report" | "close_table" | "drop_code" | "make_operator" | "remove" | "reopen_report" | "require_account" | "require_code" | "reset_password" | "restore" | "set_contact" | "set_house_rules" | "silence" | "unban" | "unmake_operator" | "unsilence" | "withdraw_announcement";
  target: string;
  detail: string;
  text: string;
};

export type ActionLog = {
  actions: LoggedAction[];
  next: string | null;
};

export type StandingAnnouncement = {
  text: string;
  until: number;
};

export type OperatorSettings = {
  policy: Policy;
  invitation_code: string | null;
  invitation_link: string | null;
  announcement: StandingAnnouncement | null;
};

export type PadPlayer = {
  user: string | null;
  name: string;
};

export type Dealt = {
  type: "dealt";
  dealer: number;
};

export type GameOver = {
  type: "game_over";
  winner: number | null;
  scores: number[];
  outcome: "abandoned" | "conceded" | "tied" | "won";
  winners: number[];
  text?: string;
};

export type HostChanged = {
  type: "host";
  name: string;
  text?: string;
};

export type SettingsChanged = {
  type: "settings";
  name: string;
  changes: string[];
  text?: string;
};

export type Offered = {
  type: "offered";
  id: number;
  kind: "claim" | "concede" | "take_back";
  seat: number;
  text?: string;
};

export type OfferAnswered = {
  type: "offer_answered";
  id: number;
  kind: "claim" | "concede" | "take_back";
  seat: number;
  name: string;
  accept: boolean;
  text?: string;
};

export type OfferClosed = {
  type: "offer_closed";
  id: number;
  kind: "claim" | "concede" | "take_back";
  seat: number;
  accepted: boolean;
  why: "accepted" | "declined" | "lapsed" | "overtaken";
  text?: string;
};

export type SeatEvent = {
  type: "away" | "back" | "left" | "paused" | "ready" | "rematch" | "removed" | "resumed" | "returned" | "seat_asked" | "seat_given" | "seat_promised" | "seat_refused" | "seated" | "stand_in" | "went_on";
  seat: number;
  name: string;
  by?: string;
  user?: string;
  ban?: boolean;
  new_partners?: boolean;
  text?: string;
};

export type Swapped = {
  type: "swapped";
  seats: [number, number];
  by: string;
  text?: string;
};

export type Drawn = {
  type: "drawn";
  by: string;
  text?: string;
};

export type SpectatorRemoved = {
  type: "spectator_removed";
  user: string;
  name: string;
  by: string;
  ban: boolean;
  text?: string;
};

export type Readmitted = {
  type: "readmitted";
  name: string;
  by: string;
  text?: string;
};

export type HostPaused = {
  type: "host_paused";
  name: string;
  text?: string;
};

export type HostResumed = {
  type: "host_resumed";
  name: string;
  text?: string;
};

export type Closed = {
  type: "closed";
  text?: string;
};

export type Knocked = {
  type: "knocked";
  name: string;
  text?: string;
};

export type KnockRefused = {
  type: "knock_refused";
  name: string;
  text?: string;
};

export type KnockLapsed = {
  type: "knock_lapsed";
  name: string;
  text?: string;
};

export type NoContract = {
  type: "no_contract";
  text?: string;
};

export type Restored = {
  type: "restored";
  text?: string;
};

export type TableEvent = Dealt | BidMade | AuctionWon | Discarded | CardPlayed | TrickWon | HandScored | GameOver | HostChanged | SettingsChanged | Offered | OfferAnswered | OfferClosed | SeatEvent | Swapped | Drawn | SpectatorRemoved | Readmitted | HostPaused | HostResumed | Closed | PartnerShown | Turned | Knocked | KnockRefused | KnockLapsed | NoContract | Restored;

export type Commands = {
  "lobby.watch": Record<string, never>;
  "lobby.unwatch": Record<string, never>;
  "rules.describe": { rules?: Partial<Rules>; change?: string };
  "partner.list": Record<string, never>;
  "table.mine": Record<string, never>;
  "table.create": { name?: string; private?: boolean; rules?: Partial<Rules>; slow?: boolean; turn_seconds?: number; pace?: "instant" | "normal" | "relaxed"; spectators?: boolean; take_backs?: boolean; hints?: boolean | "auto"; rated?: boolean; call_link?: string; practice?: Practice; deals?: SetDeal[]; seat?: number; key?: string };
  "table.quick": { rules?: Partial<Rules>; ready?: boolean };
  "table.join": { table: string; seat?: number };
  "table.watch": { table: string };
  "table.unwatch": { table: string };
  "table.leave": { table: string };
  "table.ready": { table: string; entropy?: string };
  "table.change_seat": { table: string; seat: number };
  "table.swap": { table: string; seats: [number, number]; key?: string };
  "table.draw": { table: string; key?: string };
  "table.add_bot": { table: string; seat: number; level?: "expert" | "novice" | "seasoned" | "steady" };
  "table.fill": { table: string; level?: "expert" | "novice" | "seasoned" | "steady" };
  "table.remove": { table: string; seat?: number; user?: string; ban?: boolean };
  "table.spectators": { table: string };
  "table.readmit": { table: string; user: string };
  "table.invite": { table: string; user: string };
  "table.configure": { table: string; name?: string; private?: boolean; rules?: Partial<Rules>; slow?: boolean; turn_seconds?: number; pace?: "instant" | "normal" | "relaxed"; spectators?: boolean; take_backs?: boolean; hints?: boolean | "auto"; rated?: boolean; call_link?: string };
  "table.go_on": { table: string; turn: number };
  "table.rematch": { table: string; ready?: boolean; partners?: "keep" | "rotate" };
  "table.back": { table: string };
  "table.stand_in": { table: string; seat: number };
  "table.auto_play": { table: string; on?: boolean };
  "table.pause": { table: string };
  "table.resume": { table: string };
  "table.knock": { table: string };
  "table.answer_knock": { table: string; user: string; accept: boolean };
  "table.ask_seat": { table: string; seat: number };
  "table.answer_seat": { table: string; seat: number; user: string; accept: boolean };
  "bid": { table: string; turn: number; bid: Bid };
  "discard": { table: string; turn: number; cards: Card[]; joker_suit?: Suit; call?: Card };
  "play": { table: string; turn: number; card: Card; suit?: Suit };
  "hint": { table: string; turn: number };
  "offer": { table: string; turn: number; kind: "claim" | "concede" | "take_back" };
  "answer": { table: string; offer: number; accept: boolean };
  "chat": { table: string; text: string; key?: string };
  "report": { table: string; user: string; text: string };
  "tournament.create": { name?: string; minutes?: number; break_seconds?: number; byes?: boolean; accounts_only?: boolean; best?: number; format: "duplicate" | "progressive" | "round_robin" | "swiss"; rounds: number; hands: number; cards?: "online" | "real"; movement?: "planned" | "winners_move"; scoring?: "points" | "wins"; target?: number; level?: "expert" | "novice" | "seasoned" | "steady"; rules?: Partial<Rules>; turn_seconds?: number; pace?: "instant" | "normal" | "relaxed"; private?: boolean; after?: string; key?: string };
  "tournament.list": { finished?: boolean };
  "tournament.watch": { tournament: string; changes?: boolean };
  "tournament.unwatch": { tournament: string };
  "tournament.enter": { tournament: string; with?: string; changes?: boolean };
  "tournament.withdraw": { tournament: string };
  "tournament.start_round": { tournament: string; round: number };
  "tournament.configure": { name?: string; minutes?: number; break_seconds?: number; byes?: boolean; accounts_only?: boolean; best?: number; tournament: string; rounds?: number };
  "tournament.pause": { tournament: string };
  "tournament.resume": { tournament: string };
  "tournament.add_time": { tournament: string; minutes: number; key?: string };
  "tournament.add": { tournament: string; user: string };
  "tournament.add_names": { tournament: string; names: (string | string[])[]; absent?: string[]; key?: string };
  "tournament.members": { tournament: string };
  "tournament.rename": { tournament: string; user: string; name: string };
  "tournament.drop_member": { tournament: string; user: string; erase?: boolean };
  "tournament.offer_link": { tournament: string; user: string; to?: string };
  "tournament.accept_link": { tournament: string };
  "tournament.add_table": { tournament: string; round: number; key?: string };
  "tournament.result": { tournament: string; table: string; scores: [number, number] };
  "tournament.void_round": { tournament: string; round: number };
  "tournament.remove": { tournament: string; user: string };
  "tournament.substitute": { tournament: string; user: string; by?: string };
  "tournament.end_table": { tournament: string; table: string };
  "tournament.correct": { tournament: string; table: string; scores: [number, number]; note: string; hand?: number };
  "tournament.announce": { tournament: string; text: string; key?: string };
  "tournament.hand_over": { tournament: string; user: string };
  "tournament.finish": { tournament: string };
  "tournament.repeat": { tournament: string };
  "pad.create": { names: string[]; rules?: Partial<Rules>; dealer?: number; key?: string };
  "pad.mine": Record<string, never>;
  "pad.watch": { pad: string };
  "pad.unwatch": { pad: string };
  "pad.forget": { pad: string };
  "pad.configure": { pad: string; names?: string[]; dealer?: number };
  "pad.score": { pad: string; hand: number; bid: Bid; seat?: number; tricks?: number[]; partner?: number; correct?: boolean; game?: number; key?: string };
  "pad.undo": { pad: string; hand: number; game?: number; key?: string };
  "pad.next": { pad: string; game?: number; key?: string };
  "pad.back": { pad: string; game?: number; key?: string };
  "pad.stop": { pad: string; stopped?: boolean };
  "group.mine": { table?: string; pad?: string };
  "group.watch": { group: string };
  "group.unwatch": { group: string };
  "group.join": { group: string };
  "group.leave": { group: string };
  "group.sit": { group: string; slow?: boolean; another?: boolean };
  "group.gather": { group: string };
  "group.pad": { group: string; players: PadPlayer[]; dealer?: number; key?: string };
  "group.configure": { group: string; name?: string; private?: boolean; rules?: Partial<Rules>; slow?: boolean; turn_seconds?: number; pace?: "instant" | "normal" | "relaxed"; spectators?: boolean; take_backs?: boolean; hints?: boolean | "auto"; rated?: boolean; call_link?: string };
  "group.replace_link": { group: string; key?: string };
  "group.remove": { group: string; user: string };
  "group.readmit": { group: string; user: string };
  "group.hand_over": { group: string; user: string };
};
