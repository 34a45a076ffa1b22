import { signal } from "@preact/signals";
import { BASE, withinBase } from "./base";

export const path = signal(withinBase(location.pathname));

export const query = signal(location.search);

let pathBefore = "/";

/** How to close each thing that is open over the page, the topmost last. */
const closers: (() => void)[] = [];
// Whatever opens adds one entry to the history, for Back to take. It stays after a close by other means,
// as going back from code would race with the next link. So it is reused, or stepped over.
let spareEntryAt: string | undefined = history.state?.spare && location.pathname;

function addSpareEntry(): void {
  if (!spareEntryAt) history.pushState({ spare: true }, "");
  spareEntryAt = location.pathname;
}

/** Make the browser's Back call `close`, until the function that this returns is called. */
export function closeOnBack(close: () => void): () => void {
  closers.push(close);
  addSpareEntry();
  return () => void closers.splice(closers.indexOf(close), 1);
}

/** The address that this tab's last link or button was followed from. */
export const cameFrom = () => pathBefore;

/** Read a query parameter, and take it off the address so that it is not passed on by accident. */
export function takeParameter(name: string): string | null {
  const rest = new URLSearchParams(location.search);
  const value = rest.get(name);
  rest.delete(name);
  if (value === null) return null;
  history.replaceState(null, "", location.pathname + (`${rest}` && `?${rest}`));
  followAddress();
  return value;
}

function followAddress(): void {
  path.value = withinBase(location.pathname);
  query.value = location.search;
}

export function go(to: string, { replace = false } = {}): void {
  if (to !== path.peek()) pathBefore = path.peek();
  history[replace || spareEntryAt ? "replaceState" : "pushState"](null, "", BASE + to);
  spareEntryAt = undefined;
  followAddress();
  scrollTo(0, 0);
}

addEventListener("popstate", ({ state }) => {
  const hasLeftSpare = spareEntryAt === location.pathname;
  spareEntryAt = state?.spare && location.pathname;
  followAddress();
  if (!hasLeftSpare) return;
  const [topmost, beneath] = [...closers].reverse();
  if (beneath) addSpareEntry();
  if (topmost) topmost();
  else history.back();
});

// Links stay real links, for the keyboard and for opening in a new tab.
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const plain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.button);
  if (plain && link?.origin === location.origin && !link.hasAttribute("download") && !link.target) {
    event.preventDefault();
    go(withinBase(link.pathname) + link.search + link.hash);
  }
});
