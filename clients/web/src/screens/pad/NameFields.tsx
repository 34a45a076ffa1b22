import type { JSX } from "preact";
import { Face } from "../../components/Face";
import { seatingOf, whoPlays } from "../../logic/pads";
import { seatColour, seatsOf, sideOf } from "../../logic/seating";
import { t } from "../../words";
import "../../components/cloth.css";
import "./names.css";

type Props = { names: string[]; sides: number[][]; onChange: (names: string[]) => void };

const numbered = (seat: number) => t("pad.player", { number: seat + 1 });

/** Whoever was given no name goes by their number. */
export const filledIn = (names: string[]) => names.map((name, seat) => name.trim() || numbered(seat));

/** A field for each name, set round a table as the players sit, with partners in one colour. */
export function NameFields({ names, sides, onChange }: Props) {
  const players = { names: filledIn(names), sides };
  const seating = seatingOf(players);
  const hasTeams = sides.length < names.length;
  return (
    <fieldset class="name-fields">
      <legend class="quiet">{t("pad.as_you_sit", { teams: hasTeams })}</legend>
      <div class={`round-table seats-${names.length}`}>
        {names.map((name, seat) => {
          const [first = seat] = seatsOf(seating, sideOf(seating, seat));
          const partner = first === seat ? undefined : players.names[first];
          return (
            <label key={seat} class={seatColour(seating, seat)} style={{ gridArea: `seat${seat}` }}>
              <span class="row">
                <Face {...{ seating, seat }} />
                <b class="clipped">{partner ? t("pad.partner_of", { name: partner }) : numbered(seat)}</b>
              </span>
              <input
                value={name}
                maxLength={40}
                placeholder={t("pad.name")}
                autocomplete="off"
                autocapitalize="words"
                enterkeyhint="next"
                onInput={({ currentTarget }) =>
                  onChange(names.map((old, each) => (each === seat ? currentTarget.value : old)))
                }
                onKeyDown={toNextField}
              />
            </label>
          );
        })}
      </div>
      <p class="who-plays">{hasTeams ? whoPlays(players) : t("pad.no_teams", { players: names.length })}</p>
    </fieldset>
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
