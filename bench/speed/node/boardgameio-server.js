// In memory, with hands hidden by `playerView`.

import { createRequire } from "node:module";
import { legalCards, pack, share, winner } from "./tricks.js";

const require = createRequire(import.meta.url);
const { INVALID_MOVE, PlayerView } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const deal = (random) => ({ ...share(random.Shuffle(pack())).map((hand) => ({ hand })) });

function play({ G, playerID, random }, card) {
  const { hand } = G.players[playerID];
  if (!legalCards(hand, G.trick).includes(card)) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  G.trick.push(card);
  if (G.trick.length < 4) return;
  G.leader = winner(G.trick, G.leader);
  G.scores[G.leader % 2] += 10;
  [G.lastTrick, G.trick] = [G.trick, []];
  if (!hand.length) G.players = deal(random);
}

const game = {
  name: "tricks",
  disableUndo: true,
  setup: ({ random }) => ({ players: deal(random), trick: [], lastTrick: [], leader: 0, scores: [0, 0] }),
  playerView: PlayerView.STRIP_SECRETS,
  moves: { play: { move: play, client: false } },
  turn: { minMoves: 1, maxMoves: 1, order: { first: () => 0, next: ({ G }) => (G.leader + G.trick.length) % 4 } },
};

// Its `run` would listen on every address.
const server = Server({ games: [game], origins: [] });
await server.db.connect();
server.app.server.listen(Number(process.argv[2]), "127.0.0.1", () => console.log("ready"));
