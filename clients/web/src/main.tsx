import { App } from "./App";
import { BASE } from "./browser/base";
import { linkManifest } from "./browser/installing";
import { loadFirstWords } from "./browser/language";
import { fourColours, wantsAlerts } from "./browser/preferences";
import { reloadOnceInAWhile } from "./browser/reload";
import { takeParameter } from "./browser/router";
import { invitationCode } from "./net/identity";
import { listenForInvites } from "./net/invites";
import { followMyTables } from "./net/myTables";
import { keepReceipts } from "./net/receipts";
import { connect } from "./net/socket";
import { followTournaments } from "./net/tournaments";
import { fetchTableScreen } from "./tableScreen";
import "./styles/index.css";
import { effect } from "@preact/signals";
import { render } from "preact";

const RETRY_MS = 3000;
const notLoaded = document.getElementById("not-loaded");

function start(): void {
  notLoaded?.remove();
  effect(() => {
    document.documentElement.classList.toggle("four-colours", fourColours.value);
  });
  invitationCode.value = takeParameter("code") ?? invitationCode.value;
  keepReceipts();
  followTournaments();
  followMyTables();
  listenForInvites();
  connect();
  // Without it the subscription stays as it was, until the next visit.
  effect(() => void (wantsAlerts.value && import("./net/push").catch(() => undefined)));
  render(<App />, document.getElementById("app") ?? document.body);
  // After the first paint. A tab that is opened unseen has no frames, so a timer does it.
  setTimeout(fetchTableScreen);
  // The page may have loaded while its words were on their way.
  if (document.readyState === "complete") linkManifest();
  else addEventListener("load", linkManifest);
}

function awaitServer(): void {
  notLoaded?.classList.remove("late");
  setInterval(reloadOnceInAWhile, RETRY_MS);
}

// Opened at the server itself, past the proxy, the page is outside what its manifest and service worker cover.
if (location.pathname.startsWith(`${BASE}/`)) loadFirstWords().then(start, awaitServer);
else location.replace(BASE + location.pathname + location.search + location.hash);
