import { announced, toast } from "./browser/notices";
import { path } from "./browser/router";
import { NameDialog } from "./components/NameDialog";
import { routeOf } from "./logic/routes";
import { connection } from "./net/socket";
import { AccountPage } from "./screens/account/AccountPage";
import { GamePage } from "./screens/history/GamePage";
import { LeadersPage } from "./screens/history/LeadersPage";
import { PlayerPage } from "./screens/history/PlayerPage";
import { HomePage } from "./screens/lobby/HomePage";
import { RulesPage } from "./screens/lobby/RulesPage";
import { TablePage } from "./screens/table/TablePage";

export function App() {
  const { outage } = connection;
  return (
    <>
      {screenAt(path.value)}
      <NameDialog />
      <div class="notices" role="status">
        {outage.value && <p class="notice waiting">{outage.value}</p>}
        {toast.value && <p class="notice">{toast.value}</p>}
      </div>
      <div class="unseen" role="log" aria-live="polite" aria-label="What has happened">
        {announced.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}

function screenAt(address: string) {
  const route = routeOf(address);
  switch (route.screen) {
    case "table":
      return <TablePage key={route.id} id={route.id} />;
    case "game":
      return <GamePage key={route.id} id={route.id} />;
    case "player":
      return <PlayerPage key={route.id} player={route.id} />;
    case "account":
      return <AccountPage />;
    case "leaders":
      return <LeadersPage />;
    case "rules":
      return <RulesPage />;
    case "home":
      return <HomePage />;
  }
}
