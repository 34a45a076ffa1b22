import { BidMark, Chip, Chips } from "../../cards/suits";
import { sheetNote } from "../../logic/narration";
import { points, signed } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import {
  auctionInRounds,
  headingLines,
  nameOf,
  type Seating,
  seatColour,
  seatingAt,
  sideColour,
  sidesInOrder,
} from "../../logic/seating";
import { lastWonFrom, winningPlay } from "../../logic/trickCount";
import type { WatchedTable } from "../../net/watchedTable";
import type { HandScored } from "../../wire";
import { t } from "../../words";

export function ScoreSheet({ watched, scene }: { watched: WatchedTable; scene: Scene }) {
  const seating = seatingAt(scene);
  const sides = sidesInOrder(seating);
  const { view } = scene;
  const isUnderWay = view.phase !== "scored" && view.phase !== "over";
  const isCrowded = sides.length > 2;
  return (
    <table class={isCrowded ? "sheet many" : "sheet"}>
      <thead>
        <tr>
          <th>{t("table.contract")}</th>
          {sides.map((side) => (
            <th key={side} class="figure">
              {headingLines(scene, side).map((line, place) => (
                <span key={place} class={`${isCrowded ? "clipped name " : ""}${sideColour(seating, side)}`}>
                  {line}
                </span>
              ))}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {watched.sheet.value.map((hand, number) => (
          <ScoredHand key={number} hand={hand} seating={seating} />
        ))}
        {isUnderWay && (
          <tr class="quiet">
            <td>
              {view.contract && <BidMark bid={view.contract.bid} />}{" "}
              <span class="small">
                {t("table.sheet_playing", {
                  name: view.contract && nameOf(seating, view.contract.seat),
                  bare_counts: isCrowded,
                })}
              </span>
            </td>
            {sides.map((side) => (
              <td key={side} class="figure small">
                {isCrowded ? view.tricks[side] : t("form.tricks", { value: view.tricks[side] ?? 0 })}
              </td>
            ))}
          </tr>
        )}
      </tbody>
    </table>
  );
}

function ScoredHand({ hand, seating }: { hand: HandScored; seating: Seating }) {
  const { contract, points: gained, scores } = hand;
  return (
    <tr>
      <td>
        {contract && <BidMark bid={contract.bid} />}{" "}
        <span class="quiet small">{sheetNote(hand, seating)}</span>
      </td>
      {sidesInOrder(seating).map((side) => (
        <td key={side} class="figure">
          <b>{points(scores[side] ?? 0)}</b>
          <p class="quiet small">{gained[side] ? signed(gained[side]) : "–"}</p>
        </td>
      ))}
    </tr>
  );
}

/** Every call of this hand's auction, in a column for each player. */
export function Auction({ scene }: { scene: Scene }) {
  const seating = seatingAt(scene);
  const { seats, rounds } = auctionInRounds(scene.view);
  return (
    <table class="calls" aria-label={t("table.auction")}>
      <thead>
        <tr>
          {seats.map((seat) => (
            <th key={seat} class="clipped name">
              <span class={seatColour(seating, seat)}>{nameOf(seating, seat)}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rounds.map((calls, round) => (
          <tr key={round}>
            {calls.map((bid, column) => (
              <td key={column} class={bid === "PASS" ? "quiet" : undefined}>
                {bid && <BidMark bid={bid} />}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What a player may look back at in this hand: the auction, the last trick, and their own discards. */
export function ThisHand({ scene }: { scene: Scene }) {
  const { view, you } = scene;
  const best = winningPlay(view.last_trick, view.last_winner, lastWonFrom(view));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="panel stack scrolls" aria-label={t("table.this_hand")} tabIndex={0}>
      <h2>{t("table.this_hand")}</h2>
      <Auction scene={scene} />
      <dl class="aside small">
        {view.last_winner !== null && (
          <>
            <dt class="quiet">{t("table.last_trick")}</dt>
            <dd class="chips">
              {view.last_trick.map((play) => (
                <Chip key={play.card} card={play.card} marked={play === best} />
              ))}
              <span>{t("table.trick_to", { name: nameOf(seatingAt(scene), view.last_winner) })}</span>
            </dd>
          </>
        )}
        {you?.discards?.length ? (
          <>
            <dt class="quiet">{t("table.your_discards")}</dt>
            <dd>
              <Chips cards={you.discards} />
            </dd>
          </>
        ) : null}
      </dl>
    </section>
  );
}
