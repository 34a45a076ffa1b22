/** The few browser globals that `browser/` and `net/` touch, and a clock that only the tests move. */

import { beforeEach, vi } from "vitest";
import { loadWords } from "../src/words";

function openBrowser(): void {
  const items = new Map<string, string>();
  const events = new EventTarget();
  vi.stubGlobal("navigator", { languages: [] });
  Object.assign(globalThis, {
    localStorage: { getItem: (key: string) => items.get(key) ?? null, setItem: items.set.bind(items) },
    addEventListener: events.addEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
    document: {
      hidden: false,
      addEventListener() {},
      removeEventListener() {},
      documentElement: { dataset: {} },
    },
  });
}

// Once now, as modules read their stored values on import.
openBrowser();
await Promise.all([loadWords("en", "first"), loadWords("en", "table"), loadWords("en", "rest")]);
beforeEach(() => {
  openBrowser();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  vi.clearAllTimers();
});
