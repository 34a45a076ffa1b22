/** Messages to the player: a toast on screen, and announcements for a screen reader. */

import { signal } from "@preact/signals";
import { wayPast } from "../logic/routes";
import { t } from "../words";

const TOAST_MS = 6000;
const MAX_ANNOUNCED = 12;

export const toast = signal("");
export const announced = signal<{ id: number; text: string }[]>([]);
/** The operator's announcement, until it is dismissed. */
export const operatorNotice = signal("");
/** A refusal that has a way on, until it is dismissed or the page changes. */
export const obstacle = signal<unknown>(undefined);
let lastFromOperator = "";
let toastTimer: ReturnType<typeof setTimeout> | undefined;
let announcements = 0;

/** Show a sentence for a moment. */
export function tell(text: string): void {
  toast.value = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.value = ""), TOAST_MS);
}

/** Take a sentence down early, if it is still the one that shows. */
export function untell(text: string): void {
  if (toast.peek() === text) toast.value = "";
}

/** Every new connection repeats a notice that stands, which must not bring back a dismissed one. */
export function hearOperator(text: string): void {
  if (text !== lastFromOperator) operatorNotice.value = text;
  lastFromOperator = text;
}

/** Say a sentence to a screen reader alone. */
export function announce(text: string): void {
  announced.value = [...announced.peek(), { id: ++announcements, text }].slice(-MAX_ANNOUNCED);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : t("connection.went_wrong");
}

/** Wait for some work, and show why if it fails. */
export async function attempt<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (wayPast(error)) obstacle.value = error;
    else tell(messageOf(error));
    return undefined;
  }
}
