/** What a game's winners are shown. */

import "./celebration.css";

const CONFETTI = 36;

export function Confetti() {
  return (
    <div class="confetti">
      {Array.from({ length: CONFETTI }, (_, piece) => (
        <i
          key={piece}
          class={`team-${piece % 5}`}
          style={{ "--x": (piece * 37) % 100, "--wait": (piece * 7) % 12 }}
        />
      ))}
    </div>
  );
}

export function Cup() {
  return (
    <svg class="cup" viewBox="0 0 60 60" aria-hidden="true">
      <path
        d="M16 10H6c0 12 4 17 13 19M44 10h10c0 12-4 17-13 19"
        fill="none"
        stroke="#d99f1e"
        stroke-width="4"
      />
      <path d="M15 4h30c0 20-3 29-12 33v8l7 5H20l7-5v-8C18 33 15 24 15 4z" fill="#f2c75c" />
      <path d="M38 4h7c0 20-3 29-12 33v8l7 5H30V37c6-6 8-16 8-33z" fill="#d99f1e" />
      <path d="M29 11l2 5h6l-5 4 2 6-5-4-5 4 2-6-5-4h6z" fill="#fff6e3" />
      <rect x="16" y="50" width="28" height="8" rx="2" fill="#7a4527" />
    </svg>
  );
}
