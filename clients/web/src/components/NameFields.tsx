import type { JSX, VNode } from "preact";
import { seatingOf, whoPlays } from "../logic/pads";
import { seatColour, seatsOf, sideOf } from "../logic/seating";
import { t } from "../words";
import { Face } from "./Face";
import "./cloth.css";
import "./name-fields.css";

type Props = { names: string[]; sides: number[][]; onChange: (names: string[]) => void };

const numbered = (seat: number) => t("pad.player", { number: seat + 1 });

/** Whoever was given no name goes by their number. */
export const filledIn = (names: string[]) => names.map((name, seat) => name.trim() || numbered(seat));

/** A field for each name. */
export function NameFields({ names, sides, onChange }: Props) {
  const field = (seat: number) => (
    <NameInput
      name={names[seat] ?? ""}
      onChange={(typed) => onChange(names.map((old, each) => (each === seat ? typed : old)))}
    />
  );
  return (
    <RoundTable
      {...{ names, sides, field }}
      legend={t("pad.as_you_sit", { teams: sides.length < names.length })}
    />
  );
}

type TableProps = Omit<Props, "onChange"> & { legend: string; field: (seat: number) => VNode };

/** A `field` for each seat, set round a table as the players sit, with partners in one colour. */
export function RoundTable({ names, sides, legend, field }: TableProps) {
  const players = { names: filledIn(names), sides };
  const seating = seatingOf(players);
  const hasTeams = sides.length < names.length;
  return (
    <fieldset class="name-fields">
      <legend class="quiet">{legend}</legend>
      <div class={`round-table seats-${names.length}`}>
        {names.map((_, seat) => {
          const [first = seat] = seatsOf(seating, sideOf(seating, seat));
          const partner = first === seat ? undefined : players.names[first];
          return (
            // biome-ignore lint/a11y/noLabelWithoutControl: `field` draws it
            <label key={seat} class={seatColour(seating, seat)} style={{ gridArea: `seat${seat}` }}>
              <span class="row">
                <Face {...{ seating, seat }} />
                <b class="clipped">{partner ? t("pad.partner_of", { name: partner }) : numbered(seat)}</b>
              </span>
              {field(seat)}
            </label>
          );
        })}
      </div>
      <p class="who-plays">{hasTeams ? whoPlays(players) : t("pad.no_teams", { players: names.length })}</p>
    </fieldset>
  );
}

export function NameInput({
  name,
  label,
  onChange,
}: {
  name: string;
  label?: string;
  onChange: (name: string) => void;
}) {
  return (
    <input
      value={name}
      aria-label={label}
      maxLength={40}
      placeholder={t("pad.name")}
      autocomplete="off"
      autocapitalize="words"
      enterkeyhint="next"
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
      onKeyDown={toNextField}
    />
  );
}

/** Enter would otherwise submit the form before the other names, and the rules, had been seen. */
function toNextField(event: JSX.TargetedKeyboardEvent<HTMLInputElement>): void {
  const fields = [...(event.currentTarget.form?.querySelectorAll<HTMLElement>("input, select") ?? [])];
  const next = fields[fields.indexOf(event.currentTarget) + 1];
  if (event.key !== "Enter" || event.isComposing || !next) return;
  event.preventDefault();
  next.focus();
  if (next instanceof HTMLInputElement) next.select();
}
