import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { attempt } from "../browser/notices";
import { giveName, isNamed, me } from "../net/identity";
import { Field, Form } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { t } from "../words";

const afterNaming = signal<(() => Promise<unknown>) | undefined>(undefined);
/** What is in the name field that is on screen, if one is. */
let typedName = "";

/** Do something that shows the user's name to others, first asking for a name if they have typed none. */
export async function withName(work: () => Promise<unknown>): Promise<void> {
  if (!isNamed.value && typedName.trim()) await giveName(typedName);
  if (isNamed.value) await work();
  else afterNaming.value = work;
}

export function NameForm({ verb, next }: { verb: string; next: () => Promise<unknown> }) {
  const name = async (typed: (field: string) => string) => {
    await giveName(typed("name"));
    // The name has been taken, so a failure from here on must not seem to ask for it again.
    await attempt(next());
  };
  return (
    <Form verb={verb} does={name}>
      <NameField />
    </Form>
  );
}

export function NameField() {
  useEffect(() => () => (typedName = ""), []);
  const known = isNamed.value ? me.value?.name : undefined;
  return (
    <Field
      label={t("account.your_name")}
      name="name"
      required
      maxLength={40}
      autocomplete="nickname"
      defaultValue={known}
      onInput={(event) => (typedName = event.currentTarget.value)}
      data-first
    />
  );
}

export function NameDialog() {
  const work = afterNaming.value;
  const close = () => (afterNaming.value = undefined);
  if (!work) return null;
  return (
    <Dialog title={t("account.name_question")} onClose={close}>
      <NameForm verb={t("account.go_on")} next={() => work().finally(close)} />
    </Dialog>
  );
}
