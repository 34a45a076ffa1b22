import { useLayoutEffect, useRef } from "preact/hooks";
import { CardFace } from "../cards/CardFace";
import { countsAs, type Trumps } from "../logic/notation";
import { directionOf, nameOf, type Seating } from "../logic/seating";
import { winningPlay } from "../logic/trickCount";
import type { Card, SeatCard } from "../wire";
import { t } from "../words";
import { flyIn } from "./cardFlight";
import "./trick.css";

type Props = {
  plays: SeatCard[];
  seating: Seating;
  view: Trumps;
  winner?: number | null;
  /** With two players, the place that the winning card came from. */
  wonFrom?: SeatCard["source"];
  leaving?: boolean;
  /** The card that has just been played. */
  arriving?: Card;
};

export function Trick({ plays, seating, view, winner, wonFrom, leaving, arriving }: Props) {
  const way = leaving && typeof winner === "number" ? towards(seating, winner) : undefined;
  const best = winningPlay(plays, winner, wonFrom);
  return (
    <ol
      class={`trick for-${seating.names.length}${way ? " leaving" : ""}`}
      style={way}
      aria-label={t("table.trick")}
    >
      {plays.map((play) => (
        <Played
          key={play.card}
          {...{ play, seating, view }}
          won={play === best}
          flies={play.card === arriving}
        />
      ))}
    </ol>
  );
}

function towards(seating: Seating, seat: number, shift = 0) {
  const { x: across, y } = directionOf(seating, seat);
  const x = across + shift;
  // A card lies over those to its left and above it, so that none covers another's corner.
  return { "--x": x, "--y": y, "--layer": Math.round(20 + 8 * x + 6 * y) };
}

type PlayedProps = Pick<Props, "seating" | "view"> & { play: SeatCard; won: boolean; flies: boolean };

function Played({ play: { seat, card, suit, source }, seating, view, won, flies }: PlayedProps) {
  const item = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (flies && item.current) flyIn(item.current, { seat, card });
  }, [flies, card, seat]);
  // Two players each play two cards: the hands' pair lies to the left of the piles'.
  const pair = source === "piles" ? 0.68 : -0.68;
  const shift = seating.names.length === 2 ? pair + (seat === seating.bottom ? 0.32 : -0.32) : 0;
  return (
    <li class={won ? "won" : undefined} style={towards(seating, seat, shift)} ref={item}>
      <CardFace card={card} countsAs={suit ?? countsAs(card, view)} />
      <span class="unseen">
        {t("table.trick_card", { name: nameOf(seating, seat), card, source: source ?? "", suit, wins: won })}
      </span>
    </li>
  );
}
