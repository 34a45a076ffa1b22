import { Faces } from "../../components/Face";
import { points } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { seatingAt, seatsOf, sideColour, sideHeading, sidesInOrder } from "../../logic/seating";
import { t } from "../../words";

// What the bar holds, on the narrowest phone and on a desktop.
const LETTERS = { narrow: 24, wide: 40 };

type Props = { scene: Scene; wide: boolean; onPress: () => void };

/** Each side's score, under its name, or under its players' faces where a name would be cut short. */
export function Scores({ scene, wide, onPress }: Props) {
  const seating = seatingAt(scene);
  const sides = sidesInOrder(seating);
  const letters = wide ? LETTERS.wide : LETTERS.narrow;
  const namesFit = sides.every((side) => sideHeading(scene, side).length * sides.length <= letters);
  return (
    <button
      type="button"
      class={`flat scores of-${sides.length}`}
      title={t("common.score_sheet")}
      onClick={onPress}
    >
      {sides.map((side) => (
        <span key={side} class="side">
          {!namesFit && <Faces seating={seating} seats={seatsOf(seating, side)} />}
          <span class={namesFit ? `clipped name ${sideColour(seating, side)}` : "unseen"}>
            {sideHeading(scene, side)}
          </span>{" "}
          <b>{points(scene.view.scores[side] ?? 0)}</b>
        </span>
      ))}
    </button>
  );
}
