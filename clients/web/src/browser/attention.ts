const RECENT_MS = 30_000;

let touchedAt = Number.NEGATIVE_INFINITY;

for (const gesture of ["pointerdown", "keydown", "wheel"]) {
  addEventListener(gesture, () => (touchedAt = Date.now()), { capture: true, passive: true });
}

/** Whether someone is at this page, as against a phone left face up beside the teapot. */
export const isAttended = () => !document.hidden && Date.now() - touchedAt < RECENT_MS;
