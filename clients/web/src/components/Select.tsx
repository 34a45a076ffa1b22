import { choiceOf, type Value } from "../logic/settings";
import type { Option } from "../wire";
import { t } from "../words";

type SelectProps = { option: Option; value: Value; onChange: (value: Value) => void };

export function Select({ option, value, onChange }: SelectProps) {
  const chosen = choiceOf(option, value);
  const choices = option.choices.includes(chosen) ? option.choices : [...option.choices, chosen];
  return (
    <div>
      <label class="field">
        <span>{option.title}</span>
        <select
          name={option.name}
          value={JSON.stringify(value)}
          onChange={(event) => onChange(JSON.parse(event.currentTarget.value))}
        >
          {choices.map((choice) => (
            <option key={choice.label} value={JSON.stringify(choice.value)}>
              {t("lobby.capital", { text: choice.label })}
            </option>
          ))}
        </select>
      </label>
      {chosen.description && <p class="quiet small">{chosen.description}</p>}
    </div>
  );
}
