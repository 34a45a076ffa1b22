import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../browser/notices";
import { Suited } from "../../cards/suits";
import { capital, counted, listed } from "../../logic/notation";
import { moverOf } from "../../logic/pastGames";
import type { Seating } from "../../logic/seating";
import { isRefusal, request } from "../../net/http";
import { identity } from "../../net/identity";
import { Button } from "../../ui/controls";
import type { Decision, Player, Review } from "../../wire";

export const POLL_MS = 1500;

type Reviewing = {
  review?: Review;
  /** Why the coach does not review this game. */
  refusal?: string;
  ask: () => Promise<void>;
};

/** A game's review, kept up to date while the coach works, and the function that asks for it. */
export function useReview(id: string): Reviewing {
  const [review, setReview] = useState<Review>();
  const [refusal, setRefusal] = useState<string>();
  const [failures, setFailures] = useState(0);
  const path = `/api/games/${id}/review`;
  useEffect(() => {
    if (review && review.done === review.total) return;
    const failed = (error: unknown) => {
      if (isRefusal(error, "forbidden")) setRefusal(messageOf(error));
      else if (!isRefusal(error, "not_found")) setFailures(failures + 1);
    };
    const poll = () =>
      request<Review>(`GET ${path}`, undefined, identity.value?.token).then(setReview, failed);
    const timer = setTimeout(poll, review || failures ? POLL_MS : 0);
    return () => clearTimeout(timer);
  }, [path, review, failures]);
  const refused = (error: unknown) => {
    if (!isRefusal(error, "forbidden")) throw error;
    setRefusal(messageOf(error));
  };
  return {
    review,
    refusal,
    ask: () => request<Review>(`POST ${path}`, undefined, identity.value?.token).then(setReview, refused),
  };
}

type Props = Reviewing & {
  seatingIn: (hand: number) => Seating;
  firstPlayers: Player[];
  show: (decision: Decision) => void;
};

export function Coach({ review, refusal, ask, seatingIn, firstPlayers, show }: Props) {
  if (refusal) return <p role="status">{refusal}</p>;
  if (!review) {
    return (
      <>
        <p>
          The coach grades every bid, discard and card on what that player could know, and says what was
          better.
        </p>
        <Button class="main" does={ask}>
          Ask the coach
        </Button>
      </>
    );
  }
  const working = review.done < review.total;
  return (
    <>
      {working && (
        <label role="status">
          Reviewed {review.done} of {counted(review.total, "hand")}…
          <progress value={review.done} max={review.total} />
        </label>
      )}
      {!working && review.failed.length > 0 && (
        <>
          <p role="status">
            The coach could not review {review.failed.length > 1 ? "hands" : "hand"}{" "}
            {listed(review.failed.map(String))}.
          </p>
          <Button does={ask}>Ask again</Button>
        </>
      )}
      {!working && review.failed.length === 0 && review.outdated.length > 0 && (
        <>
          <p role="status">An older coach made this review, and graded by points alone.</p>
          <Button does={ask}>Ask again</Button>
        </>
      )}
      {!working && review.hands.length > 0 && review.costliest.length === 0 && (
        <p>The coach found no mistake.</p>
      )}
      <ol class="costliest stack">
        {review.costliest.map((decision, place) => (
          <li key={`${decision.hand} ${decision.step}`}>
            <button type="button" onClick={() => show(decision)}>
              <span class="place">{place + 1}</span>
              <span>
                <span class="quiet small">Hand {decision.hand}. </span>
                <Verdict decision={decision} seating={seatingIn(decision.hand)} />
              </span>
            </button>
          </li>
        ))}
      </ol>
      {!working && review.costliest.length > 0 && (
        <p class="quiet small">
          Points lost to their own mistakes:{" "}
          {review.lost.map((cost, seat) => `${firstPlayers[seat]?.name} ${cost}`).join(", ")}.
        </p>
      )}
    </>
  );
}

const percent = (share: number) => `${Math.round(100 * share)}%`;

export function Verdict({
  decision: { seat, name, move, grade, cost, noise, win_chance, better, reason },
  seating,
}: {
  decision: Decision;
  seating: Seating;
}) {
  if (!better) return <Suited text={`${grade === "forced" ? "" : `${capital(grade)}. `}${reason}`} />;
  const losses = win_chance
    ? [`cut the chance of winning from ${percent(win_chance.better)} to ${percent(win_chance.made)}`]
    : [];
  if (!win_chance || cost >= Math.max(1, noise)) losses.push(`cost ${cost} points (±${noise})`);
  return (
    <>
      <b>
        {move.cards && "The discard of "}
        <Suited text={capital(move.label)} /> by {moverOf({ seat, name }, seating)}
      </b>{" "}
      was a <b class={grade}>{grade}</b> that {listed(losses)}. Better:{" "}
      <b>
        <Suited text={better.label} />
      </b>
      . <Suited text={reason} />
    </>
  );
}
