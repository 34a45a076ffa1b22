/** The screens under /n. They are a file of their own in the build, so that the first screen does not wait for them. */

import type { TournamentRoute } from "./logic/routes";
import { LadderPage } from "./screens/tournament/LadderPage";
import { NightPage } from "./screens/tournament/NightPage";
import { NightsPage } from "./screens/tournament/NightsPage";
import { PrintedDraw, Printout } from "./screens/tournament/Printout";
import { Projector } from "./screens/tournament/Projector";
import { Slips } from "./screens/tournament/Slips";
import { Watching } from "./screens/tournament/Watching";
import "./styles/tournament.css";
import "./styles/projector.css";
import "./styles/paper.css";

const LIVE_SCREENS = {
  tournament: NightPage,
  projector: Projector,
  printout: Printout,
  draw: PrintedDraw,
  slips: Slips,
};

export function tournamentScreenAt(route: TournamentRoute) {
  if (route.screen === "tournaments") return <NightsPage />;
  if (route.screen === "ladder") return <LadderPage key={route.id} id={route.id} />;
  return <Watching key={route.id} id={route.id} screen={LIVE_SCREENS[route.screen]} />;
}
