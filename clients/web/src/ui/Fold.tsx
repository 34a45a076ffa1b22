import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

type Props = { title: string; class?: string; startsOpen?: boolean; children: ComponentChildren };

/** Its content is neither drawn nor fetched while it is closed. */
export function Fold({ title, class: kind = "", startsOpen = false, children }: Props) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class={`fold ${kind}`} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
