type Line = { values: number[]; class: string };
type Props = {
  label: string;
  lines: Line[];
  gridlines: number[];
  marks?: { at: number; text: string }[];
  numbered?: boolean;
};

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 160, 38, 12, 14, 20];
const MAX_NUMBERS = 12;

/** A sample of a line, in the colour and dashes of the element that it is in. */
export function LineKey() {
  return (
    <svg class="line-key" viewBox="0 0 28 4" aria-hidden="true">
      <polyline points="0,2 28,2" />
    </svg>
  );
}

/** A line chart. `gridlines` are values to draw a line across at, and `marks` are numbered points in time. */
export function Chart({ label, lines, gridlines, marks = [], numbered }: Props) {
  const all = [...gridlines, ...lines.flatMap((line) => line.values)];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const last = Math.max(1, ...lines.map((line) => line.values.length - 1));
  const x = (at: number) => LEFT + (at / last) * (WIDTH - LEFT - RIGHT);
  const y = (value: number) => TOP + ((high - value) / (high - low || 1)) * (HEIGHT - TOP - BOTTOM);
  const every = Math.ceil(last / MAX_NUMBERS);
  const numbers = Array.from(
    { length: numbered ? Math.floor(last / every) : 0 },
    (_, index) => (index + 1) * every,
  );
  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      {gridlines.map((value) => (
        <g key={value}>
          <path class="rule" d={`M${LEFT} ${y(value)}H${WIDTH - RIGHT}`} />
          <text x={LEFT - 5} y={y(value) + 4} text-anchor="end">
            {`${value}`.replace("-", "−")}
          </text>
        </g>
      ))}
      {numbers.map((at) => (
        <text key={at} x={x(at)} y={HEIGHT - 3} text-anchor="middle">
          {at}
        </text>
      ))}
      {marks.map(({ at, text }) => (
        <g key={text} class="mark">
          <path class="rule" d={`M${x(at)} ${TOP}V${HEIGHT - BOTTOM}`} />
          <circle cx={x(at)} cy={8} r="7" />
          <text x={x(at)} y={12} text-anchor="middle">
            {text}
          </text>
        </g>
      ))}
      {lines.map((line) => (
        <g key={line.class} class={line.class}>
          <polyline points={line.values.map((value, at) => `${x(at)},${y(value)}`).join(" ")} />
          {last <= 30 &&
            line.values.map((value, at) => (
              <circle key={at} cx={x(at)} cy={y(value)} r="3" fill="currentColor" />
            ))}
        </g>
      ))}
    </svg>
  );
}
