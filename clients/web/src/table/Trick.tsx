import { useLayoutEffect, useRef } from "preact/hooks";
import { CardFace } from "../cards/CardFace";
import type { Card, SeatCard, View } from "../wire";
import { type Names, nameOf } from "../words/narration";
import { cardWords, SUIT_NAMES } from "../words/notation";
import { countsAs } from "./Hand";
import { placeOf } from "./places";

const FLIGHT_MS = 260;
let origin: { card: Card; rect: DOMRect } | undefined;

/** Remember where a card is in the hand, so that it can fly from there once the server has it. */
export function noteOrigin(card: Card): void {
  const rect = document.querySelector(`[data-card="${card}"] svg`)?.getBoundingClientRect();
  origin = rect && { card, rect };
}

type Props = {
  plays: SeatCard[];
  from: number;
  names: Names;
  view: Pick<View, "left_bower_suit" | "trumps" | "joker_suit">;
  winner?: number | null;
  leaving?: boolean;
  /** The card that has just been played. */
  arriving?: Card;
};

export function Trick({ plays, from, names, view, winner, leaving, arriving }: Props) {
  const way = leaving && typeof winner === "number" ? ` leaving to-${placeOf(winner, from)}` : "";
  return (
    <ol class={`trick${way}`} aria-label="The trick">
      {plays.map((play) => (
        <Played
          key={play.card}
          {...{ play, from, names, view }}
          won={play.seat === winner}
          flies={play.card === arriving}
        />
      ))}
    </ol>
  );
}

type PlayedProps = Pick<Props, "from" | "names" | "view"> & { play: SeatCard; won: boolean; flies: boolean };

function Played({ play: { seat, card, suit }, from, names, view, won, flies }: PlayedProps) {
  const item = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (!flies || !item.current || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const start =
      origin?.card === card
        ? origin.rect
        : document.querySelector(`[data-seat="${seat}"]`)?.getBoundingClientRect();
    const end = item.current.getBoundingClientRect();
    origin = undefined;
    if (!start) return;
    const x = start.x + start.width / 2 - end.x - end.width / 2;
    const y = start.y + start.height / 2 - end.y - end.height / 2;
    const path = [{ transform: `translate(${x}px, ${y}px)`, opacity: 0.6 }, { transform: "none" }];
    item.current.animate(path, { duration: FLIGHT_MS, easing: "ease-out" });
  }, [flies, card, seat]);
  return (
    <li class={`${placeOf(seat, from)}${won ? " won" : ""}`} ref={item}>
      <CardFace card={card} countsAs={suit ?? countsAs(card, view)} />
      <span class="unseen">
        {nameOf(names, seat)}: {cardWords(card)}
        {suit && `, naming ${SUIT_NAMES[suit]}`}
        {won && ", which wins"}
      </span>
    </li>
  );
}
