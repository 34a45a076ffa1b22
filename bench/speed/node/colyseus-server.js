// `node colyseus-server.js PORT [REDIS_URL]`. Hands are hidden by `StateView`, and a patch is sent at once for
// each move. Given a Redis, a move is appended to its room's list before anyone hears of it.

import { Room, Server } from "@colyseus/core";
import { ArraySchema, StateView, schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import Redis from "ioredis";
import { legalCards, pack, share, winner } from "./tricks.js";

const [port, redisUrl] = process.argv.slice(2);
// The moves of one turn of the event loop share a write, and so a sync.
const redis = redisUrl && new Redis(redisUrl, { enableAutoPipelining: true });

const Player = schema({ hand: { array: "string", view: true } });
const State = schema({
  players: { array: Player },
  trick: { array: "string" },
  lastTrick: { array: "string" },
  scores: { array: "number" },
  leader: "number",
  turn: "number",
});

class Tricks extends Room {
  maxClients = 4;
  storing = false;

  onCreate() {
    this.patchRate = null;
    this.state = new State().assign({ leader: 0, turn: 0 });
    this.state.scores.push(0, 0);
    this.onMessage("play", (client, card) => this.play(client.userData.seat, card));
  }

  onJoin(client) {
    const player = new Player().assign({ hand: new ArraySchema() });
    client.userData = { seat: this.state.players.length };
    this.state.players.push(player);
    client.view = new StateView();
    client.view.add(player);
    if (this.state.players.length === 4) this.deal();
    this.broadcastPatch();
  }

  deal() {
    const shuffled = pack().map((card) => [Math.random(), card]).sort(([a], [b]) => a - b);
    for (const [seat, cards] of share(shuffled.map(([, card]) => card)).entries()) {
      this.state.players[seat].hand.push(...cards);
    }
  }

  async play(seat, card) {
    const { state } = this;
    const { hand } = state.players[seat];
    const toAct = (state.leader + state.trick.length) % 4;
    if (this.storing || seat !== toAct || !legalCards([...hand], state.trick).includes(card)) return;
    if (redis) {
      this.storing = true;
      await redis.rpush(`moves:${this.roomId}`, JSON.stringify({ seat, card, at: Date.now() }));
      this.storing = false;
    }
    hand.splice(hand.indexOf(card), 1);
    state.trick.push(card);
    state.turn++;
    if (state.trick.length === 4) {
      state.leader = winner([...state.trick], state.leader);
      state.scores[state.leader % 2] += 10;
      state.lastTrick.clear();
      state.lastTrick.push(...state.trick);
      state.trick.clear();
      if (!hand.length) this.deal();
    }
    this.broadcastPatch();
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("tricks", Tricks);
await server.listen(Number(port), "127.0.0.1");
console.log("ready");
