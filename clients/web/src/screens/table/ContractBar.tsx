import { BidMark, SuitMark } from "../../cards/suits";
import { SUIT_NAMES } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { nameOf, seatingAt, sideColour, sidesInOrder } from "../../logic/seating";
import { TRICKS_IN_A_HAND, tricksHeld, tricksNeeded, tricksTaken } from "../../logic/trickCount";

/** The contract, the trumps and the tricks, at a glance. */
export function ContractBar({ scene }: { scene: Scene }) {
  const { view, you } = scene;
  const { contract, trumps, needed } = view;
  const seating = seatingAt(scene);
  const who = (seat: number) => (seat === you?.seat ? "you" : nameOf(seating, seat));
  if (view.phase === "auction") {
    const best = view.bids.filter(({ bid }) => bid !== "PASS").pop();
    return (
      <p class="standing">
        <span class="clipped">
          {best ? (
            <>
              Highest bid: <BidMark bid={best.bid} /> by {who(best.seat)}
            </>
          ) : (
            "The auction: no bid yet"
          )}
        </span>
        {view.set && <span class="tag">Set deals</span>}
      </p>
    );
  }

  const strain = trumps
    ? `${SUIT_NAMES[trumps]} are trumps`
    : needed === 0
      ? "must lose every trick"
      : "no trumps";
  return (
    <div class="standing">
      <span class="contract paper">{contract ? <BidMark bid={contract.bid} /> : "No bid"}</span>
      <span class="grow terms">
        <span class="clipped">
          {contract ? `by ${who(contract.seat)}, for ${view.contract_value}` : "10 a trick"}
        </span>
        <span class="clipped quiet">
          {view.joker_suit ? (
            <>
              joker in <SuitMark suit={view.joker_suit} />
            </>
          ) : (
            strain
          )}
        </span>
      </span>
      {needed === 0 ? (
        <span class="tally">
          <span class="quiet">Tricks lost</span>
          <b>
            {tricksTaken(scene).defenders} of {TRICKS_IN_A_HAND}
          </b>
        </span>
      ) : (
        sidesInOrder(seating).map((side) => (
          <span key={side} class={`tally ${sideColour(seating, side)}`}>
            <span>{tricksHeld(scene, side)}</span>
            <b>{tricksNeeded(scene, side)}</b>
          </span>
        ))
      )}
    </div>
  );
}
