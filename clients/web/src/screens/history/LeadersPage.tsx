import { useFetched } from "../../ui/hooks";
import { Page, Pending } from "../../ui/Page";
import type { Leaderboard } from "../../wire";
import { FigureTable, PlayerLink } from "./PlayerPage";

export function LeadersPage() {
  const fetched = useFetched<Leaderboard>("/api/leaderboard");
  const rows = fetched.data?.leaders.map(({ player, rating, games, provisional }, place) => [
    <span key="name">
      {place + 1}. <PlayerLink player={player} />
    </span>,
    games,
    `${rating}${provisional ? "?" : ""}`,
  ]);
  return (
    <Page title="Leaders" narrow>
      <h1>Leaders</h1>
      {!rows && <Pending of={fetched} />}
      {rows?.length === 0 && <p>Nobody has played a rated game yet.</p>}
      {rows && rows.length > 0 && <FigureTable headings={["Player", "Games", "Rating"]} rows={rows} />}
      <p class="quiet small">
        Rated games are among four people with accounts: choose Rated when you make a table. A private one
        counts too, and is then shown in its players' history. A question mark is for a rating that rests on
        few games.
      </p>
    </Page>
  );
}
