import { useRef, useState } from "preact/hooks";
import { me } from "../net/identity";
import { teamClass } from "../table/places";
import { Checked } from "../table/Summary";
import { useFetched } from "../ui/hooks";
import { Page, Pending } from "../ui/Page";
import type { Decision, GameRecord } from "../wire";
import { ending } from "../words/narration";
import { counted, points } from "../words/notation";
import { Chart } from "./Chart";
import { Coach, useReview } from "./Coach";
import { day, PlayerLink } from "./PlayerPage";
import { Replay } from "./Replay";

const SOUTH = 2;
const TARGET = 500;

export function GamePage({ id }: { id: string }) {
  const fetched = useFetched<GameRecord>(`/api/games/${id}`);
  return (
    <Page title="Replay">{fetched.data ? <PastGame record={fetched.data} /> : <Pending of={fetched} />}</Page>
  );
}

function PastGame({ record }: { record: GameRecord }) {
  const [[hand, step], setPlace] = useState<[number, number]>([1, 0]);
  const [review, ask] = useReview(record.id);
  const replay = useRef<HTMLHeadingElement>(null);
  const own = record.players.findIndex(({ id }) => id === me.value?.id);
  const from = own < 0 ? SOUTH : own;
  const names = record.players.map(({ name }) => name);
  const teams = from % 2 ? ([1, 0] as const) : ([0, 1] as const);
  const lines = teams.map((team) => {
    let total = 0;
    return {
      class: teamClass(team, from),
      values: [0, ...record.hands.map((each) => (total += each.points[team]))],
    };
  });
  const marks = review?.costliest.map(({ hand, step }, place) => ({
    at: hand - 1 + step / ((review.hands.find((each) => each.hand === hand)?.decisions.length ?? step) + 1),
    text: `${place + 1}`,
  }));
  const show = (decision: Decision) => {
    setPlace([decision.hand, decision.step]);
    replay.current?.focus();
    replay.current?.scrollIntoView();
  };
  return (
    <>
      <div>
        <h1>{ending(record, names)}</h1>
        <p class="quiet">
          {day(record.finished_at)} · {counted(record.hands.length, "hand")}
          {record.rated && " · rated"} ·{" "}
          <a href={`/api/games/${record.id}`} download={`fivehundred-${record.id}.json`}>
            Save the record
          </a>
        </p>
      </div>
      <div class="columns">
        <section class="panel stack">
          <h2>The game's course</h2>
          {teams.map((team) => (
            <p key={team} class={`row ${teamClass(team, from)}`}>
              <span class="grow">
                <PlayerLink player={record.players[team]} /> and{" "}
                <PlayerLink player={record.players[team + 2]} />
              </span>
              <b class="total">{points(record.scores[team])}</b>
            </p>
          ))}
          <Chart
            label={`Scores after each hand. ${lines.map(({ values }) => values.slice(1).join(", ")).join(", against ")}`}
            lines={lines}
            rules={[
              TARGET,
              0,
              ...(lines.some(({ values }) => Math.min(...values) < -TARGET / 2) ? [-TARGET] : []),
            ]}
            marks={marks}
            numbered
          />
          <Checked record={record} />
        </section>
        <section class="panel stack">
          <h2>{review?.costliest.length ? "The costliest decisions" : "The coach"}</h2>
          <Coach {...{ review, ask, names, show }} />
        </section>
      </div>
      <div class="row wrap">
        <h2 tabIndex={-1} ref={replay}>
          Hand
        </h2>
        {record.hands.map((_, index) => (
          <button
            type="button"
            key={index}
            class={hand === index + 1 ? "main" : undefined}
            aria-label={`Hand ${index + 1}`}
            aria-current={hand === index + 1}
            onClick={() => setPlace([index + 1, 0])}
          >
            {index + 1}
          </button>
        ))}
      </div>
      <div class="replay">
        <Replay
          {...{ record, hand, step, from }}
          review={review?.hands.find((each) => each.hand === hand)}
          goTo={(to) => setPlace([hand, to])}
        />
      </div>
    </>
  );
}
