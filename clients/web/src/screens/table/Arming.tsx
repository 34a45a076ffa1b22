import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

// Longer than a finger that is already on its way takes to land.
const ARMING_MS = 500;

/** A row of buttons that no finger can press in its first moment on screen. A new `key` starts that again. */
export function Arming({ kind = "", children }: { kind?: string; children: ComponentChildren }) {
  const [isArmed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  return <div class={`row ${kind}${isArmed ? "" : " arming"}`}>{children}</div>;
}
