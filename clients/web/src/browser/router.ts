import { signal } from "@preact/signals";

export const path = signal(location.pathname);

export function go(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  path.value = location.pathname;
  scrollTo(0, 0);
}

addEventListener("popstate", () => {
  path.value = location.pathname;
});

// Links stay real links, for the keyboard and for opening in a new tab.
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const plain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.button);
  if (plain && link?.origin === location.origin && !link.hasAttribute("download")) {
    event.preventDefault();
    go(link.pathname);
  }
});
