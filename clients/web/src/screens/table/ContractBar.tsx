import { BidMark } from "../../cards/suits";
import type { Scene } from "../../logic/pacing";
import { nameOf, seatingAt, sideColour, sidesInOrder } from "../../logic/seating";
import {
  contractTerms,
  TRICKS_IN_A_HAND,
  tricksHeld,
  tricksNeeded,
  tricksTaken,
} from "../../logic/trickCount";

/** The contract, the trumps and the tricks, at a glance. */
export function ContractBar({ scene }: { scene: Scene }) {
  const { view, you } = scene;
  const inAuction = view.phase === "auction";
  const best = inAuction ? view.bids.filter(({ bid }) => bid !== "PASS").pop() : view.contract;
  return (
    <div class="standing">
      <p class="terms">
        {inAuction && <span>{best ? "Highest bid" : "The auction is open"}</span>}
        {(best || !inAuction) && (
          <span class="contract paper">{best ? <BidMark bid={best.bid} /> : "No bid"}</span>
        )}
        {best && (
          <span class="clipped name">
            by {best.seat === you?.seat ? "you" : nameOf(seatingAt(scene), best.seat)}
          </span>
        )}
        {!inAuction && <span class="quiet">{contractTerms(view)}</span>}
        {inAuction && !best && view.set && <span class="tag">Set deals</span>}
        {inAuction && !best && view.settings.rated && <span class="tag">Rated</span>}
      </p>
      {!inAuction && <Tricks scene={scene} />}
    </div>
  );
}

function Tricks({ scene }: { scene: Scene }) {
  const seating = seatingAt(scene);
  if (scene.view.needed === 0) {
    return (
      <p class="tallies">
        <span>
          Must lose every trick:{" "}
          <b>
            {tricksTaken(scene).defenders} of {TRICKS_IN_A_HAND}
          </b>
        </span>
      </p>
    );
  }
  return (
    <p class="tallies">
      {sidesInOrder(seating).map((side) => (
        <span key={side} class={sideColour(seating, side)}>
          {tricksHeld(scene, side)}
          {scene.view.contract && <b> · {tricksNeeded(scene, side)}</b>}
        </span>
      ))}
    </p>
  );
}
