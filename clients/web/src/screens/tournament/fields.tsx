/** The settings that a director chooses at first and can change later, for both forms. */

import { Field } from "../../ui/controls";
import type { TournamentSettings } from "../../wire";
import { t } from "../../words";

export const MOST_ROUNDS = 30;

export const fieldLabel = (field: string) => t("director.field", { field });

export type Typed = (name: string) => string;
export type Changeable = Pick<
  TournamentSettings,
  "minutes" | "break_seconds" | "byes" | "accounts_only" | "best" | "cards"
>;

type NumberProps = {
  label?: string;
  name: string;
  value?: number;
  min: number;
  max: number;
  optional?: boolean;
};

/** An `optional` one may be left empty, which is 0, and need not be whole. */
export function NumberField({ value, optional, label, ...field }: NumberProps) {
  const shown = optional && !value ? "" : `${value ?? ""}`;
  return (
    <Field
      type="number"
      label={label ?? fieldLabel(field.name)}
      required={!optional}
      placeholder={optional ? t("director.left_empty", { field: field.name }) : undefined}
      step={optional ? "any" : 1}
      defaultValue={shown}
      {...field}
    />
  );
}

export function Tick({ name, value }: { name: string; value: boolean }) {
  return (
    <label class="switch">
      <input type="checkbox" name={name} defaultChecked={value} />
      {fieldLabel(name)}
    </label>
  );
}

export const NameField = ({ name }: { name?: string }) => (
  <Field
    label={fieldLabel("name")}
    name="title"
    maxLength={40}
    placeholder={t("lobby.named_after_you")}
    defaultValue={name}
  />
);

export const RoundsField = ({ rounds, least = 1 }: { rounds: number; least?: number }) => (
  <NumberField name="rounds" value={rounds} min={least} max={MOST_ROUNDS} />
);

export const MinutesField = ({ minutes }: { minutes: number }) => (
  <NumberField name="minutes" value={minutes} min={0} max={240} optional />
);

export function FurtherFields({ break_seconds, byes, accounts_only, best, cards }: Changeable) {
  const nights = <NumberField name="best" value={best} min={1} max={100} />;
  if (cards === "real") return nights;
  return (
    <>
      <NumberField name="break_seconds" value={break_seconds} min={0} max={600} optional />
      {nights}
      <div>
        <Tick name="byes" value={byes} />
        <Tick name="accounts_only" value={accounts_only} />
      </div>
    </>
  );
}

export const changeableFrom = (typed: Typed) => ({
  name: typed("title").trim() || undefined,
  rounds: Number(typed("rounds")),
  minutes: Number(typed("minutes")),
  break_seconds: Number(typed("break_seconds")),
  best: Number(typed("best")),
  byes: Boolean(typed("byes")),
  accounts_only: Boolean(typed("accounts_only")),
});
