import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { chosenRules, largePrint, quickPlayers } from "../../browser/preferences";
import { useCatalogue } from "../../components/catalogue";
import { HowMany } from "../../components/HowMany";
import { withName } from "../../components/NameDialog";
import { Preferences } from "../../components/Preferences";
import { SettingsDialog } from "../../components/SettingsDialog";
import { playersIn } from "../../logic/settings";
import { me } from "../../net/identity";
import { openTable, quickPlay } from "../../net/newTables";
import { Dialog } from "../../ui/Dialog";
import { useFetched } from "../../ui/hooks";
import { Page } from "../../ui/Page";
import type { Me } from "../../wire";
import { t } from "../../words";
import { PublicTable } from "./PublicTable";
import { useTables } from "./useTables";
import { Way } from "./Way";

/** Everything that the first screen leaves out. */
export function MorePage() {
  const [dialog, setDialog] = useState<"table" | "preferences">();
  const close = () => setDialog(undefined);
  const user = me.value;
  const isOperator = useFetched<Me>(user?.username ? "/api/me" : undefined).data?.operator;
  return (
    <Page title={t("lobby.more")}>
      <h1 class="unseen">{t("lobby.more")}</h1>
      <div class={largePrint.value ? "more large" : "more"}>
        <Group title={t("lobby.on_your_own")}>
          <Way icon="sun" label={t("lobby.daily_deal")} about={t("lobby.daily_deal_about")} href="/daily" />
          <Way icon="bulb" label={t("lobby.puzzles")} about={t("lobby.puzzles_about")} href="/puzzles" />
          <Way icon="chat" label={t("ask.title")} about={t("ask.about")} href="/ask" />
          <Way icon="book" label={t("common.rules")} about={t("lobby.rules_about")} href="/rules" />
        </Group>
        <Group title={t("lobby.with_people")}>
          <Way icon="home" label={t("group.way_label")} about={t("group.way_about")} href="/f" />
          <Way icon="pencil" label={t("lobby.score_pad")} about={t("lobby.score_pad_about")} href="/p" />
          <Way icon="people" label={t("lobby.club_night")} about={t("lobby.club_night_about")} href="/n" />
          <Way
            icon="plus"
            label={t("lobby.make_a_table_more")}
            about={t("lobby.make_a_table_about")}
            does={() => withName(async () => setDialog("table"))}
          />
          <Way icon="cup" label={t("lobby.leaders")} about={t("lobby.leaders_about")} href="/leaders" />
        </Group>
        <Group title={t("common.you")}>
          {user && (
            <Way
              icon="clock"
              label={t("lobby.your_games")}
              about={t("lobby.history_about")}
              href={`/u/${user.id}`}
            />
          )}
          <Way icon="person" label={t("account.yours")} about={t("lobby.account_about")} href="/me" />
          <Way
            icon="sliders"
            label={t("lobby.preferences")}
            about={t("lobby.preferences_about")}
            does={() => setDialog("preferences")}
          />
          <Way icon="info" label={t("about.title")} about={t("about.way")} href="/about" />
          {isOperator && (
            <Way
              icon="flag"
              label={t("about.operators_page")}
              about={t("about.operators_way")}
              href="/operator"
            />
          )}
        </Group>
        <Group title={t("lobby.public_tables")}>
          <QuickPlay />
          <PublicTables />
        </Group>
      </div>
      {dialog === "table" && <SettingsDialog onClose={close} onSave={openTable} />}
      {dialog === "preferences" && (
        <Dialog title={t("lobby.preferences")} onClose={close}>
          <Preferences />
        </Dialog>
      )}
    </Page>
  );
}

function Group({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section>
      <h2>{title}</h2>
      <div class="group">{children}</div>
    </section>
  );
}

function QuickPlay() {
  const catalogue = useCatalogue().data;
  const usual = chosenRules.value ?? catalogue?.default;
  const players = quickPlayers.value ?? (usual && playersIn(usual));
  return (
    <div class="quick-play">
      {catalogue && (
        <HowMany
          catalogue={catalogue}
          rules={{ players }}
          title={t("lobby.players_with_you")}
          onChange={(number) => (quickPlayers.value = number)}
        />
      )}
      <Way
        icon="bolt"
        label={t("lobby.quick_play")}
        about={t("lobby.quick_play_about")}
        does={() => withName(() => quickPlay(players))}
      />
    </div>
  );
}

function PublicTables() {
  const { others } = useTables();
  if (!others.length) return <p class="public-table quiet">{t("lobby.no_public_tables")}</p>;
  return (
    <ul>
      {others.map((row) => (
        <PublicTable key={row.table} row={row} />
      ))}
    </ul>
  );
}
