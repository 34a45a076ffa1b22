import type { ComponentChildren } from "preact";
import { t } from "../words";
import { Icon } from "./Icon";

/** A message over the page, which stays until it is dismissed. */
export function Notice({ onDismiss, children }: { onDismiss: () => void; children: ComponentChildren }) {
  return (
    <div class="notice announcement row">
      <p class="grow">{children}</p>
      <button type="button" class="flat" aria-label={t("common.dismiss")} onClick={onDismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}
