import { counted, day } from "../../logic/notation";
import { me } from "../../net/identity";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { Ladder } from "../../wire";

export function LadderPage({ id }: { id: string }) {
  const fetched = useFetched<Ladder>(`/api/tournaments/${id}/ladder`);
  const series = fetched.data;
  return (
    <Page title="Ladder" narrow>
      <h1>The season's ladder</h1>
      {series ? <Season series={series} /> : <Pending of={fetched} />}
      <div class="row">
        <Link class="button" href={`/n/${id}`}>
          Back to the club night
        </Link>
      </div>
    </Page>
  );
}

function Season({ series: { name, best, nights, ladder } }: { series: Ladder }) {
  return (
    <>
      <p>
        <b>
          <bdi>{name}</bdi>
        </b>
        , after {counted(nights.length, "night")}. First place earns 100, and the rest go down in even steps.
        Each player's total is their best {counted(best, "night")}.
      </p>
      <div class="panel">
        <table class="rankings">
          <thead>
            <tr>
              <th aria-label="Place">#</th>
              <th class="who">Player, and each night's points</th>
              <th class="figure">Total</th>
            </tr>
          </thead>
          <tbody>
            {ladder.map((row) => (
              <tr key={row.player.id} class={row.player.id === me.value?.id ? "own" : undefined}>
                <td>{row.rank}</td>
                <td class="who">
                  <bdi>{row.player.name}</bdi>
                  <div class="quiet small">{row.nights.map((points) => points ?? "–").join(" · ")}</div>
                </td>
                <td class="figure">
                  <b>{row.points}</b>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <section class="panel">
        <h2>Nights</h2>
        <ol class="games">
          {nights.map((night, index) => (
            <li key={night.id}>
              <Link href={`/n/${night.id}`}>
                {index + 1}. <bdi class="team-0">{night.name}</bdi>{" "}
                <span class="quiet small">{day(night.finished_at)}</span>
              </Link>
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
