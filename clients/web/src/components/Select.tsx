import { choiceOf, type Value } from "../logic/settings";
import type { Option } from "../wire";
import { t } from "../words";

type SelectProps = { option: Option; value: Value; note?: string; onChange: (value: Value) => void };

export function Select({ option, value, note, onChange }: SelectProps) {
  const chosen = choiceOf(option, value);
  const choices = option.choices.includes(chosen) ? option.choices : [...option.choices, chosen];
  const about = note ?? chosen.description;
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
            <option key={JSON.stringify(choice.value)} value={JSON.stringify(choice.value)}>
              {t("lobby.capital", { text: choice.label })}
            </option>
          ))}
        </select>
      </label>
      {about && <p class="quiet small">{about}</p>}
    </div>
  );
}
