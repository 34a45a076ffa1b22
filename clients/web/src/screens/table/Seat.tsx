import { BidMark } from "../../cards/suits";
import { Face } from "../../components/Face";
import { longestWord } from "../../logic/names";
import { botWords, seatNote } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { reopenedAt, seatColour, seatingAt } from "../../logic/seating";
import { Name } from "../../ui/Name";
import { t } from "../../words";
import { Clock } from "./Clock";

export function Seat({ scene, number }: { scene: Scene; number: number }) {
  const { view, you } = scene;
  const seat = view.seats[number];
  if (!seat) return null;
  const seating = seatingAt(scene);
  const acting = view.to_act === number && !view.paused && !scene.trick;
  const call = view.bids.filter((each, index) => each.seat === number && index >= reopenedAt(view)).pop();
  const contract = view.contract?.seat === number ? view.contract : undefined;
  const bid = (view.phase === "auction" ? call : contract)?.bid;
  const resting = view.out.includes(number) || bid === "PASS";
  const tricks = scene.takenBy.filter((winner) => winner === number).length;
  const note = seatNote(view, number);
  const isOwn = number === you?.seat;
  return (
    <div class={`seat${acting ? " acting" : ""}${resting ? " resting" : ""}`} data-seat={number}>
      <div class="portrait">
        {!isOwn && (
          <span class="backs" style={{ "--count": seat.cards }}>
            <Backs count={seat.cards} />
          </span>
        )}
        <Face seating={seating} seat={number} />
        {tricks > 0 && (
          <span class="won-tricks" role="img" aria-label={t("form.tricks", { value: tricks })}>
            <Backs count={tricks} />
            <b>{tricks}</b>
          </span>
        )}
      </div>
      <div class="plate">
        <b class={seatColour(seating, number)} style={{ "--letters": longestWord(seat.name) }}>
          <Name of={seat} />
        </b>
        <div class="marks">
          {bid && (
            <span class="call paper">
              <BidMark bid={bid} />
            </span>
          )}
          {note && <span class={note === botWords(seat) ? "note level" : "note"}>{note}</span>}
          {acting && <span class="unseen">{t("table.to_move")}</span>}
          {acting && !isOwn && <Clock until={view.deadline} scene={scene} />}
        </div>
      </div>
    </div>
  );
}

/** Cards that lie face down. */
export function Backs({ count }: { count: number }) {
  return (
    <>
      {Array.from({ length: count }, (_, place) => (
        <span key={place} class="back" style={{ "--place": place }} />
      ))}
    </>
  );
}
