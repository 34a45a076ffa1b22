import { BidMark, Chip } from "../../cards/suits";
import { callsPartner } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { nameOf, seatingAt, sideColour } from "../../logic/seating";
import { contractTerms, TRICKS_IN_A_HAND, tallies, tricksTaken } from "../../logic/trickCount";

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
        {inAuction && !best && view.set && (
          <span class="tag">{view.practice ? "Practice" : "Set deals"}</span>
        )}
        {inAuction && !best && view.settings.rated && <span class="tag">Rated</span>}
      </p>
      {!inAuction && <Tricks scene={scene} />}
      {view.phase === "play" && callsPartner(view) && <Call scene={scene} />}
    </div>
  );
}

function Call({ scene }: { scene: Scene }) {
  const { view, you } = scene;
  if (!view.called) return <p class="tallies quiet">Going alone</p>;
  return (
    <p class="tallies called">
      <span>
        Called <Chip card={view.called} />
      </span>
      {view.partner !== null ? (
        <span>
          {view.partner === you?.seat ? "You are" : `${nameOf(seatingAt(scene), view.partner)} is`} the
          partner
        </span>
      ) : you?.partner ? (
        <b class="team-0">You are the secret partner</b>
      ) : (
        <span class="quiet">The partner is still hidden</span>
      )}
    </p>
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
      {tallies(scene).map(({ side, held, needed }) => (
        <span key={side} class={side === undefined ? "quiet" : sideColour(seating, side)}>
          {held}
          {needed && <b> · {needed}</b>}
        </span>
      ))}
    </p>
  );
}
