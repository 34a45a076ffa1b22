import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { closeOnBack } from "../browser/router";
import { t } from "../words";
import { Icon } from "./Icon";

const FOCUSABLE = "a[href], button:enabled, input:enabled, select:enabled, textarea, summary, [tabindex='0']";

type Props = { title: string; wide?: boolean; onClose: () => void; children: ComponentChildren };

/** What must stay in sight while a dialog covers the page, such as a running clock. */
export const BesideTitle = createContext<ComponentChildren>(null);

/** While `isOpen`, the browser's Back calls `close` and stays on the page. */
export function useCloseOnBack(close: () => void, isOpen = true): void {
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => (isOpen ? closeOnBack(() => latest.current()) : undefined), [isOpen]);
}

export function Dialog({ title, wide, onClose, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const heading = useId();
  const besideTitle = useContext(BesideTitle);
  useCloseOnBack(onClose);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    (box.current?.querySelector<HTMLElement>("[data-first]") ?? box.current)?.focus();
    return () => (opener as HTMLElement | null)?.focus();
  }, []);

  const onKeyDown = (event: KeyboardEvent) => {
    event.stopPropagation();
    if (event.key === "Escape") onClose();
    if (event.key !== "Tab" || !box.current) return;
    const stops = [...box.current.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
      (stop) => stop.tabIndex >= 0 && (stop.matches("summary") || !stop.closest("details:not([open])")),
    );
    if (event.shiftKey) stops.reverse();
    if (event.target === stops[stops.length - 1] || event.target === box.current) {
      event.preventDefault();
      stops[0]?.focus();
    }
  };

  // A drag into or out of the dialog is also a click on the backdrop, so both of its ends are checked.
  const isBeside = useRef(false);
  const notePress = (event: Event) => (isBeside.current = event.target === event.currentTarget);
  const noteRelease = (event: Event) => (isBeside.current &&= event.target === event.currentTarget);
  const onClick = (event: Event) => isBeside.current && event.target === event.currentTarget && onClose();

  return (
    // biome-ignore lint/a11y: a click beside the dialog only repeats its Close button and Escape
    <div class="backdrop" onPointerDown={notePress} onPointerUp={noteRelease} onClick={onClick}>
      <div
        class={wide ? "dialog broad" : "dialog"}
        role="dialog"
        aria-modal="true"
        aria-labelledby={heading}
        tabIndex={-1}
        ref={box}
        onKeyDown={onKeyDown}
      >
        <div class="row">
          <h2 class="grow" id={heading}>
            {title}
          </h2>
          {besideTitle}
          <button type="button" class="flat" aria-label={t("common.close")} onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <div class="stack" tabIndex={0}>
          {children}
        </div>
      </div>
    </div>
  );
}
