const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * Move the focus by arrow key among buttons in rows of `perRow`, which is 0 for a single row.
 * A held Enter is ignored, lest it make a move.
 */
export function moveFocus(event: KeyboardEvent, perRow: number): void {
  const step = STEPS[event.key];
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (!step) return;
  event.preventDefault();
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const stride = step[0] + step[1] * perRow;
  if (!stride) return;
  for (let at = buttons.indexOf(event.target as HTMLButtonElement) + stride; at >= 0; at += stride) {
    const button = buttons[Math.min(at, buttons.length - 1)];
    button?.focus();
    if (!button?.disabled || at >= buttons.length) return;
  }
}

// The focus moves to a card at every turn, but only someone who uses the keyboard should see it there.
addEventListener("keydown", () => document.documentElement.classList.add("keyboard"), true);
addEventListener("pointerdown", () => document.documentElement.classList.remove("keyboard"), true);
