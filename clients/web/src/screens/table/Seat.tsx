import { BidMark } from "../../cards/suits";
import { botWords, seatNote } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { seatColour, seatingAt, sideOf } from "../../logic/seating";
import { Name } from "../../ui/Name";
import { listed, t } from "../../words";
import { Clock } from "./Clock";

export function Seat({ scene, number }: { scene: Scene; number: number }) {
  const { view, you } = scene;
  const seat = view.seats[number];
  if (!seat) return null;
  const acting = view.to_act === number && !view.paused;
  const call = view.bids.filter((each) => each.seat === number).pop();
  const contract = view.contract?.seat === number ? view.contract : undefined;
  const bid = (view.phase === "auction" ? call : contract)?.bid;
  const resting = (view.out.includes(number) && !view.piles) || bid === "PASS";
  // The line above the table has room for two counts only.
  const tricks = view.sides.length > 2 && view.tricks[sideOf(seatingAt(scene), number)];
  const about = seatNote(view, number);
  // On a narrow plate a bot's level gives way to the count.
  const count = tricks ? [t("form.tricks", { value: tricks })] : [];
  const note = listed(
    about && !(tricks && about === botWords(seat)) ? [...count, about] : count,
    "list.comma",
  );
  const isOwn = number === you?.seat;
  return (
    <div class={`seat${acting ? " acting" : ""}${resting ? " resting" : ""}`} data-seat={number}>
      <div class={`plate ${seatColour(seatingAt(scene), number)}`}>
        <span class="avatar" data-initial={[...seat.name][0]} aria-hidden="true" />
        <div class="grow">
          <b class="clipped name">
            <Name of={seat} />
          </b>
          <div class="marks">
            {bid && (
              <span class="call paper">
                <BidMark bid={bid} />
              </span>
            )}
            {note && <span class="note">{note}</span>}
            {acting && <span class="unseen">{t("table.to_move")}</span>}
            {acting && !isOwn && <Clock until={view.deadline} scene={scene} />}
          </div>
        </div>
      </div>
      {!isOwn && (
        <span class="backs" aria-hidden="true">
          {Array.from({ length: seat.cards }, (_, place) => (
            <span key={place} />
          ))}
        </span>
      )}
    </div>
  );
}
