import { useEffect, useRef, useState } from "preact/hooks";
import { BASE } from "../../browser/base";
import { saveJson } from "../../browser/saveFile";
import { FairnessNote } from "../../components/FairnessNote";
import { ending } from "../../logic/narration";
import { counted, day, points } from "../../logic/notation";
import {
  absencesInWords,
  figuresInWords,
  handSeating,
  holdersOf,
  seatHeldBy,
  wholeGameSeating,
} from "../../logic/pastGames";
import { handLink, positionIn } from "../../logic/routes";
import { seatsOf, sideColour, sidesInOrder } from "../../logic/seating";
import { me } from "../../net/identity";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { Decision, GameRecord, Player } from "../../wire";
import { Chart, LineKey } from "./Chart";
import { Coach, useReview } from "./Coach";
import { PlayerLink } from "./PlayerPage";
import { Replay } from "./Replay";

const USUAL_TARGET = 500;
const ADDRESS_MS = 350;

export function GamePage({ id }: { id: string }) {
  const record = useFetched<GameRecord>(`/api/games/${id}`);
  return (
    <Page title="Replay">{record.data ? <PastGame record={record.data} /> : <Pending of={record} />}</Page>
  );
}

function PastGame({ record }: { record: GameRecord }) {
  const linked = () => positionIn(location.hash, record.hands.length);
  const [place, setPlace] = useState(linked);
  const [hand, step] = place ?? [1, 0];
  const { review, refusal, ask } = useReview(record.id);
  const replay = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    const follow = () => {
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
  const result = record.correction ?? record;
  const own = seatHeldBy(record, me.value?.id);
  const seating = wholeGameSeating(record, own);
  const absences = absencesInWords(record);
  const seatingIn = (hand: number) => handSeating(record, hand, own);
  const lines = sidesInOrder(seating).map((side) => {
    let total = record.start?.[side] ?? 0;
    return {
      class: sideColour(seating, side),
      values: [total, ...record.hands.map((each) => (total += each.points[side] ?? 0))],
    };
  });
  const totals = lines.flatMap(({ values }) => values);
  const { target = USUAL_TARGET } = record.rules;
  const gridlines =
    target === "none"
      ? [...new Set([Math.max(...totals), 0, Math.min(...totals)])]
      : [target, 0, ...(Math.min(...totals) < -target / 2 ? [-target] : [])];
  const marks = review?.costliest.map(({ hand, step }, place) => ({
    at: hand - 1 + step / ((review.hands.find((each) => each.hand === hand)?.decisions.length ?? step) + 1),
    text: `${place + 1}`,
  }));
  const file = `fivehundred-${record.id}.json`;
  const save = (event: Event) => {
    event.preventDefault();
    saveJson(file, record);
  };
  const show = (decision: Decision) => {
    setPlace([decision.hand, decision.step]);
    replay.current?.focus();
    replay.current?.scrollIntoView();
  };
  return (
    <>
      <div>
        <h1>{record.practice ? "A hand played again" : ending(result, seating)}</h1>
        {record.correction && (
          <p>
            The cards gave {figuresInWords(record.scores, seating)}, and the director corrected the result:{" "}
            <bdi>{record.correction.note}</bdi>
          </p>
        )}
        {absences && <p>{absences}</p>}
        <p class="quiet">
          {day(record.finished_at)} · {counted(record.hands.length, "hand")} ·{" "}
          {counted(record.players.length, "player")}
          {record.rated && " · rated"}
          {record.practice ? " · practice" : record.stopped && " · stopped early"} ·{" "}
          {record.tournament && (
            <>
              <Link href={`/n/${record.tournament}`}>Round {record.round} of a club night</Link> ·{" "}
            </>
          )}
          {record.daily && (
            <>
              <Link href={`/daily/${record.daily}`}>The daily deal</Link> ·{" "}
            </>
          )}
          <Link href={`/api/games/${record.id}`} download={file} onClick={save}>
            Save the record
          </Link>
        </p>
      </div>
      <div class="columns">
        <section class="panel stack">
          <h2>The game's course</h2>
          {sidesInOrder(seating).map((side) => (
            <p key={side} class={`row ${sideColour(seating, side)}`}>
              <LineKey />
              <span class="grow">
                {seatsOf(seating, side).map((seat, index, all) => [
                  index > 0 && (index === all.length - 1 ? " and " : ", "),
                  <Holders key={seat} players={holdersOf(record, seat)} />,
                ])}
              </span>
              <b class="total">{points(result.scores[side] ?? 0)}</b>
            </p>
          ))}
          <Chart
            label={`Scores after each hand. ${lines.map(({ values }) => values.slice(1).join(", ")).join(", against ")}`}
            lines={lines}
            gridlines={gridlines}
            marks={marks}
            numbered
          />
          <FairnessNote record={record} />
        </section>
        <section class="panel stack">
          <h2>{review?.costliest.length ? "The costliest decisions" : "The coach"}</h2>
          {own !== undefined && (
            <Link class="button" href={`/g/${record.id}/mistakes`}>
              Try your mistakes again
            </Link>
          )}
          <Coach {...{ review, refusal, ask, seatingIn, show }} firstPlayers={record.players} />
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
          {...{ record, hand, step }}
          seating={seatingIn(hand)}
          review={review?.hands.find((each) => each.hand === hand)}
          goTo={(to) => setPlace([hand, to])}
        />
      </div>
    </>
  );
}

function Holders({ players: [first, ...later] }: { players: Player[] }) {
  return (
    <>
      <PlayerLink player={first} />
      {later.map((player, index) => [
        index ? ", " : " (then ",
        <PlayerLink key={player.id} player={player} />,
      ])}
      {later.length > 0 && ")"}
    </>
  );
}
