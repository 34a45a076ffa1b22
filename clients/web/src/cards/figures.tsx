/** The pictures on the court cards and the jokers. Each stands on the card's bottom edge. */

import type { JSX } from "preact";

const GOLD = "#dfa92f";
const SKIN = "#f6d9b8";
const DARK = "#2a2522";

const face = (
  <>
    <ellipse cx="62" cy="84" rx="14" ry="16" fill={SKIN} />
    <path d="M56.5 82v1.5M67.5 82v1.5" stroke={DARK} stroke-width="2.6" stroke-linecap="round" />
  </>
);
const robe = <path d="M30 133c0-22 12-31 32-31s32 9 32 31z" fill="currentColor" />;
const smile = (
  <path d="M58 92q4 3 8 0" fill="none" stroke="#a8483a" stroke-width="1.8" stroke-linecap="round" />
);

export const FIGURES: Record<string, JSX.Element> = {
  K: (
    <>
      {robe}
      <path d="M44 105l11 28h14l11-28q-18-7-36 0z" fill={GOLD} />
      <path d="M45 72h34l3 26H42z" fill="#b9b2a6" />
      {face}
      <path d="M48 86q2 26 14 30 12-4 14-30-6 6-14 3-8 3-14-3z" fill="#b9b2a6" />
      <path d="M59 95h6" stroke="#a8483a" stroke-width="1.8" stroke-linecap="round" />
      <path d="M45 75l-3-25 11 11 9-16 9 16 11-11-3 25z" fill={GOLD} />
      <circle cx="62" cy="67" r="3.4" fill="currentColor" />
    </>
  ),
  Q: (
    <>
      <path d="M62 63c-22 0-20 26-24 46h48c-4-20-2-46-24-46z" fill="#7a4527" />
      {robe}
      <path d="M50 103q12 20 24 0l-7-7H57z" fill={SKIN} />
      <path d="M47 104q15 27 30 0" fill="none" stroke={GOLD} stroke-width="4" />
      {face}
      {smile}
      <path d="M47 82q10-3 15-11 5 8 15 11 2-18-15-18T47 82z" fill="#7a4527" />
      <path d="M49 69l-3-13 9 6 7-11 7 11 9-6-3 13q-13-5-26 0z" fill={GOLD} />
      <circle cx="62" cy="49" r="3" fill="currentColor" />
    </>
  ),
  J: (
    <>
      {robe}
      <path d="M42 107l34 26h12l-38-30z" fill={GOLD} />
      <path d="M45 74h34l2 22H43z" fill="#c98a3c" />
      {face}
      {smile}
      <path d="M70 66q4-21 23-22-2 18-19 25z" fill={GOLD} />
      <path d="M42 76q-1-17 21-17 19 0 19 15-20-4-40 2z" fill="currentColor" />
    </>
  ),
  // A fairy wren, the smaller bird.
  JL: (
    <>
      <path d="M36 104l56-4" stroke="#7a4527" stroke-width="3" stroke-linecap="round" />
      <path d="M72 80l9-42 9 3-10 43z" fill="currentColor" />
      <path d="M60 92v10M68 92v10" stroke={DARK} stroke-width="1.8" />
      <ellipse cx="65" cy="83" rx="17" ry="13" fill="#ecdcbc" />
      <path d="M60 74q18-3 23 11-18 4-23-11z" fill="#5b3a24" />
      <circle cx="53" cy="71" r="11" fill="#4aa3d0" />
      <path d="M43 68l-9 4 9 3z" fill={DARK} />
      <circle cx="50" cy="69" r="2.2" fill={DARK} stroke="#fff" />
    </>
  ),
  // A kookaburra on a branch.
  JK: (
    <>
      <path d="M26 119l68-7" stroke="#7a4527" stroke-width="4" stroke-linecap="round" />
      <path d="M72 104l16 28-10 2-14-26z" fill="#b5602c" />
      <path d="M46 74c-7 22 2 40 20 40 16 0 18-24 10-42z" fill="#ecdcbc" />
      <path d="M66 78c-10 10-6 28 15 35 6-14 2-30-6-38z" fill="#5b3a24" />
      <path
        d="M68 86q5 2 9-1M68 93q6 2 11-1"
        fill="none"
        stroke="#4aa3d0"
        stroke-width="3"
        stroke-linecap="round"
      />
      <circle cx="60" cy="63" r="17" fill="#ecdcbc" />
      <path d="M49 50q14-10 25 3-13-4-25-3zM52 59q14-3 25 8-14 0-25-3z" fill="#5b3a24" />
      <path d="M47 57L24 65l23 1z" fill={DARK} />
      <path d="M47 66l-21 1 22 6z" fill={GOLD} />
      <circle cx="56" cy="61" r="2.6" fill={DARK} stroke="#fff" />
    </>
  ),
};
