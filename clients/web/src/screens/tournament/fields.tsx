/** The settings that a director chooses at first and can change later, for both forms. */

import { Field } from "../../ui/controls";
import type { TournamentSettings } from "../../wire";

export type Typed = (name: string) => string;
export type Changeable = Pick<
  TournamentSettings,
  "minutes" | "break_seconds" | "byes" | "accounts_only" | "best"
>;

type NumberProps = { label: string; name: string; value?: number; min: number; max: number; none?: string };

/** One with words for `none` may be left empty, which is 0, and need not be whole. */
export function NumberField({ value, none, ...field }: NumberProps) {
  const shown = none && !value ? "" : `${value ?? ""}`;
  return (
    <Field
      type="number"
      required={!none}
      placeholder={none}
      step={none ? "any" : 1}
      defaultValue={shown}
      {...field}
    />
  );
}

export function Tick({ label, name, value }: { label: string; name: string; value: boolean }) {
  return (
    <label class="switch">
      <input type="checkbox" name={name} defaultChecked={value} />
      {label}
    </label>
  );
}

export const NameField = ({ name }: { name?: string }) => (
  <Field
    label="Club night's name"
    name="title"
    maxLength={40}
    placeholder="Named after you"
    defaultValue={name}
  />
);

export const RoundsField = ({ rounds, least = 1 }: { rounds: number; least?: number }) => (
  <NumberField label="Rounds" name="rounds" value={rounds} min={least} max={30} />
);

export const MinutesField = ({ minutes }: Changeable) => (
  <NumberField label="Minutes a round" name="minutes" value={minutes} min={0} max={240} none="No limit" />
);

export function FurtherFields({ break_seconds, byes, accounts_only, best }: Changeable) {
  return (
    <>
      <NumberField
        label="Rounds start by themselves after (seconds)"
        name="break_seconds"
        value={break_seconds}
        min={0}
        max={600}
        none="No: I start each one"
      />
      <NumberField label="Best nights that count for the ladder" name="best" value={best} min={1} max={100} />
      <div>
        <Tick label="Give byes, rather than seat bots" name="byes" value={byes} />
        <Tick label="Only people with an account may enter" name="accounts_only" value={accounts_only} />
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
