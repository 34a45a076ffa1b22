import { BidMark, Chip, Chips } from "../../cards/suits";
import { Face, Faces } from "../../components/Face";
import { sheetNote, winsInWords } from "../../logic/narration";
import { points, signed } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import {
  auctionInRounds,
  headingLines,
  nameOf,
  passedTo,
  type Seating,
  seatColour,
  seatingAt,
  seatsOf,
  sideColour,
  sidesInOrder,
} from "../../logic/seating";
import { lastWonFrom, winningPlay } from "../../logic/trickCount";
import type { WatchedTable } from "../../net/watchedTable";
import type { Card, HandScored } from "../../wire";
import { t } from "../../words";

export function ScoreSheet({ watched, scene }: { watched: WatchedTable; scene: Scene }) {
  const seating = seatingAt(scene);
  const sides = sidesInOrder(seating);
  const { view } = scene;
  const isUnderWay = view.phase !== "scored" && view.phase !== "over";
  const wins = winsInWords(view);
  return (
    <>
      <table class={`sheet of-${sides.length}`}>
        <thead>
          <tr>
            {sides.map((side) => (
              <th key={side}>
                <Faces seating={seating} seats={seatsOf(seating, side)} />
                {headingLines(scene, side).map((line, place) => (
                  <p key={place} class={sideColour(seating, side)}>
                    {line}
                  </p>
                ))}
              </th>
            ))}
          </tr>
        </thead>
        {watched.sheet.value.map((hand, number) => (
          <ScoredHand key={number} hand={hand} seating={seating} />
        ))}
        {isUnderWay && (
          <tbody class="quiet">
            <tr>
              <td class="about" colSpan={sides.length}>
                {view.contract && <BidMark bid={view.contract.bid} />}{" "}
                {t("table.sheet_playing", {
                  name: view.contract && nameOf(seating, view.contract.seat),
                })}
              </td>
            </tr>
            <tr>
              {sides.map((side) => (
                <td key={side}>{view.tricks[side]}</td>
              ))}
            </tr>
          </tbody>
        )}
      </table>
      {wins && <p>{wins}</p>}
    </>
  );
}

function ScoredHand({ hand, seating }: { hand: HandScored; seating: Seating }) {
  const { contract, points: gained, scores } = hand;
  return (
    <tbody>
      <tr>
        <td class="about" colSpan={scores.length}>
          {contract && <BidMark bid={contract.bid} />} {sheetNote(hand, seating)}
          <SetAside hand={hand} />
        </td>
      </tr>
      <tr>
        {sidesInOrder(seating).map((side) => (
          <td key={side}>
            <span class="quiet small">{gained[side] ? signed(gained[side]) : "–"}</span>{" "}
            <b class="total">{points(scores[side] ?? 0)}</b>
          </td>
        ))}
      </tr>
    </tbody>
  );
}

/** The cards that a finished hand makes known: a weak hand, the one that was called, the kitty and the discards. */
export function SetAside({ hand: { contract, shown, called, kitty, discards } }: { hand: HandScored }) {
  const groups: [string, Card[]][] = [
    [t("table.weak_hand"), shown?.cards ?? []],
    [t("table.called"), called ? [called] : []],
    [t("table.kitty"), kitty],
    [t(contract?.bid === "DMIS" ? "table.partners_discards" : "table.discards"), discards],
  ];
  return (
    <dl class="set-aside">
      {groups
        .filter(([, cards]) => cards.length)
        .map(([label, cards]) => (
          <div key={label}>
            <dt class="quiet">{label}</dt>
            <dd>
              <Chips cards={cards} />
            </dd>
          </div>
        ))}
    </dl>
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
            <th key={seat}>
              <Face seating={seating} seat={seat} />
              <p class={seatColour(seating, seat)}>{nameOf(seating, seat)}</p>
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
              <span>
                {t("learn.led_and_won", {
                  leader: nameOf(seatingAt(scene), view.last_trick[0]?.seat ?? view.last_winner),
                  winner: nameOf(seatingAt(scene), view.last_winner),
                })}
              </span>
            </dd>
          </>
        )}
        {you?.discards?.length ? (
          <>
            <dt class="quiet">{t("table.your_discards", { passed: Boolean(passedTo(view, you.seat)) })}</dt>
            <dd>
              <Chips cards={you.discards} />
            </dd>
          </>
        ) : null}
      </dl>
    </section>
  );
}
