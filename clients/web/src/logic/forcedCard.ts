/** Which card may be played for a player who has asked for that. */

import type { Card } from "../wire";
import type { Update } from "./messages";

/** The only card that can be played, if nothing is left to decide. */
export function forcedCard({ view, you }: Update): Card | undefined {
  const legal = view.offer || view.paused ? undefined : you?.legal;
  return legal?.cards?.length === 1 && !legal.suits?.length ? legal.cards[0] : undefined;
}

/** To play the card again would undo the take-back, and bar the way to the move before. */
export const isTakeBack = ({ events }: Update) =>
  events.some((event) => event.type === "offer_closed" && event.kind === "take_back" && event.accepted);
