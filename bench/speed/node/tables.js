// Four players at a table on each kind of server. A table calls `heard` for each player who hears of a move,
// and `offer` with the function that makes the next one.

import { Client } from "colyseus.js";
import { connect, traffic } from "./socket.js";
import { legalCards } from "./tricks.js";

const SEATS = [0, 1, 2, 3];
const any = (items) => items[Math.floor(Math.random() * items.length)];

export const signIn = (url, token, hear = () => {}, deltas = true) =>
  connect(url, `40${JSON.stringify({ token, deltas, prompts: deltas })}`, hear);

async function fivehundred(table, { urls, tokens, settings: { rematches = true, ...settings }, opening, deltas }) {
  // A delta that gives a seat its turn has all that is needed, so this keeps no copy of the view.
  const choose = ({ view, you, set, events }) => {
    const [legal, hand, turn] = set
      ? [set["you.legal"], set["you.hand"], set["view.turn"]]
      : [you.legal, you.hand, view.turn];
    const [command, fields] = move(legal, hand, events.at(-1).type === "dealt");
    return [command, { turn, ...fields }];
  };
  const move = (legal, hand, isFirst) => {
    if (legal.bids) return ["bid", { bid: isFirst ? opening : "PASS" }];
    if (legal.discard) return ["discard", { cards: hand.slice(-legal.discard) }];
    return ["play", { card: any(legal.cards) }];
  };
  const hear = (seat) => (packet) => {
    if (packet.includes('"events":[{"type":"card"') || /"type":"(bid|discarded)"/.test(packet.toString("latin1", 0, 120))) {
      table.heard();
    }
    if (packet.includes('legal":{')) {
      const [, update] = JSON.parse(packet.utf8Slice(2));
      const [command, fields] = choose(update);
      table.id = update.table;
      table.offer(() => lines[seat].call(command, { table: update.table, ...fields }));
    } else if (rematches && packet.includes('"type":"game_over"')) {
      void rematch(lines[seat], table.id);
      table.games += seat === 0;
    }
    if (seat === 0 && packet.includes('"type":"hand_scored"')) table.hands++;
  };
  const rematch = async (line, id) => {
    await line.call("table.rematch", { table: id });
    await line.call("table.unwatch", { table: id });
  };
  const lines = await Promise.all(
    SEATS.map((seat) => signIn(urls[seat % urls.length], tokens.pop(), hear(seat), deltas)),
  );
  const { table: id } = await lines[0].call("table.create", { pace: "instant", hints: false, ...settings });
  await Promise.all(SEATS.map((seat) => lines[seat].call("table.join", { table: id, seat })));
  await Promise.all(lines.map((line) => line.call("table.ready", { table: id })));
}

/**
 * A person who passes, and thinks for a second or so. `took` is told how long each move took to be answered.
 * Gives the function that starts the game.
 */
export async function amongBots(url, token, level, took) {
  const hear = (packet) => {
    const [, { table, events, view, you, set = {} }] = JSON.parse(packet.utf8Slice(2));
    traffic.moves += events?.some(({ type }) => type === "card" || type === "bid") ?? 0;
    const legal = set["you.legal"] ?? you?.legal;
    if (!legal) return;
    const card = legal.cards && any(legal.cards);
    const suit = card === "JK" ? legal.suits?.[0] : undefined;
    const turn = set["view.turn"] ?? view.turn;
    const move = card ? ["play", { table, turn, card, suit }] : ["bid", { table, turn, bid: "PASS" }];
    const send = async () => {
      const sentAt = performance.now();
      await line.call(...move);
      took(performance.now() - sentAt);
    };
    setTimeout(send, 500 + 1000 * Math.random());
  };
  const line = await signIn(url, token, hear);
  const { table } = await line.call("table.create", { seat: 0, private: true, hints: false });
  await line.call("table.fill", { table, level });
  return () => line.call("table.ready", { table });
}

async function boardgameio(table, { urls: [url] }) {
  const match = `${Math.random()}`;
  const emit = (seat, ...message) => lines[seat].write(`42/tricks,${JSON.stringify(message)}`);
  const hear = (seat) => (packet) => {
    const kind = packet.latin1Slice(12, 16);
    if (kind === "upda") table.heard();
    if (kind === "sync") synced();
    if (!packet.includes(`"currentPlayer":"${seat}"`) || kind === "matc") return;
    const [, , sent] = JSON.parse(packet.utf8Slice(10));
    const { G, ctx, _stateID } = sent.state ?? sent;
    if (ctx.currentPlayer !== `${seat}`) return;
    const payload = { type: "play", args: [any(legalCards(G.players[seat].hand, G.trick))], playerID: `${seat}` };
    table.offer(() => emit(seat, "update", { type: "MAKE_MOVE", payload }, _stateID, match, `${seat}`));
  };
  const lines = await Promise.all(SEATS.map((seat) => connect(url, "40/tricks,", hear(seat))));
  let synced;
  for (const seat of SEATS) {
    await new Promise((done) => {
      synced = done;
      emit(seat, "sync", match, `${seat}`, null, 4);
    });
  }
}

async function colyseus(table, { urls: [url] }) {
  const client = new Client(url);
  let id;
  for (const seat of SEATS) {
    const room = await (id ? client.joinById(id) : client.create("tricks"));
    let turn = 0;
    id = room.roomId;
    room.connection.transport.ws.addEventListener("message", ({ data }) => (traffic.bytes += data.byteLength));
    room.onStateChange((state) => {
      if (state.turn > turn) table.heard();
      turn = state.turn;
      const hand = state.players[seat]?.hand;
      if (hand?.length && (state.leader + state.trick.length) % 4 === seat) {
        const card = any(legalCards([...hand], state.trick));
        table.offer(() => room.send("play", card));
      }
    });
  }
}

export const KINDS = { fivehundred, boardgameio, colyseus };
