import { useLayoutEffect, useRef } from "preact/hooks";
import { CardFace } from "../cards/CardFace";
import { cardWords, countsAs, SUIT_NAMES, type Trumps } from "../logic/notation";
import { nameOf, placeOf, type Seating } from "../logic/seating";
import type { Card, SeatCard } from "../wire";
import { flyIn } from "./cardFlight";

type Props = {
  plays: SeatCard[];
  seating: Seating;
  view: Trumps;
  winner?: number | null;
  leaving?: boolean;
  /** The card that has just been played. */
  arriving?: Card;
};

export function Trick({ plays, seating, view, winner, leaving, arriving }: Props) {
  const way = leaving && typeof winner === "number" ? ` leaving to-${placeOf(seating, winner)}` : "";
  return (
    <ol class={`trick${way}`} aria-label="The trick">
      {plays.map((play) => (
        <Played
          key={play.card}
          {...{ play, seating, view }}
          won={play.seat === winner}
          flies={play.card === arriving}
        />
      ))}
    </ol>
  );
}

type PlayedProps = Pick<Props, "seating" | "view"> & { play: SeatCard; won: boolean; flies: boolean };

function Played({ play: { seat, card, suit }, seating, view, won, flies }: PlayedProps) {
  const item = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (flies && item.current) flyIn(item.current, { seat, card });
  }, [flies, card, seat]);
  return (
    <li class={`${placeOf(seating, seat)}${won ? " won" : ""}`} ref={item}>
      <CardFace card={card} countsAs={suit ?? countsAs(card, view)} />
      <span class="unseen">
        {nameOf(seating, seat)}: {cardWords(card)}
        {suit && `, naming ${SUIT_NAMES[suit]}`}
        {won && ", which wins"}
      </span>
    </li>
  );
}
