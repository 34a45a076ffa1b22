import { tell } from "./notices";

/** Copy a field's text, and say so. If that fails, the text is left selected. */
export async function copyFrom(
  field: HTMLInputElement | HTMLTextAreaElement | null,
  what = "The link",
): Promise<void> {
  field?.select();
  // Over plain HTTP there is no `navigator.clipboard`, so `execCommand` is the fallback.
  const copied = await navigator.clipboard?.writeText(field?.value ?? "").then(
    () => true,
    () => false,
  );
  tell(`${what} is ${copied || document.execCommand("copy") ? "copied" : "selected: copy it"}.`);
}
