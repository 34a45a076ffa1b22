/** A picture and a colour for each player at a table: an animal for a person, and a bird for a bot. */

import { lookOf, type Seating, seatColour } from "../logic/seating";

const [DARK, CREAM, PINK] = ["#2a2522", "#fff6e3", "#eba3a0"];
const GROUNDS = ["#f0b545", "#58b7c9", "#e5806b", "#8d8ce0", "#8cc474", "#e58fbb", "#5d93dd", "#c9b79a"];

/** The shapes of a face's left half, each with its colour. The right half is its mirror image. */
type Half = [fill: string, path: string][];

const dot = (x: number, y: number, r: number) => `M${x} ${y - r}a${r} ${r} 0 1 0 .01 0z`;
const HEAD = "M20 11C11 11 7 17 7 24s6 11 13 11h.3V11z";
const [EYE, NOSE, MUZZLE] = [dot(14.5, 22, 1.6), "M20.3 25.5h-2.8l2.8 3z", dot(20, 28, 5)];
const animal = (coat: string, ear: string, ...marks: Half): Half => [
  [coat, ear],
  [coat, HEAD],
  ...marks,
  [DARK, EYE],
  [DARK, NOSE],
];

// A koala, a fox, a bear, a rabbit, a cat, a dog, a mouse and a panda.
const ANIMALS: Half[] = [
  animal("#9aa1ab", dot(8, 15, 6.5), [CREAM, dot(7, 14.5, 3)], [DARK, "M20.3 21c-5 0-5 10 0 10z"]),
  animal("#e0742c", "M8 20 7 5l11 8z", [DARK, "M9 9l1 6 3-2.5z"], [CREAM, "M7 24q9-1 13.3 4v7Q8 35 7 24z"]),
  animal("#8a5632", dot(10, 12, 4.5), ["#e8c79a", MUZZLE]),
  animal(CREAM, "M12 15C7 1 17-2 18 13z", [PINK, "M14 12c-3-9 2-9 2 0z"], [PINK, dot(11.5, 27, 2)]),
  animal("#7d8089", "M7 21 8 7l10 5z", [PINK, "M10 10v5l4-3z"], [CREAM, dot(17.5, 29, 3.2)]),
  animal("#e3b36e", "", ["#6b4226", "M13 11C3 10 1 26 6 28q5-5 7-17z"], [CREAM, MUZZLE]),
  animal("#d9cfc4", dot(9, 12, 6.5), [PINK, dot(9, 12, 3.8)], [CREAM, MUZZLE]),
  [[DARK, dot(10, 12, 4.5)], ...animal(CREAM, "", ["#77716c", dot(14, 22.5, 3.8)])],
];

const CRESTS = ["M20.3 2l-3 9h3z", "M9 17 7 6l10 6z", "M20.3 4l-2 5-5-4 2 8h5z", ""];
const PLUMAGE = ["#2f3542", "#7a4a2a", "#f4efe2", "#f2d04b", "#b8352f", "#2c7a55", "#d7dce4", "#2d55a8"];
const bird = (look: number): Half => [
  [PLUMAGE[look] ?? DARK, `${CRESTS[look % CRESTS.length]}`],
  [PLUMAGE[look] ?? DARK, "M20.3 10C10 10 7 18 7 35q6 5 13.3 5z"],
  ["#fff", dot(14.5, 21, 3.6)],
  [DARK, dot(15, 21, 1.8)],
  ["#f08c1e", "M20.3 22 17 25l3.3 7z"],
];

export function Face({ seating, seat }: { seating: Seating; seat: number }) {
  const look = lookOf(seating, seat, GROUNDS.length);
  return <Picture look={look} bot={seating.bots?.[seat]} colour={seatColour(seating, seat)} />;
}

/** The face of someone who has no seat. It differs from those of the people that it comes `after`, while any is left. */
export function Portrait({ name, bot, after = [] }: { name: string; bot?: boolean; after?: string[] }) {
  const names = [...after.slice(after.length - (after.length % GROUNDS.length)), name];
  const look = lookOf({ names, sides: [], bottom: 0 }, names.length - 1, GROUNDS.length);
  return <Picture look={look} bot={bot} colour="team-0" />;
}

function Picture({ look, bot, colour }: { look: number; bot?: boolean; colour: string }) {
  const half = (bot ? bird(look) : ANIMALS[look]) ?? [];
  return (
    <svg class={`face ${colour}`} viewBox="0 0 40 40" aria-hidden="true">
      <circle cx="20" cy="20" r="20" fill={GROUNDS[look]} />
      {half.map(([fill, path], layer) => (
        <g key={layer} fill={fill}>
          <path d={path} />
          <path d={path} transform="matrix(-1 0 0 1 40 0)" />
        </g>
      ))}
    </svg>
  );
}

export function Faces({ seating, seats }: { seating: Seating; seats: number[] }) {
  return (
    <span class="faces">
      {seats.map((seat) => (
        <Face key={seat} seating={seating} seat={seat} />
      ))}
    </span>
  );
}
