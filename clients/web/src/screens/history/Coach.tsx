import { useRef, useState } from "preact/hooks";
import { messageOf } from "../../browser/notices";
import { Suited } from "../../cards/suits";
import { isRefusal, request } from "../../net/http";
import { identity } from "../../net/identity";
import { Button } from "../../ui/controls";
import { useLoaded } from "../../ui/hooks";
import type { Decision, Review } from "../../wire";
import { listed, t } from "../../words";
import { isSameStep, useGrowing, useProgress } from "./progress";
import { Stories } from "./Story";

type Reviewing = {
  review?: Review;
  /** Why the coach does not review this game. */
  refusal?: string;
  ask: () => Promise<void>;
};

/** A game's review, kept up to date while the coach works, the function that asks for it, and how often it has. */
export function useReview(id: string): Reviewing & { asks: number } {
  const [review, setReview] = useState<Review>();
  const [refusal, setRefusal] = useState<string>();
  const [asks, setAsks] = useState(0);
  const path = `/api/games/${id}/review`;
  const refused = (error: unknown) => {
    if (!isRefusal(error, "forbidden")) throw error;
    setRefusal(messageOf(error));
  };
  const load = (method: string) =>
    request<Review>(`${method} ${path}`, undefined, identity.value?.token).then(setReview, refused);
  useLoaded(path, () => load("GET"), identity.value?.token);
  useProgress(id, review !== undefined && review.done < review.total && !refusal, () => load("GET"));
  return { review, refusal, asks, ask: () => load("POST").then(() => setAsks(asks + 1)) };
}

/**
 * The costliest decisions once the asker's own are known, or anyone's if the asker did not play. The whole
 * game's are added when the coach is done.
 */
function useCostliest(review?: Review): Decision[] {
  const hasBegun = useRef(false);
  const isDue =
    review &&
    (review.done === review.total ||
      (!hasBegun.current && (review.done > review.failed.length || review.hands.length === review.total)));
  const shown = useGrowing(isDue ? review.costliest : []);
  hasBegun.current = shown.length > 0;
  return shown;
}

type Props = Reviewing & {
  firstPlayers: string[];
  game: string;
  show: (move: { hand: number; step: number }) => void;
};

export function Coach({ review, refusal, ask, firstPlayers, game, show }: Props) {
  const costliest = useCostliest(review);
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
  const placeOf = (decision: Decision) =>
    working ? 0 : review.costliest.findIndex((each) => isSameStep(each, decision)) + 1;
  // The list comes first, so that what comes and goes does not move it.
  return (
    <>
      <ol class="costliest stack">
        {costliest.map((decision) => (
          <li key={`${decision.hand} ${decision.step}`}>
            <button type="button" onClick={() => show(decision)}>
              <span class="place">{placeOf(decision) || "·"}</span>
              <span>
                <span class="quiet small">{t("replay.hand_number", decision)} · </span>
                <Verdict decision={decision} />
              </span>
            </button>
          </li>
        ))}
      </ol>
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
        <p>{t("review.no_clear_mistake")}</p>
      )}
      {!working && review.costliest.length > 0 && (
        <p class="quiet small">{t("review.points_lost", { players: listed(lost, "list.comma") })}</p>
      )}
      {!working && <Stories stories={review.hands.flatMap((hand) => hand.told ?? [])} {...{ game, show }} />}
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
