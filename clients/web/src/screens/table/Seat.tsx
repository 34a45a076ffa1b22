import { BidMark } from "../../cards/suits";
import { botWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { placeOf, seatColour, seatingAt } from "../../logic/seating";
import { Name } from "../../ui/Name";
import { Clock } from "./Clock";

export function Seat({ scene, number }: { scene: Scene; number: number }) {
  const { view } = scene;
  const [seat, seating] = [view.seats[number], seatingAt(scene)];
  const acting = view.to_act === number && !view.paused;
  if (!seat) return null;
  const inAuction = view.phase === "auction";
  const call = view.bids.filter((each) => each.seat === number).pop();
  const bid = inAuction ? call?.bid : view.contract?.seat === number ? view.contract.bid : undefined;
  const notes = [
    view.sitting_out === number && "sitting out",
    seat.stand_in ? "bot standing in" : !(seat.present || seat.level) && "away",
    seat.open && "open seat",
    inAuction && view.dealer === number && "dealer",
    botWords(seat),
  ];
  const resting = view.sitting_out === number || bid === "PASS";
  return (
    <div
      class={`seat ${placeOf(seating, number)}${acting ? " acting" : ""}${resting ? " resting" : ""}`}
      data-seat={number}
    >
      <div class="plate">
        <b class={`clipped ${seatColour(seating, number)}`}>
          <Name of={seat} />
        </b>
        <span class="note">{notes.find(Boolean)}</span>
        {acting && <span class="unseen">to move</span>}
      </div>
      {acting && number !== scene.you?.seat && <Clock scene={scene} />}
      {number !== scene.you?.seat && (
        <span class="backs" aria-hidden="true">
          {Array.from({ length: seat.cards }, (_, place) => (
            <span key={place} />
          ))}
        </span>
      )}
      {bid && (
        <span class="call paper">
          <BidMark bid={bid} />
        </span>
      )}
    </div>
  );
}
