/** One moment of a replay, with every card face up. */

import { BidMark, Chip, Chips } from "../../cards/suits";
import { Trick } from "../../components/Trick";
import { countsAs, suitOf } from "../../logic/notation";
import { figuresInWords } from "../../logic/pastGames";
import { nameOf, type Seating, seatColour } from "../../logic/seating";
import type { Card, PileView, RecordedHand, Step } from "../../wire";
import { rich, t } from "../../words";

type Props = { now: Step; dealt: RecordedHand; seating: Seating; bidder: string; hasDiscarded: boolean };

export function Board({ now, dealt, seating, bidder, hasDiscarded }: Props) {
  const view = { trumps: now.trumps, left_bower_suit: now.left_bower_suit ?? undefined };
  const count = now.held.length;
  const isTrump = (card: Card) => (countsAs(card, view) ?? suitOf(card) ?? now.trumps) === now.trumps;
  const chip = (card: Card) => <Chip key={card} card={card} marked={Boolean(now.trumps) && isTrump(card)} />;
  return (
    <div class={`board for-${count}`}>
      {now.held.map((cards, seat) => (
        <div key={seat} class="holder" style={{ gridArea: `s${(seat - seating.bottom + count) % count}` }}>
          <b class={`clipped ${seatColour(seating, seat)}`}>
            {now.to_act === seat && "▸ "}
            {nameOf(seating, seat)}
          </b>
          {now.out.includes(seat) && <span class="quiet small">{t("replay.sits_out")}</span>}
          {now.partner === seat && <span class="quiet small">{t("table.partner")}</span>}
          <span class="chips">{cards.map(chip)}</span>
          {now.piles && (
            <OpenPiles piles={now.piles[seat] ?? []} dealt={dealt.piles?.[seat] ?? []} chip={chip} />
          )}
        </div>
      ))}
      <Trick plays={now.trick} winner={now.winner} {...{ seating, view }} />
      <p class="facts small">
        {now.contract && (
          <span>
            {rich("replay.contract", {
              bid: <BidMark bid={now.contract.bid} />,
              bidder,
              called: now.called && <Chip card={now.called} />,
              tricks: figuresInWords(now.tricks, seating),
            })}
          </span>
        )}
        {now.aside.length > 0 && (
          <span>
            {t("replay.aside", { discards: hasDiscarded })} <Chips cards={now.aside} />
          </span>
        )}
      </p>
    </div>
  );
}

type PilesProps = { piles: PileView[]; dealt: [Card, Card][]; chip: (card: Card) => preact.ComponentChild };

function OpenPiles({ piles, dealt, chip }: PilesProps) {
  return (
    <ul class="open-piles" aria-label={t("replay.piles")}>
      {piles.map(({ card, covered }, place) => {
        const under = covered && dealt[place]?.[0];
        return (
          <li key={place}>
            <span>{card && chip(card)}</span>
            {under && (
              <span class="covered">
                <span class="unseen">{t("replay.face_down")} </span>
                {chip(under)}
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}
