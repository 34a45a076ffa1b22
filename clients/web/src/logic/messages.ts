/** What the socket sends, and what it answers to each command. */

import type {
  Action,
  Bid,
  Card,
  ChatMessage,
  Commands,
  Entrant,
  FinishedNight,
  Gathering,
  Group,
  GroupLeft,
  GroupMoved,
  GroupRow,
  History,
  Invite,
  Member,
  Named,
  OwnPart,
  Pad,
  PadRow,
  Prompt,
  RecentPartner,
  RoundTable,
  Row,
  Suit,
  TableEvent,
  Tournament,
  TournamentRow,
  Turn,
  View,
  You,
} from "../wire";

/** The least version of the protocol that this page needs. */
export const PROTOCOL = 3;

export type Update = {
  table: string;
  seq: number;
  now: number;
  events: TableEvent[];
  view: View;
  you: You | null;
  actions: Action[];
  prompts: Prompt[];
  history?: History;
  next_table?: string;
  cannot_sit?: string;
};

export type LobbyChange = { tables: Row[]; removed: string[] };

/** The first after a `tournament.watch` is whole. Later ones have what has changed. */
export type TournamentMessage = Partial<Tournament & OwnPart> & {
  id: string;
  now: number;
  changed_tables?: RoundTable[];
  changed_entrants?: Entrant[];
};

export type Messages = {
  tournament: TournamentMessage;
  update: Update;
  pad: Pad;
  group: Group;
  group_moved: GroupMoved;
  group_left: GroupLeft;
  gathering: Gathering;
  chat: ChatMessage;
  lobby: LobbyChange;
  dismissed: { table: string; code: string; message: string };
  notice: { text: string };
  invite: Invite;
  turn: Turn;
  connect: undefined;
};

export type Hint = {
  hint: {
    command: string;
    bid?: Bid;
    card?: Card;
    cards?: Card[];
    suit?: Suit;
    joker_suit?: Suit;
    call?: Card;
  };
  reason: string;
};

type Answers = {
  "group.mine": { groups: GroupRow[] };
  "group.pad": { pad: string };
  "group.replace_link": { group: string };
  "group.sit": { table: string };
  "group.watch": { name: string; member: boolean };
  "lobby.watch": { tables: Row[] };
  "pad.create": { pad: string };
  "pad.mine": { pads: PadRow[] };
  "partner.list": { partners: RecentPartner[] };
  "table.invite": { reached: boolean };
  "tournament.add": { invited: boolean };
  "table.mine": { tables: Row[] };
  "table.create": { table: string };
  "table.quick": { table: string };
  "table.rematch": { table: string };
  "table.spectators": { spectators: Named[] };
  "tournament.create": { tournament: string };
  "tournament.repeat": { tournament: string };
  "tournament.list": { tournaments: TournamentRow[]; finished?: FinishedNight[] };
  "tournament.members": { members: Member[] };
  hint: Hint;
  report: { days: number };
};
export type Answer<K> = K extends keyof Answers ? Answers[K] : object;

/** A command with its fields, for logic that decides what to send and leaves the sending to its caller. */
export type Command = { [K in keyof Commands]: { command: K } & Commands[K] }[keyof Commands];

/** A command with the words that the server gave its action, which are not sent back. */
export type Labelled = Command & Pick<Action, "label" | "note" | "caution">;
