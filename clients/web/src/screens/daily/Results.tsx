import { Suited } from "../../cards/suits";
import { handLink } from "../../logic/routes";
import { Link } from "../../ui/Link";
import type { Daily, DailyResult, DailyRow } from "../../wire";
import { t } from "../../words";

export function Hands({ daily }: { daily: Daily }) {
  const table = daily.you?.status === "finished" ? daily.you.table : undefined;
  return (
    <section class="panel stack">
      <h2>{t("daily.by_hand")}</h2>
      <table class="daily-hands">
        <thead>
          <tr>
            <th>{t("replay.hand")}</th>
            {table && <th>{t("common.you")}</th>}
            <th>{t("daily.expert")}</th>
            <th class="figure">{t("daily.everyone")}</th>
          </tr>
        </thead>
        <tbody>
          {daily.hands.map((hand, index) => (
            <tr key={index}>
              <th scope="row">
                {table ? (
                  <Link
                    href={handLink(table, index + 1)}
                    aria-label={t("daily.replay_hand", { hand: index + 1 })}
                  >
                    {index + 1}
                  </Link>
                ) : (
                  index + 1
                )}
                {hand.yours && (
                  <small>
                    {hand.matchpoints}/{hand.top}
                  </small>
                )}
              </th>
              {hand.yours && <Result of={hand.yours} text={hand.yours_text ?? ""} />}
              <Result of={hand.expert} text={hand.expert_text} />
              <td class="figure">
                <small>{t("daily.best", { points: hand.best })}</small>
                <small>{t("daily.mean", { points: hand.average })}</small>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet small">{t("daily.scoring")}</p>
      {table && (
        <Link class="button" href={`/g/${table}`}>
          {t("table.replay")}
        </Link>
      )}
    </section>
  );
}

function Result({ of, text }: { of: DailyResult; text: string }) {
  return (
    <td>
      <b>{t("form.signed", { value: of.points })}</b>
      <small>
        <Suited text={text} />
      </small>
    </td>
  );
}

export function Standings({ rows }: { rows: DailyRow[] }) {
  return (
    <section class="panel stack">
      <h2>{t("common.standings")}</h2>
      <table class="daily-standings">
        <thead>
          <tr>
            <th>{t("daily.place")}</th>
            <th>{t("common.player")}</th>
            <th class="figure">{t("common.score")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ rank, name, table, score, you }) => (
            <tr key={table} class={you ? "daily-own" : undefined}>
              <td>{rank ?? "–"}</td>
              <td>
                {table ? (
                  <Link href={`/g/${table}`}>
                    <bdi>{you ? t("daily.own_name", { name }) : name}</bdi>
                  </Link>
                ) : (
                  <i>{t("daily.expert_bot")}</i>
                )}
              </td>
              <td class="figure">{t("daily.percent", { score })}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
