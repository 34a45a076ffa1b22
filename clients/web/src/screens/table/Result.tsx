import { Confetti, Cup } from "../../components/Celebration";
import { Faces } from "../../components/Face";
import type { Scene } from "../../logic/pacing";
import { seatingAt, seatsOf } from "../../logic/seating";
import { t } from "../../words";

/** Who won the game. A winner is told so, under a cup and a fall of confetti. */
export function Result({ scene }: { scene: Scene }) {
  const { view, you } = scene;
  const seating = seatingAt(scene);
  const winners = view.winners.flatMap((side) => seatsOf(seating, side));
  const hasWon = winners.some((seat) => seat === you?.seat);
  return (
    <header class={hasWon ? "outcome victory" : "outcome"}>
      {hasWon && <Confetti />}
      <div class="row">
        {hasWon && <Cup />}
        <Faces seating={seating} seats={winners} />
      </div>
      {hasWon && <p class="cheer">{t("table.you_win")}</p>}
      <h2 class="result">{view.result}</h2>
    </header>
  );
}
