import { signal } from "@preact/signals";
import { BASE, withinBase } from "./base";

export const path = signal(withinBase(location.pathname));

let pathBefore = "/";

/** The address that this tab's last link or button was followed from. */
export const cameFrom = () => pathBefore;

/** Read a query parameter, and take the query off the address so that it is not passed on by accident. */
export function takeParameter(name: string): string | null {
  const value = new URLSearchParams(location.search).get(name);
  if (value !== null) history.replaceState(null, "", location.pathname);
  return value;
}

export function go(to: string, { replace = false } = {}): void {
  if (to !== path.peek()) pathBefore = path.peek();
  history[replace ? "replaceState" : "pushState"](null, "", BASE + to);
  path.value = withinBase(location.pathname);
  scrollTo(0, 0);
}

addEventListener("popstate", () => {
  path.value = withinBase(location.pathname);
});

// Links stay real links, for the keyboard and for opening in a new tab.
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const plain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.button);
  if (plain && link?.origin === location.origin && !link.hasAttribute("download") && !link.target) {
    event.preventDefault();
    go(withinBase(link.pathname) + link.hash);
  }
});
