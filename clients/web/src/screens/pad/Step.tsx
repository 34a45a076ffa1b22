import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { Suited } from "../../cards/suits";

type Props = {
  title: string;
  kind?: string;
  above?: string;
  takesFocus?: boolean;
  before?: ComponentChildren;
  children: ComponentChildren;
};

/** What the desk shows at one time. Give each a key, so that it arrives anew and ignores a finger's bounce. */
export function Step({ title, kind = "", above, takesFocus, before, children }: Props) {
  const [id, heading] = [useId(), useRef<HTMLHeadingElement>(null)];
  // The key that had the focus has just gone, or a correction has been chosen from the sheet.
  useEffect(() => {
    if (takesFocus || document.activeElement === document.body)
      heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <section class={`desk ${kind}`} aria-labelledby={id}>
      <header>
        {before}
        <h2 id={id} tabIndex={-1} ref={heading}>
          {above && (
            <small>
              <Suited text={above} />{" "}
            </small>
          )}
          <Suited text={title} />
        </h2>
      </header>
      {children}
    </section>
  );
}

export const Quoted = ({ text }: { text: string }) => (
  <p class="quoted">
    <Suited text={text} />
  </p>
);
