import { useState } from "preact/hooks";
import { chosenRules } from "../../browser/preferences";
import { useCatalogue } from "../../components/catalogue";
import { HowMany } from "../../components/HowMany";
import { numberWord, playersIn } from "../../logic/settings";
import { useFetched } from "../../ui/hooks";
import { Page, Pending } from "../../ui/Page";
import type { Leaderboard } from "../../wire";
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
    <Page title="Leaders" narrow>
      <h1>Leaders</h1>
      {catalogue && (
        <HowMany catalogue={catalogue} rules={{ players }} title="Number of players" onChange={setPlayers} />
      )}
      {!rows && <Pending of={fetched} />}
      {rows?.length === 0 && <p>Nobody has played a rated game for {numberWord(players)} yet.</p>}
      {rows && rows.length > 0 && <FigureTable headings={["Player", "Games", "Rating"]} rows={rows} />}
      <p class="quiet small">
        Each number of players has its own ratings. Rated games are among people with accounts: choose Rated
        when you make a table. A private one counts too, though others see only the change of rating. A
        question mark is for a rating that rests on few games.
      </p>
    </Page>
  );
}
