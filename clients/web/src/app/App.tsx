import { Account } from "../after/Account";
import { GamePage } from "../after/GamePage";
import { Leaders } from "../after/Leaders";
import { PlayerPage } from "../after/PlayerPage";
import { Home } from "../lobby/Home";
import { NameDialog } from "../lobby/naming";
import { RulesPage } from "../lobby/Rulebook";
import { trouble } from "../net/line";
import { TablePage } from "../table/TablePage";
import { announced, toast } from "./notices";
import { path } from "./router";

export function App() {
  return (
    <>
      {screenAt(path.value)}
      <NameDialog />
      <div class="notices" role="status">
        {trouble.value && <p class="notice waiting">{trouble.value}</p>}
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
  const [, kind, rest = ""] = address.split("/");
  const id = rest.replace(/%20|-/g, "").toLowerCase();
  switch (kind) {
    case "t":
      return <TablePage key={id} id={id} />;
    case "g":
      return <GamePage key={id} id={id} />;
    case "u":
      return <PlayerPage key={rest} player={rest} />;
    case "me":
      return <Account />;
    case "leaders":
      return <Leaders />;
    case "rules":
      return <RulesPage />;
    default:
      return <Home />;
  }
}
