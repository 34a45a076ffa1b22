/** The system's notifications, for when this tab is out of sight. */

import { signal } from "@preact/signals";
import { sentences, t } from "../words";
import { publicFile } from "./installing";
import { stored } from "./stored";

const wanted = stored("alerts", false);
const isOffered = "Notification" in window && "serviceWorker" in navigator;
const permission = signal(isOffered ? Notification.permission : "denied");
const shownTags = new Set<string>();

export const alertsAreOn = () => wanted.value && permission.value === "granted";

export function whyNoAlerts(): string | undefined {
  if (!isSecureContext) return t("lobby.needs_https");
  if (!isOffered) return sentences(t("lobby.not_offered"), t("lobby.add_to_home_screen"));
  return permission.value === "denied" ? t("lobby.notifications_blocked") : undefined;
}

/** Turning them on asks for the browser's permission, so it must follow a press. */
export async function setAlerts(on: boolean): Promise<void> {
  if (on) permission.value = await Notification.requestPermission();
  wanted.value = on && permission.value === "granted";
  if (wanted.value) await worker();
}

/** Show a notification if the tab is hidden. It replaces any other with this tag. */
export function alertIfHidden(tag: string, title: string, body: string): void {
  if (!document.hidden || !alertsAreOn()) return;
  shownTags.add(tag);
  const options = { tag, body, renotify: true, icon: publicFile("icon-192.png"), data: location.href };
  inTurn((registration) => registration.showNotification(title, options));
}

export function withdrawAlert(tag: string): void {
  if (!shownTags.delete(tag)) return;
  inTurn(async (registration) => {
    for (const notification of await registration.getNotifications({ tag })) notification.close();
  });
}

let queue: Promise<unknown> = Promise.resolve();

/** In order, so that one which is withdrawn at once does not stay. A failure costs only the notification. */
function inTurn(work: (registration: ServiceWorkerRegistration) => Promise<unknown>): void {
  queue = queue
    .then(worker)
    .then(work)
    .catch(() => undefined);
}

async function worker(): Promise<ServiceWorkerRegistration> {
  await navigator.serviceWorker.register(publicFile("worker.js"));
  return navigator.serviceWorker.ready;
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden || !isOffered) return;
  permission.value = Notification.permission;
  for (const tag of shownTags) withdrawAlert(tag);
});
