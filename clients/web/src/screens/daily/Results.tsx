import { BidMark } from "../../cards/suits";
import { counted, SEAT_NAMES, signed } from "../../logic/notation";
import { handLink } from "../../logic/routes";
import { Link } from "../../ui/Link";
import type { Daily, DailyResult, DailyRow } from "../../wire";

export function Hands({ daily }: { daily: Daily }) {
  const table = daily.you?.status === "finished" ? daily.you.table : undefined;
  return (
    <section class="panel stack">
      <h2>Hand by hand</h2>
      <table class="daily-hands">
        <thead>
          <tr>
            <th>Hand</th>
            {table && <th>You</th>}
            <th>Expert</th>
            <th class="figure">Everyone</th>
          </tr>
        </thead>
        <tbody>
          {daily.hands.map((hand, index) => (
            <tr key={index}>
              <th scope="row">
                {table ? (
                  <Link href={handLink(table, index + 1)} aria-label={`Replay hand ${index + 1}`}>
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
              {hand.yours && <Result of={hand.yours} />}
              <Result of={hand.expert} />
              <td class="figure">
                <small>best {signed(hand.best)}</small>
                <small>mean {signed(hand.average)}</small>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet small">
        You and the expert bot sat {SEAT_NAMES[daily.seat]}. A result is that side's points less the other's.
        It earns 2 matchpoints for each result that it beats, and 1 for each that it ties, so 50% is level
        with the rest.
      </p>
      {table && (
        <Link class="button" href={`/g/${table}`}>
          Replay and coach
        </Link>
      )}
    </section>
  );
}

function Result({ of }: { of: DailyResult }) {
  return (
    <td>
      <b>{signed(of.points)}</b>
      {of.bid ? (
        <>
          <small>
            <BidMark bid={of.bid} /> {SEAT_NAMES[of.seat ?? 0]}
          </small>
          <small>{counted(of.tricks ?? 0, "trick")}</small>
        </>
      ) : (
        <small>Nobody bid</small>
      )}
    </td>
  );
}

export function Standings({ rows }: { rows: DailyRow[] }) {
  return (
    <section class="panel stack">
      <h2>Standings</h2>
      <table>
        <thead>
          <tr>
            <th>Place</th>
            <th>Player</th>
            <th class="figure">Score</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ rank, name, table, score, you }) => (
            <tr key={table} class={you ? "daily-own" : undefined}>
              <td>{rank ?? "–"}</td>
              <td>
                {table ? (
                  <Link href={`/g/${table}`}>
                    <bdi>{name}</bdi>
                  </Link>
                ) : (
                  <i>Expert, the bot</i>
                )}
                {you && " (you)"}
              </td>
              <td class="figure">{score}%</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
