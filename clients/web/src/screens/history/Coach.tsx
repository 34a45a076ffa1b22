import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../browser/notices";
import { Suited } from "../../cards/suits";
import { isRefusal, request } from "../../net/http";
import { identity } from "../../net/identity";
import { Button } from "../../ui/controls";
import type { Decision, Review } from "../../wire";
import { listed, t } from "../../words";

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
  firstPlayers: string[];
  show: (decision: Decision) => void;
};

export function Coach({ review, refusal, ask, firstPlayers, show }: Props) {
  if (refusal) return <p role="status">{refusal}</p>;
  if (!review) {
    return (
      <>
        <p>{t("review.about")}</p>
        <Button class="main" does={ask}>
          {t("review.ask")}
        </Button>
      </>
    );
  }
  const lost = review.lost.map((figure, seat) =>
    t("table.figure_of", { name: firstPlayers[seat] ?? "", figure }),
  );
  const working = review.done < review.total;
  return (
    <>
      {working && (
        <label role="status">
          {t("exercise.reviewing", review)}
          <progress value={review.done} max={review.total} />
        </label>
      )}
      {!working && review.failed.length > 0 && (
        <>
          <p role="status">{t("review.failed", { count: review.failed.length, hands: review.failed })}</p>
          <Button does={ask}>{t("review.ask_again")}</Button>
        </>
      )}
      {!working && review.failed.length === 0 && review.outdated.length > 0 && (
        <>
          <p role="status">{t("review.outdated")}</p>
          <Button does={ask}>{t("review.ask_again")}</Button>
        </>
      )}
      {!working && review.hands.length > 0 && review.costliest.length === 0 && (
        <p>{t("review.no_mistake")}</p>
      )}
      <ol class="costliest stack">
        {review.costliest.map((decision, place) => (
          <li key={`${decision.hand} ${decision.step}`}>
            <button type="button" onClick={() => show(decision)}>
              <span class="place">{place + 1}</span>
              <span>
                <span class="quiet small">{t("replay.hand_number", decision)} · </span>
                <Verdict decision={decision} />
              </span>
            </button>
          </li>
        ))}
      </ol>
      {!working && review.costliest.length > 0 && (
        <p class="quiet small">{t("review.points_lost", { players: listed(lost, "list.comma") })}</p>
      )}
    </>
  );
}

export function Verdict({ decision: { grade, verdict, reason } }: { decision: Decision }) {
  if (!verdict) return <Suited text={t("review.sound", { grade, reason })} />;
  return (
    <>
      <b class={grade}>
        <Suited text={verdict} />
      </b>{" "}
      <Suited text={reason} />
    </>
  );
}
