/** What a player who returns to a slow game has missed, in as few lines as tell it. */

import type { HandScored, History, PastTrick, SeatCard } from "../wire";
import type { Update } from "./messages";
import { sentencesOf } from "./narration";

export type RecapLine = { trick: PastTrick } | { hand: HandScored } | { text: string; isNews: boolean };

/** A hand that was missed whole is told by its score. The bids and the trick in play are on the table. */
export function recapOf(update: Update, { missed = [], tricks }: History): RecapLine[] {
  let lines: RecapLine[] = [];
  let plays: SeatCard[] = [];
  let dealtAt: number | undefined;
  for (const event of missed) {
    if (event.type === "card") plays.push(event);
    if (event.type === "dealt") [dealtAt, plays] = [lines.length, []];
    else if (event.type === "trick_won")
      lines.push({ trick: { plays: plays.splice(0), winner: event.seat } });
    else if (event.type === "hand_scored") lines = [...lines.slice(0, dealtAt), { hand: event }];
    else {
      const told = sentencesOf({ ...update, events: [event] });
      lines.push(...told.filter(({ isNews }) => isNews || event.type === "auction_won"));
    }
  }
  // The first trick may have begun before they left.
  const won = lines.filter((line) => "trick" in line);
  const [first, whole] = [won[0], tricks[tricks.length - won.length]];
  if (first && whole && dealtAt === undefined) first.trick = whole;
  return lines;
}

/** Most turns follow one trick, which is told without anything to close. */
export const isWorthOpening = (lines: RecapLine[]) =>
  lines.length > 1 || lines.some((line) => "hand" in line);
