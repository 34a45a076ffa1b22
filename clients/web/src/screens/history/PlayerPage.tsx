import { useState } from "preact/hooks";
import { YourHabits } from "../../components/YourHabits";
import { YourPads } from "../../components/YourPads";
import { scoreIn } from "../../logic/tournament";
import { api, me } from "../../net/identity";
import { Button } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Name } from "../../ui/Name";
import { Page, Pending } from "../../ui/Page";
import type { PastGame, PastGames, Placings, Player, Profile, Rating, RatingForPlayers } from "../../wire";
import { t } from "../../words";
import { Chart } from "./Chart";
import { WherePointsGo } from "./WherePointsGo";

const FIRST_RATING = 1500;
const NIGHTS_AT_FIRST = 5;

export function PlayerLink({ player }: { player: Player | undefined }) {
  if (!player?.username) return <bdi>{player?.name}</bdi>;
  return (
    <Link class="player" href={`/u/${encodeURIComponent(player.username)}`}>
      <Name of={player} />
    </Link>
  );
}

export function PlayerPage({ player }: { player: string }) {
  const fetched = useFetched<Profile>(`/api/players/${player}`);
  const profile = fetched.data;
  return (
    <Page title={profile?.player.name ?? ""}>
      {profile ? (
        <>
          <h1>
            <Name of={profile.player} />
          </h1>
          <div class="columns">
            <Statistics profile={profile} />
            <div class="stack">
              {profile.player.id === me.value?.id && <YourHabits always />}
              <WherePointsGo path={`/api/players/${player}/points`} />
              <ClubNights path={`/api/players/${player}/tournaments`} />
              {profile.player.id === me.value?.id && <YourPads />}
              <Games path={`/api/players/${player}/games`} />
            </div>
          </div>
        </>
      ) : (
        <Pending of={fetched} />
      )}
    </Page>
  );
}

export const ratingInWords = ({ rating, provisional }: Rating) => `${rating}${provisional ? "?" : ""}`;

function RatingChart({ rated }: { rated: RatingForPlayers }) {
  const { players, games, graph, rating } = rated;
  const values = [...(games === graph.length ? [FIRST_RATING] : []), ...graph.map((point) => point.rating)];
  return (
    <section class="panel stack">
      <div class="row">
        <h2 class="grow">{t("history.rating_for", { players })}</h2>
        <b class="total">{ratingInWords(rated)}</b>
      </div>
      <Chart
        label={t("history.rating_chart", { games: graph.length, first: `${values[0]}`, last: `${rating}` })}
        lines={[{ values, class: "team-0" }]}
        gridlines={[
          Math.floor(Math.min(...values) / 50) * 50,
          Math.floor(Math.max(...values) / 50) * 50 + 50,
        ]}
      />
    </section>
  );
}

function Statistics({ profile: { games, won, slams, ratings, contracts, partners } }: { profile: Profile }) {
  const figures = { [t("history.games")]: games, [t("history.won")]: won, [t("history.slams")]: slams };
  return (
    <div class="stack">
      <section class="panel stack" aria-label={t("history.totals")}>
        <dl class="figures">
          {Object.entries(figures).map(([name, value]) => (
            <div key={name}>
              <dt class="quiet small">{name}</dt>
              <dd class="total">{value}</dd>
            </div>
          ))}
        </dl>
      </section>
      {ratings.map((rated) => (
        <RatingChart key={rated.players} rated={rated} />
      ))}
      <FigureTable
        headings={[t("history.contracts"), t("history.bid"), t("history.made")]}
        rows={contracts.map(({ kind, bid, made }) => [t("history.kind", { kind }), bid, made])}
      />
      {partners.length > 0 && (
        <FigureTable
          headings={[t("common.partner"), t("history.games"), t("history.won")]}
          rows={partners.map((each) => [
            <PlayerLink key="name" player={each.partner} />,
            each.games,
            each.won,
          ])}
        />
      )}
    </div>
  );
}

export function FigureTable({ headings, rows }: { headings: string[]; rows: preact.ComponentChild[][] }) {
  const align = (column: number) => (column ? "figure" : undefined);
  return (
    <div class="panel">
      <table>
        <thead>
          <tr>
            {headings.map((heading, column) => (
              <th key={heading} class={align(column)}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} class={align(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function ClubNights({ path }: { path: string }) {
  const placings = useFetched<Placings>(path).data?.tournaments ?? [];
  const [showsAll, setShowsAll] = useState(false);
  if (!placings.length) return null;
  return (
    <section class="panel stack">
      <h2>{t("history.nights")}</h2>
      <ul class="games">
        {placings.slice(0, showsAll ? undefined : NIGHTS_AT_FIRST).map((placing) => (
          <li key={placing.id}>
            <Link href={`/n/${placing.id}`}>
              <b class={placing.rank === 1 ? "gain" : undefined}>{t("history.placing", placing)}</b> ·{" "}
              <bdi>{placing.name}</bdi>
              <br />
              <span class="quiet small">
                {t("history.date", { day: placing.finished_at })} · {t("night.format", placing)} ·{" "}
                {scoreIn(placing, placing.score)}
              </span>
            </Link>
          </li>
        ))}
      </ul>
      {!showsAll && placings.length > NIGHTS_AT_FIRST && (
        <Button does={() => setShowsAll(true)}>{t("history.older_nights")}</Button>
      )}
    </section>
  );
}

function Games({ path }: { path: string }) {
  const first = useFetched<PastGames>(path);
  const [more, setMore] = useState<PastGames>();
  if (!first.data) return <Pending of={first} />;
  const { games, next } = more ?? first.data;
  const older = async () => {
    const page = await api<PastGames>(`GET ${path}?before=${next}`);
    setMore({ games: [...games, ...page.games], next: page.next });
  };
  return (
    <section class="panel stack">
      <h2>{t("history.games")}</h2>
      {games.length === 0 && <p class="quiet">{t("history.no_games")}</p>}
      <ul class="games">
        {games.map((game) => (
          <GameRow key={game.id} game={game} />
        ))}
      </ul>
      {next && <Button does={older}>{t("history.older_games")}</Button>}
    </section>
  );
}

function GameRow({ game }: { game: PastGame }) {
  const facts = [t("history.date", { day: game.finished_at }), ...game.notes];
  return (
    <li>
      <Link href={`/g/${game.id}`}>
        <b class={game.result === "won" ? "gain" : "loss"}>{game.heading}</b> · {game.text}
        <br />
        <span class="quiet small">{facts.join(" · ")}</span>
      </Link>
    </li>
  );
}
