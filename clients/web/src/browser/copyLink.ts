import { tell } from "./notices";

/** Copy the link that a field holds, and say so. */
export async function copyLink(field: HTMLInputElement | null): Promise<void> {
  field?.select();
  // Over plain HTTP there is no `navigator.clipboard`, so `execCommand` is the fallback.
  const copied = await navigator.clipboard?.writeText(field?.value ?? "").then(
    () => true,
    () => false,
  );
  tell(copied || document.execCommand("copy") ? "The link is copied." : "The link is selected: copy it.");
}
