import { App } from "./App";
import { linkManifest } from "./browser/installing";
import { fourColours } from "./browser/preferences";
import { takeParameter } from "./browser/router";
import { invitationCode } from "./net/identity";
import { listenForInvites } from "./net/invites";
import { keepReceipts } from "./net/receipts";
import { connect } from "./net/socket";
import { followTournaments } from "./net/tournaments";
import "./styles/index.css";
import { effect } from "@preact/signals";
import { render } from "preact";

effect(() => {
  document.documentElement.classList.toggle("four-colours", fourColours.value);
});
invitationCode.value = takeParameter("code") ?? invitationCode.value;
keepReceipts();
followTournaments();
listenForInvites();
connect();
render(<App />, document.getElementById("app") ?? document.body);
addEventListener("load", linkManifest);
