import { BidMark } from "../cards/suits";
import { useSecondsUntil } from "../ui/hooks";
import { Name } from "../ui/Icon";
import type { SeatView } from "../wire";
import type { Scene } from "./feed";
import { placeOf, teamClass, viewpoint } from "./places";

const HURRY_SECONDS = 10;

export function botWords(seat: SeatView): string | false {
  return seat.bot && (seat.level ? `${seat.level} bot` : "bot");
}

export function Clock({ scene: { view, clockOffset } }: { scene: Scene }) {
  const seconds = useSecondsUntil(view.deadline ? view.deadline + clockOffset : undefined);
  if (seconds === undefined) return null;
  return (
    <span
      class={`clock${seconds <= HURRY_SECONDS ? " hurry" : ""}`}
      role="timer"
      aria-label={`${seconds} seconds left`}
    >
      {seconds}
    </span>
  );
}

export function Seat({ scene, number }: { scene: Scene; number: number }) {
  const { view } = scene;
  const [seat, from] = [view.seats[number], viewpoint(scene)];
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
      class={`seat ${placeOf(number, from)}${acting ? " acting" : ""}${resting ? " resting" : ""}`}
      data-seat={number}
    >
      <div class="plate">
        <b class={`clipped ${teamClass(number, from)}`}>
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
