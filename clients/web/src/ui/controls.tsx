import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { attempt, messageOf } from "../browser/notices";

type ButtonProps = Omit<JSX.IntrinsicElements["button"], "onClick"> & { does: () => unknown };

/** A button that ignores presses while its work is under way, and shows why if the work fails. */
export function Button({ does, ...rest }: ButtonProps) {
  const [busy, setBusy] = useState(false);
  const press = async () => {
    if (busy) return;
    setBusy(true);
    await attempt((async () => does())());
    setBusy(false);
  };
  return <button type="button" aria-busy={busy} onClick={press} {...rest} />;
}

type FormProps = {
  verb: string;
  danger?: boolean;
  does: (typed: (name: string) => string) => Promise<unknown>;
  children: ComponentChildren;
};

/** A form that shows why it was refused, and keeps what was typed. */
export function Form({ verb, danger, does, children }: FormProps) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState("");
  const submit = async (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (busy) return;
    const data = new FormData(event.currentTarget);
    setBusy(true);
    setError("");
    await does((name) => `${data.get(name) ?? ""}`).catch((failure) => setError(messageOf(failure)));
    setBusy(false);
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      {error && (
        <p class="loss" role="alert">
          {error}
        </p>
      )}
      <button type="submit" class={danger ? "danger" : "main"} aria-busy={busy}>
        {verb}
      </button>
    </form>
  );
}

export function Field({ label, ...input }: { label: string } & JSX.IntrinsicElements["input"]) {
  return (
    <label class="field">
      <span>{label}</span>
      <input {...input} />
    </label>
  );
}

export function Switch({ label, setting }: { label: string; setting: Signal<boolean> }) {
  return (
    <label class="switch">
      <input type="checkbox" checked={setting.value} onChange={() => (setting.value = !setting.value)} />
      {label}
    </label>
  );
}
