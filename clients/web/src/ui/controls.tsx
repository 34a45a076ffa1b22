import { type Signal, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "../browser/notices";
import { WithWayOn } from "./WayOn";

type ButtonProps = Omit<JSX.IntrinsicElements["button"], "onClick"> & { does: () => unknown };

/** Whether some work is under way, and the function that runs it unless it is. */
function useOneAtATime(): [boolean, (work: () => Promise<unknown>) => Promise<void>] {
  // A signal, since state would still be stale for a second press before the next render.
  const busy = useSignal(false);
  const run = async (work: () => Promise<unknown>) => {
    if (busy.peek()) return;
    busy.value = true;
    await work();
    busy.value = false;
  };
  return [busy.value, run];
}

/** A button that ignores presses while its work is under way, and shows why if the work fails. */
export function Button({ does, ...rest }: ButtonProps) {
  const [busy, run] = useOneAtATime();
  const press = () => run(() => attempt((async () => does())()));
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
  const [busy, run] = useOneAtATime();
  const [error, setError] = useState<unknown>();
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    void run(() => {
      setError(undefined);
      return does((name) => `${data.get(name) ?? ""}`).catch(setError);
    });
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      <div class="form-end stack">
        {error !== undefined && (
          <p class="loss" role="alert">
            <WithWayOn failure={error} />
          </p>
        )}
        <button type="submit" class={danger ? "danger" : "main"} aria-busy={busy}>
          {verb}
        </button>
      </div>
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

export function TextField({ label, ...area }: { label: string } & JSX.IntrinsicElements["textarea"]) {
  return (
    <label class="field">
      <span>{label}</span>
      <textarea {...area} />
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
