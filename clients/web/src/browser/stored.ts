import { type Signal, signal } from "@preact/signals";
import { BASE } from "./base";

const FORMAT = 1;

/** A signal that is kept in localStorage and shared between tabs. If storage is refused, it lasts for the tab. */
export function stored<T>(name: string, fallback: T): Signal<T> {
  // Servers under different paths share one origin's storage.
  const key = `fivehundred${BASE}.${name}`;
  const read = (): T => {
    try {
      const kept = JSON.parse(localStorage.getItem(key) ?? "null");
      return kept?.format === FORMAT ? kept.value : fallback;
    } catch {
      return fallback;
    }
  };
  const value = signal(read());
  let last = value.peek();
  value.subscribe((now) => {
    if (now === last) return;
    last = now;
    try {
      localStorage.setItem(key, JSON.stringify({ format: FORMAT, value: now }));
    } catch {
      // Private browsing, or a full disk.
    }
  });
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    last = read();
    value.value = last;
  });
  return value;
}
