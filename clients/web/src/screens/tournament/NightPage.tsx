/** A tournament's own page, for its players, its director and anyone who looks on. */

import { useState } from "preact/hooks";
import { saveFile } from "../../browser/saveFile";
import { Invite } from "../../components/Invite";
import { Rulebook } from "../../components/Rulebook";
import { presetWords } from "../../logic/settings";
import { whyNoStandings } from "../../logic/standings";
import { actionIn, type Live } from "../../logic/tournament";
import { download } from "../../net/http";
import { identity, me } from "../../net/identity";
import { send } from "../../net/socket";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import { Announcements } from "./Announcements";
import { Director } from "./Director";
import { Fold } from "./Fold";
import { Players } from "./Players";
import { EarlierRounds, ThisRound } from "./Rounds";
import { Standings } from "./Standings";
import { RoundStatus } from "./Status";
import { YourPlace } from "./YourPlace";

export function NightPage({ t }: { t: Live }) {
  const isDirector = t.director.id === me.value?.id;
  return (
    <Page title={t.name}>
      <div>
        <h1>
          <bdi>{t.name}</bdi>
        </h1>
        <RoundStatus t={t} />
      </div>
      <Announcements t={t} />
      <div class="night columns">
        <div class="stack">
          {isDirector && <Director t={t} />}
          <YourPlace t={t} />
        </div>
        <div class="the-room stack">
          {t.status === "playing" && <ThisRound t={t} />}
          {t.standings.length > 0 && <Standings t={t} />}
          {whyNoStandings(t) && <p class="panel">{whyNoStandings(t)}</p>}
          <EarlierRounds t={t} />
          <Players t={t} />
        </div>
        <div class="stack">
          {t.status !== "over" && !(isDirector && t.status === "entering") && (
            <Fold title="Invite" class="panel">
              <Invite path={`/n/${t.id}`} />
            </Fold>
          )}
          <About t={t} />
        </div>
      </div>
    </Page>
  );
}

function About({ t }: { t: Live }) {
  const [open, setOpen] = useState<"rules" | "withdraw">();
  const close = () => setOpen(undefined);
  return (
    <section class="panel stack">
      <h2>This club night</h2>
      <p>{t.settings.summary.map(presetWords).join(" · ")}</p>
      <p class="quiet small">
        Scoring: {t.settings.scoring} Directed by <bdi>{t.director.name}</bdi>.
      </p>
      <div class="menu">
        <Button does={() => setOpen("rules")}>Rules</Button>
        <Link class="button" href={`/n/${t.id}/ladder`}>
          Season's ladder
        </Link>
        <Link class="button" href={`/n/${t.id}/board`} target="_blank" rel="noreferrer">
          Projector
        </Link>
        <Link class="button" href={`/n/${t.id}/sheet`}>
          Print
        </Link>
        <Button does={() => saveStandings(t.id)}>Spreadsheet (CSV)</Button>
        {actionIn(t, "tournament.withdraw") && <Button does={() => setOpen("withdraw")}>Withdraw…</Button>}
      </div>
      {open === "rules" && (
        <Dialog title="This club night's rules" onClose={close}>
          <Rulebook rules={t.settings.rules} />
        </Dialog>
      )}
      {open === "withdraw" && (
        <ConfirmDialog
          title="Withdraw?"
          verb="Withdraw now"
          does={() => send("tournament.withdraw", { tournament: t.id })}
          onClose={close}
        >
          {t.you && "A bot will finish your game. "}You can enter again, and a round that you miss scores that
          round's lowest.
        </ConfirmDialog>
      )}
    </section>
  );
}

async function saveStandings(id: string): Promise<void> {
  saveFile(
    `standings-${id}.csv`,
    await download(`/api/tournaments/${id}/standings.csv`, identity.value?.token),
  );
}
