/** The animation of a card from a hand or a seat to the trick. */

import type { Card, SeatCard } from "../wire";

const FLIGHT_MS = 260;
let origin: { card: Card; rect: DOMRect } | undefined;

/** Remember where a card is in the hand, so that it can fly from there once the server has it. */
export function noteCardOrigin(card: Card): void {
  const rect = document.querySelector(`[data-card="${card}"] svg`)?.getBoundingClientRect();
  origin = rect && { card, rect };
}

export function flyIn(element: HTMLElement, { seat, card }: SeatCard): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const start =
    origin?.card === card
      ? origin.rect
      : document.querySelector(`[data-seat="${seat}"]`)?.getBoundingClientRect();
  const end = element.getBoundingClientRect();
  origin = undefined;
  if (!start?.width) return;
  const x = start.x + start.width / 2 - end.x - end.width / 2;
  const y = start.y + start.height / 2 - end.y - end.height / 2;
  const path = [{ transform: `translate(${x}px, ${y}px)`, opacity: 0.6 }, { transform: "none" }];
  element.animate(path, { duration: FLIGHT_MS, easing: "ease-out" });
}
