import { me } from "../../net/identity";
import { Button } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { Ladder } from "../../wire";
import { rich, t } from "../../words";

export function LadderPage({ id }: { id: string }) {
  const fetched = useFetched<Ladder>(`/api/tournaments/${id}/ladder`);
  const series = fetched.data;
  return (
    <Page title={t("night.ladder")} narrow>
      <h1>{t("night.ladder")}</h1>
      {series ? <Season series={series} /> : <Pending of={fetched} />}
      <div class="row wrap unprinted">
        <Link class="button" href={`/n/${id}`}>
          {t("night.back_to_night")}
        </Link>
        {series && <Button does={() => print()}>{t("night.print")}</Button>}
      </div>
    </Page>
  );
}

function Season({ series: { name, best, nights, ladder } }: { series: Ladder }) {
  return (
    <>
      <p>
        {rich("night.ladder_about", {
          name: (
            <b>
              <bdi>{name}</bdi>
            </b>
          ),
          nights: nights.length,
          best,
        })}
      </p>
      <div class="panel">
        <table class="rankings">
          <thead>
            <tr>
              <th aria-label={t("night.rank")}>#</th>
              <th class="who">{t("night.ladder_player")}</th>
              <th class="figure">{t("table.total")}</th>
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
        <h2>{t("night.nights")}</h2>
        <ol class="games">
          {nights.map((night, index) => (
            <li key={night.id}>
              <Link href={`/n/${night.id}`}>
                {index + 1}. <bdi class="team-0">{night.name}</bdi>{" "}
                <span class="quiet small">{t("history.date", { day: night.finished_at })}</span>
              </Link>
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
