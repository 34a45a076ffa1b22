import { useId } from "preact/hooks";
import { numberOption, playersIn } from "../logic/settings";
import type { Catalogue, Rules } from "../wire";
import { t } from "../words";

type Props = {
  catalogue: Catalogue;
  rules: Partial<Rules>;
  title?: string;
  onChange: (players: number) => void;
};

/** The choice of the number of players, as one row of numbers. */
export function HowMany({ catalogue, rules, title, onChange }: Props) {
  const id = useId();
  const option = numberOption(catalogue);
  const numbers = option.choices.map(({ value }) => Number(value)).sort((one, other) => one - other);
  return (
    <div class="how-many" role="radiogroup" aria-labelledby={id}>
      <b id={id}>{title ?? option.title}</b>
      {numbers.map((players) => (
        <label key={players} class="pick">
          <input
            type="radio"
            name={id}
            aria-label={t("lobby.players", { count: players })}
            checked={players === playersIn(rules)}
            onChange={() => onChange(players)}
          />
          <span aria-hidden="true">{players}</span>
        </label>
      ))}
    </div>
  );
}
