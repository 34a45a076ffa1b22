import { useLayoutEffect, useRef } from "preact/hooks";
import { CardFace } from "../cards/CardFace";
import { cardWords, countsAs, SUIT_NAMES, type Trumps } from "../logic/notation";
import { directionOf, nameOf, type Seating } from "../logic/seating";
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
  const way = leaving && typeof winner === "number" ? towards(seating, winner) : undefined;
  return (
    <ol class={way ? "trick leaving" : "trick"} style={way} aria-label="The trick">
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

function towards(seating: Seating, seat: number) {
  const { x, y } = directionOf(seating, seat);
  // A card lies over those to its left and above it, so that none covers another's corner.
  return { "--x": x, "--y": y, "--layer": Math.round(6 + 4 * x + y) };
}

type PlayedProps = Pick<Props, "seating" | "view"> & { play: SeatCard; won: boolean; flies: boolean };

function Played({ play: { seat, card, suit }, seating, view, won, flies }: PlayedProps) {
  const item = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (flies && item.current) flyIn(item.current, { seat, card });
  }, [flies, card, seat]);
  return (
    <li class={won ? "won" : undefined} style={towards(seating, seat)} ref={item}>
      <CardFace card={card} countsAs={suit ?? countsAs(card, view)} />
      <span class="unseen">
        {nameOf(seating, seat)}: {cardWords(card)}
        {suit && `, naming ${SUIT_NAMES[suit]}`}
        {won && ", which wins"}
      </span>
    </li>
  );
}
