import { announced, operatorNotice, toast } from "./browser/notices";
import { path } from "./browser/router";
import { NameDialog } from "./components/NameDialog";
import { TournamentNotices } from "./components/TournamentNotices";
import { routeOf } from "./logic/routes";
import { keptOut } from "./net/identity";
import { gathering, invite } from "./net/invites";
import { connection } from "./net/socket";
import { InvitationPage } from "./screens/account/InvitationPage";
import { HomePage } from "./screens/lobby/HomePage";
import { MissingPage } from "./screens/lobby/MissingPage";
import { TableScreen } from "./tableScreen";
import { Lazy } from "./ui/Lazy";
import { LazyPart } from "./ui/LazyPart";
import { Notice } from "./ui/Notice";
import { ObstacleNotice } from "./ui/WayOn";
import { rich, t } from "./words";

const OPEN_TO_ALL = ["learn", "rules", "more", "account", "device", "about", "missing"];
const loadAccount = () => import("./screens/account/AccountPage");
const loadDevice = () => import("./screens/account/DevicePage");
const loadCourse = () => import("./screens/course/CoursePage");
const loadHistory = () => import("./historyScreens");
const loadAsk = () => import("./screens/ask/AskPage");
const loadMore = () => import("./screens/lobby/MorePage");
const loadRules = () => import("./screens/lobby/RulesPage");
const loadPuzzles = () => import("./screens/puzzles/PuzzlesPage");
const loadMistakes = () => import("./screens/history/MistakesPage");
const loadDaily = () => import("./screens/daily/DailyPage");
const loadTournaments = () => import("./tournamentScreens");
const loadPads = () => import("./padScreens");
const loadGroups = () => import("./groupScreens");
const loadAbout = () => import("./screens/account/AboutPage");
const loadOperator = () => import("./screens/operator/Gate");
const loadGathering = () => import("./components/GatheringNotice");
const loadInvite = () => import("./components/InviteNotice");

export function App() {
  const [invited, gathered] = [invite.value, gathering.value];
  const { outage } = connection;
  return (
    <>
      {screenAt(path.value)}
      <NameDialog />
      <div class="notices" role="status">
        {operatorNotice.value && (
          <Notice onDismiss={() => (operatorNotice.value = "")}>
            {rich("lobby.from_the_server", { text: <bdi>{operatorNotice.value}</bdi> })}
          </Notice>
        )}
        <TournamentNotices />
        {invited && (
          <LazyPart load={loadInvite} draw={({ InviteNotice }) => <InviteNotice invite={invited} />} />
        )}
        {gathered && (
          <LazyPart
            load={loadGathering}
            draw={({ GatheringNotice }) => <GatheringNotice gathering={gathered} />}
          />
        )}
        {outage.value && !keptOut.value && <p class="notice waiting">{outage.value}</p>}
        <ObstacleNotice />
        {toast.value && <p class="notice">{toast.value}</p>}
      </div>
      <div class="unseen" role="log" aria-live="polite" aria-label={t("lobby.happenings")}>
        {announced.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}

function screenAt(address: string) {
  const route = routeOf(address);
  if (keptOut.value && !OPEN_TO_ALL.includes(route.screen)) {
    if (keptOut.value === "uninvited") return <InvitationPage />;
    return <Lazy load={loadAbout} draw={({ BannedPage }) => <BannedPage />} />;
  }
  switch (route.screen) {
    case "table":
      return <TableScreen key={route.id} id={route.id} />;
    case "game":
      return <Lazy load={loadHistory} draw={({ GamePage }) => <GamePage key={route.id} id={route.id} />} />;
    case "mistakes":
      return (
        <Lazy
          key="mistakes"
          load={loadMistakes}
          draw={({ MistakesPage }) => <MistakesPage key={route.id} id={route.id} />}
        />
      );
    case "player":
      return (
        <Lazy load={loadHistory} draw={({ PlayerPage }) => <PlayerPage key={route.id} player={route.id} />} />
      );
    case "tournaments":
    case "tournament":
    case "projector":
    case "printout":
    case "draw":
    case "slips":
    case "ladder":
      return <Lazy load={loadTournaments} draw={({ tournamentScreenAt }) => tournamentScreenAt(route)} />;
    case "new-pad":
      return <Lazy load={loadPads} draw={({ NewPadPage }) => <NewPadPage />} />;
    case "pad":
      return <Lazy load={loadPads} draw={({ PadPage }) => <PadPage key={route.id} id={route.id} />} />;
    case "new-group":
      return <Lazy load={loadGroups} draw={({ NewGroupPage }) => <NewGroupPage />} />;
    case "group":
      return <Lazy load={loadGroups} draw={({ GroupPage }) => <GroupPage key={route.id} id={route.id} />} />;
    case "device":
      return <Lazy load={loadDevice} draw={({ DevicePage }) => <DevicePage />} />;
    case "learn":
      return <Lazy load={loadCourse} draw={({ CoursePage }) => <CoursePage step={route.step} />} />;
    case "puzzles":
      return <Lazy load={loadPuzzles} draw={({ PuzzlesPage }) => <PuzzlesPage which={route.which} />} />;
    case "daily":
      return <Lazy load={loadDaily} draw={({ DailyPage }) => <DailyPage day={route.day} />} />;
    case "account":
      return <Lazy load={loadAccount} draw={({ AccountPage }) => <AccountPage />} />;
    case "leaders":
      return <Lazy load={loadHistory} draw={({ LeadersPage }) => <LeadersPage />} />;
    case "rules":
      return <Lazy load={loadRules} draw={({ RulesPage }) => <RulesPage />} />;
    case "ask":
      return <Lazy load={loadAsk} draw={({ AskPage }) => <AskPage />} />;
    case "more":
      return <Lazy load={loadMore} draw={({ MorePage }) => <MorePage />} />;
    case "about":
      return <Lazy load={loadAbout} draw={({ AboutPage }) => <AboutPage />} />;
    case "operator":
      return <Lazy load={loadOperator} draw={({ Gate }) => <Gate part={route.part} />} />;
    case "missing":
      return <MissingPage />;
    case "home":
      return <HomePage />;
  }
}
