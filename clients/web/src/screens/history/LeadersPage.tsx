import { useState } from "preact/hooks";
import { chosenRules } from "../../browser/preferences";
import { useCatalogue } from "../../components/catalogue";
import { HowMany } from "../../components/HowMany";
import { playersIn } from "../../logic/settings";
import { useFetched } from "../../ui/hooks";
import { Page, Pending } from "../../ui/Page";
import type { Leaderboard } from "../../wire";
import { t } from "../../words";
import { FigureTable, PlayerLink, ratingInWords } from "./PlayerPage";

export function LeadersPage() {
  const catalogue = useCatalogue().data;
  const [players, setPlayers] = useState(playersIn(chosenRules.value ?? {}));
  const fetched = useFetched<Leaderboard>(`/api/leaderboard?players=${players}`);
  const rows = fetched.data?.leaders.map((leader, place) => [
    <span key="name">
      {place + 1}. <PlayerLink player={leader.player} />
    </span>,
    leader.games,
    ratingInWords(leader),
  ]);
  return (
    <Page title={t("lobby.leaders")} narrow>
      <h1>{t("lobby.leaders")}</h1>
      {catalogue && (
        <HowMany
          catalogue={catalogue}
          rules={{ players }}
          title={t("history.how_many")}
          onChange={setPlayers}
        />
      )}
      {!rows && <Pending of={fetched} />}
      {rows?.length === 0 && <p>{t("history.no_leaders", { players })}</p>}
      {rows && rows.length > 0 && (
        <FigureTable headings={[t("common.player"), t("history.games"), t("history.rating")]} rows={rows} />
      )}
      <p class="quiet small">{t("history.about_ratings")}</p>
    </Page>
  );
}
