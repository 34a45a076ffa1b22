/** A tournament's own page, for its players, its director and anyone who looks on. */

import { useState } from "preact/hooks";
import { saveFile } from "../../browser/saveFile";
import { Invite } from "../../components/Invite";
import { Rulebook } from "../../components/Rulebook";
import { whyNoStandings } from "../../logic/standings";
import { actionIn, type Live } from "../../logic/tournament";
import { download } from "../../net/http";
import { identity, me } from "../../net/identity";
import { send } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Fold } from "../../ui/Fold";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import { rich, t } from "../../words";
import { Announcements } from "./Announcements";
import { Confirm } from "./Confirm";
import { Director } from "./Director";
import { Members } from "./Members";
import { Players } from "./Players";
import { EarlierRounds, ThisRound } from "./Rounds";
import { Standings } from "./Standings";
import { RoundStatus } from "./Status";
import { YourPlace } from "./YourPlace";

export function NightPage({ night }: { night: Live }) {
  const isDirector = night.director.id === me.value?.id;
  const isReal = night.settings.cards === "real";
  const runsHall = isDirector && isReal;
  return (
    <Page title={night.name}>
      <div>
        <h1>
          <bdi>{night.name}</bdi>
        </h1>
        <RoundStatus night={night} />
      </div>
      <Announcements night={night} />
      <div class="night columns">
        <div class="stack">
          {isDirector && <Director night={night} />}
          <YourPlace night={night} />
        </div>
        <div class="the-room stack">
          <ThisRound night={night} />
          {runsHall && <EarlierRounds night={night} />}
          {night.standings.length > 0 && <Standings night={night} />}
          {whyNoStandings(night) && <p class="panel">{whyNoStandings(night)}</p>}
          {!runsHall && <EarlierRounds night={night} />}
          {!runsHall ? <Players night={night} /> : !night.round && <Members night={night} />}
        </div>
        <div class="stack">
          {runsHall && night.round > 0 && <Members night={night} />}
          {night.status !== "over" && (isReal || !(isDirector && night.status === "entering")) && (
            <Fold title={t("table.invite")} class="panel">
              <Invite path={`/n/${night.id}`} />
            </Fold>
          )}
          <About night={night} />
        </div>
      </div>
    </Page>
  );
}

function About({ night }: { night: Live }) {
  const [open, setOpen] = useState<"rules" | "withdraw">();
  const close = () => setOpen(undefined);
  const withdraw = actionIn(night, "withdraw");
  return (
    <section class="panel stack">
      <h2>{t("night.this_night")}</h2>
      <p>{night.settings.summary.join(" · ")}</p>
      <p class="quiet small">
        {t("night.scoring", { scoring: night.settings.scoring })}{" "}
        {rich("night.directed_by", { name: <bdi>{night.director.name}</bdi> })}
      </p>
      <div class="menu">
        <Button does={() => setOpen("rules")}>{t("common.rules")}</Button>
        <Link class="button" href={`/n/${night.id}/ladder`}>
          {t("night.ladder")}
        </Link>
        <Link class="button" href={`/n/${night.id}/board`} target="_blank" rel="noreferrer">
          {t("night.projector")}
        </Link>
        <Link class="button" href={`/n/${night.id}/sheet`}>
          {t("night.print")}
        </Link>
        <Button does={() => saveStandings(night.id)}>{t("night.spreadsheet")}</Button>
        {withdraw && (
          <Button does={() => setOpen("withdraw")}>{t("night.more", { label: withdraw.label })}</Button>
        )}
      </div>
      {open === "rules" && (
        <Dialog title={t("night.rules")} onClose={close}>
          <Rulebook rules={night.settings.rules} />
        </Dialog>
      )}
      {open === "withdraw" && (
        <Confirm
          night={night}
          command="withdraw"
          does={() => send("tournament.withdraw", { tournament: night.id })}
          onClose={close}
        />
      )}
    </section>
  );
}

async function saveStandings(id: string): Promise<void> {
  saveFile(
    t("night.file_name", { id }),
    await download(`/api/tournaments/${id}/standings.csv`, identity.value?.token),
  );
}
