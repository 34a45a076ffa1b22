import { CardFace } from "../../cards/CardFace";
import { Face } from "../../components/Face";
import { countsAs } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { nameOf, seatingAt } from "../../logic/seating";
import { lastWonFrom, winningPlay } from "../../logic/trickCount";
import { listed, t } from "../../words";

/** The last trick's cards in the order of play, each over the name of whoever played it. */
export function LastTrick({ scene }: { scene: Scene }) {
  const { view } = scene;
  const seating = seatingAt(scene);
  const best = winningPlay(view.last_trick, view.last_winner, lastWonFrom(view));
  if (view.last_winner === null) return <p>{t("table.no_trick_yet")}</p>;
  return (
    <>
      <p>{t("table.last_trick_won", { name: nameOf(seating, view.last_winner) })}</p>
      <ol class="in-order" aria-label={t("table.trick")}>
        {view.last_trick.map((play, place) => {
          const { seat, card, suit, source = "" } = play;
          const [name, wins] = [nameOf(seating, seat), play === best];
          const parts = [...(place ? [] : [t("table.led")]), ...(wins ? [t("table.won_trick")] : [])];
          return (
            <li key={card} class={wins ? "won" : undefined}>
              <CardFace card={card} countsAs={suit ?? countsAs(card, view)} />
              <Face seating={seating} seat={seat} />
              <bdi aria-hidden="true">{name}</bdi>
              <span class="unseen">{t("table.trick_card", { name, card, source, suit, wins: false })}</span>
              <b>{listed(parts, "list.comma")}</b>
            </li>
          );
        })}
      </ol>
    </>
  );
}
