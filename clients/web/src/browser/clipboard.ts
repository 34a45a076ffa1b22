import { t } from "../words";
import { tell } from "./notices";

/** Copy a field's text, and say so. If that fails, the text is left selected. */
export async function copyFrom(field: HTMLInputElement | HTMLTextAreaElement | null): Promise<void> {
  field?.select();
  // Over plain HTTP there is no `navigator.clipboard`, so `execCommand` is the fallback.
  const copied = await navigator.clipboard?.writeText(field?.value ?? "").then(
    () => true,
    () => false,
  );
  tell(t("invite.copied", { done: copied || document.execCommand("copy") }));
}
