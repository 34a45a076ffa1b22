import { COURSE_DONE, courseStep, largePrint } from "../../browser/preferences";
import { CardFace } from "../../cards/CardFace";
import { LanguageSwitch } from "../../components/LanguageSwitch";
import { withName } from "../../components/NameDialog";
import { padsInPlay, unfinished, waitingForPlayers } from "../../logic/lobby";
import { me } from "../../net/identity";
import { inviteFriends } from "../../net/newTables";
import { Page } from "../../ui/Page";
import type { Card } from "../../wire";
import { t } from "../../words";
import { PlayNow } from "./PlayNow";
import { PublicTable } from "./PublicTable";
import { useTables } from "./useTables";
import { Way } from "./Way";
import { YourGames } from "./YourGames";

const FAN: Card[] = ["JK", "JH", "JD", "AH", "KH"];

/** It has at most nine controls: seven always, and two for the user's games and groups or for public tables. */
export function HomePage() {
  const { mine, nights, pads, groups, others, leave } = useTables();
  const games = unfinished(mine, nights, padsInPlay(pads, Date.now()), groups);
  const open = waitingForPlayers(others, Boolean(me.value?.username)).slice(0, Math.max(0, 2 - games.length));
  const stage = courseStep.value === COURSE_DONE ? "done" : courseStep.value ? "begun" : "";
  const heading = (
    <>
      <h1>{t("common.title")}</h1>
      <LanguageSwitch />
    </>
  );
  return (
    <Page title="" heading={heading}>
      <div class={largePrint.value ? "home large" : "home"}>
        {/* A game takes the picture's place, so that no button moves under a finger when it arrives. */}
        {games.length ? <YourGames {...{ games, leave }} hasRoom={!open.length} /> : <Fan />}
        <div class="ways">
          <PlayNow />
          <Way
            icon="people"
            label={t("lobby.with_friends")}
            about={t("lobby.with_friends_about")}
            does={() => withName(inviteFriends)}
          />
          <Way icon="pencil" label={t("lobby.score_pad")} about={t("lobby.score_pad_about")} href="/p" />
          <Way
            icon="sprout"
            label={stage ? t("lobby.learn") : t("lobby.i_am_new")}
            about={t("lobby.learn_about", { stage })}
            href="/learn"
          />
        </div>
        {open.length > 0 && (
          <ul class="open-tables" aria-label={t("lobby.public_tables")}>
            {open.map((row) => (
              <PublicTable key={row.table} row={row} brief />
            ))}
          </ul>
        )}
      </div>
    </Page>
  );
}

function Fan() {
  return (
    <div class="fan" aria-hidden="true">
      {FAN.map((card) => (
        <CardFace key={card} card={card} />
      ))}
    </div>
  );
}
