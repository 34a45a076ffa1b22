/** Finished games, players and leaders. They are a file of their own in the build, like the tournaments. */

export { GamePage } from "./screens/history/GamePage";
export { LeadersPage } from "./screens/history/LeadersPage";
export { PlayerPage } from "./screens/history/PlayerPage";
