import { signal } from "@preact/signals";
import { isNamed, me, updateMe } from "../net/identity";
import { Field, Form } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

const afterNaming = signal<(() => Promise<unknown>) | undefined>(undefined);

/** Do something that shows the user's name to others, first asking for a name if they have none. */
export async function withName(work: () => Promise<unknown>): Promise<void> {
  if (isNamed.value) await work();
  else afterNaming.value = work;
}

export function NameForm({ verb, next }: { verb: string; next: () => Promise<unknown> }) {
  const name = async (typed: (field: string) => string) => {
    await updateMe("POST /api/me/name", { name: typed("name") });
    await next();
  };
  const known = isNamed.value ? me.value?.name : undefined;
  return (
    <Form verb={verb} does={name}>
      <Field
        label="Your name"
        name="name"
        required
        maxLength={40}
        autocomplete="nickname"
        defaultValue={known}
        data-first
      />
    </Form>
  );
}

export function NameDialog() {
  const work = afterNaming.value;
  const close = () => (afterNaming.value = undefined);
  if (!work) return null;
  return (
    <Dialog title="What should the others call you?" onClose={close}>
      <NameForm verb="Go on" next={() => work().then(close)} />
    </Dialog>
  );
}
