import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const [LARGEST_EM, SMALLEST_EM, STEP] = [1.6, 0.4, 0.95];

/** Its content in the largest type at which all of it fits, so that no name is cut. */
export function Fitted({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const fit = () => box.current && shrink(box.current);
    fit();
    addEventListener("resize", fit);
    return () => removeEventListener("resize", fit);
  });
  return (
    <div class="fitted" ref={box}>
      {children}
    </div>
  );
}

function shrink(box: HTMLElement): void {
  for (let size = LARGEST_EM; size > SMALLEST_EM; size *= STEP) {
    box.style.fontSize = `${size}em`;
    if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) return;
  }
}
