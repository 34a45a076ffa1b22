import { useEffect, useRef, useState } from "preact/hooks";
import { BASE } from "../../browser/base";
import { saveJson } from "../../browser/saveFile";
import { FairnessNote } from "../../components/FairnessNote";
import { holdersOf, seatHeldBy } from "../../logic/pastGames";
import { handLink, positionIn } from "../../logic/routes";
import { seatsOf, sideColour, sidesInOrder, southOf } from "../../logic/seating";
import { me } from "../../net/identity";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { GameRecord, GameResult } from "../../wire";
import { listed, rich, t } from "../../words";
import { Chart, LineKey } from "./Chart";
import { Coach, useReview } from "./Coach";
import { PlayerLink } from "./PlayerPage";
import { Replay } from "./Replay";

const USUAL_TARGET = 500;
const ADDRESS_MS = 350;

export function GamePage({ id }: { id: string }) {
  const record = useFetched<GameRecord>(`/api/games/${id}`);
  const result = useFetched<GameResult>(`/api/games/${id}/result`);
  return (
    <Page title={t("replay.title")}>
      {record.data && result.data ? (
        <PastGame record={record.data} result={result.data} />
      ) : (
        <Pending of={record.data ? result : record} />
      )}
    </Page>
  );
}

function PastGame({ record, result }: { record: GameRecord; result: GameResult }) {
  const linked = () => positionIn(location.hash, record.hands.length);
  const [place, setPlace] = useState(linked);
  const [isAtMistake, setAtMistake] = useState(false);
  const [hand, step] = place ?? [1, 0];
  const { review, refusal, ask, asks } = useReview(record.id);
  const replay = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    const follow = () => {
      if (location.hash === "#shuffle")
        document.getElementById("shuffle")?.scrollIntoView({ block: "center" });
      if (!linked()) return;
      setPlace(linked());
      replay.current?.scrollIntoView();
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useEffect(() => {
    // Safari refuses more than three changes of address a second, and an arrow key may be held down.
    const keep = () => history.replaceState(null, "", BASE + handLink(record.id, hand, step));
    const timer = place && setTimeout(keep, ADDRESS_MS);
    return () => clearTimeout(timer);
  }, [place]);
  const { scores } = record.correction ?? record;
  const own = seatHeldBy(record, me.value?.id);
  const bottom = own ?? southOf(record.players.length);
  const seating = { names: result.holders[hand - 1] ?? [], sides: record.sides, bottom };
  const holders = (seat: number) => {
    const [first, ...later] = holdersOf(record, seat).map((player) => (
      <PlayerLink key={player.id} player={{ ...player, name: result.names[player.id] ?? player.name }} />
    ));
    return later.length ? rich("history.succession", { first, later }) : first;
  };
  const firstPlayers = record.players.map(({ id, name }) => result.names[id] ?? name);
  const lines = sidesInOrder(seating).map((side) => {
    let total = record.start?.[side] ?? 0;
    return {
      class: sideColour(seating, side),
      values: [total, ...record.hands.map((each) => (total += each.points[side] ?? 0))],
    };
  });
  const courses = lines.map(({ values }) =>
    listed(
      values.slice(1).map((value) => t("form.points", { value })),
      "list.comma",
    ),
  );
  const totals = lines.flatMap(({ values }) => values);
  const { target = USUAL_TARGET } = record.rules;
  const gridlines =
    target === "none"
      ? [...new Set([Math.max(...totals), 0, Math.min(...totals)])]
      : [target, 0, ...(Math.min(...totals) < -target / 2 ? [-target] : [])];
  const ranked = review?.done === review?.total ? review : undefined;
  const marks = ranked?.costliest.map(({ hand, step }, place) => ({
    at: hand - 1 + step / ((ranked.hands.find((each) => each.hand === hand)?.decisions.length ?? step) + 1),
    text: `${place + 1}`,
  }));
  const file = `fivehundred-${record.id}.json`;
  const save = (event: Event) => {
    event.preventDefault();
    saveJson(file, record);
  };
  const show = (move: { hand: number; step: number }) => {
    setPlace([move.hand, move.step]);
    setAtMistake("grade" in move);
    replay.current?.focus();
    replay.current?.scrollIntoView();
  };
  return (
    <>
      <div>
        <h1>{result.headline}</h1>
        {result.notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
        <p class="quiet">
          {t("replay.facts", {
            day: record.finished_at,
            hands: record.hands.length,
            players: record.players.length,
            rated: record.rated,
          })}{" "}
          ·{" "}
          {record.tournament && (
            <>
              <Link href={`/n/${record.tournament}`}>{t("replay.round", { round: record.round ?? 1 })}</Link>{" "}
              ·{" "}
            </>
          )}
          {record.daily && (
            <>
              <Link href={`/daily/${record.daily}`}>{t("daily.title")}</Link> ·{" "}
            </>
          )}
          <Link href={`/api/games/${record.id}`} download={file} onClick={save}>
            {t("replay.save")}
          </Link>
        </p>
      </div>
      <div class="columns">
        <section class="panel stack">
          <h2>{t("replay.course")}</h2>
          {sidesInOrder(seating).map((side) => (
            <p key={side} class={`row ${sideColour(seating, side)}`}>
              <LineKey />
              <span class="grow">{rich("form.text", { value: seatsOf(seating, side).map(holders) })}</span>
              <b class="total">{t("form.points", { value: scores[side] ?? 0 })}</b>
            </p>
          ))}
          <Chart
            label={t("replay.chart", { scores: listed(courses, "list.against", "list.against") })}
            lines={lines}
            gridlines={gridlines}
            marks={marks}
            numbered
          />
          <FairnessNote record={record} detailed />
        </section>
        <section class="panel stack">
          <h2>{t(review?.costliest.length ? "review.costliest" : "review.coach")}</h2>
          {own !== undefined && (
            <Link class="button" href={`/g/${record.id}/mistakes`}>
              {t("review.try_mistakes")}
            </Link>
          )}
          <Coach key={asks} game={record.id} {...{ review, refusal, ask, show, firstPlayers }} />
        </section>
      </div>
      <div class="row wrap">
        <h2 tabIndex={-1} ref={replay}>
          {t("replay.hand")}
        </h2>
        {record.hands.map((_, index) => (
          <button
            type="button"
            key={index}
            class={hand === index + 1 ? "main" : undefined}
            aria-label={t("replay.hand_number", { hand: index + 1 })}
            aria-current={hand === index + 1}
            onClick={() => setPlace([index + 1, 0])}
          >
            {index + 1}
          </button>
        ))}
      </div>
      <div class="replay">
        <Replay
          {...{ record, hand, step, seating, isAtMistake }}
          review={review?.hands.find((each) => each.hand === hand)}
          goTo={(to) => setPlace([hand, to])}
        />
      </div>
    </>
  );
}
