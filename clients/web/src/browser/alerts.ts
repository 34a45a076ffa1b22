/** The system's notifications: the permission, and those that this tab shows while it is out of sight. */

import { effect, signal } from "@preact/signals";
import { t } from "../words";
import { withinBase } from "./base";
import { publicFile } from "./installing";
import { language } from "./language";
import { wantsAlerts } from "./preferences";
import { go, path } from "./router";

const isOffered = "Notification" in window && "serviceWorker" in navigator;
// Only Apple's browsers say whether the page was opened from the Home Screen.
const { standalone } = navigator as { standalone?: boolean };
const permission = signal(isOffered ? Notification.permission : "denied");
const shownTags = new Set<string>();

export const alertsAreOn = () => wantsAlerts.value && permission.value === "granted";
export const needsInstalling = isSecureContext && !isOffered && standalone === false;

export function whyNoAlerts(): string | undefined {
  if (!isSecureContext) return t("lobby.needs_https");
  if (needsInstalling) return t("push.install_first");
  if (!isOffered) return t(standalone ? "push.needs_newer_ios" : "lobby.not_offered");
  return permission.value === "denied" ? t("push.blocked") : undefined;
}

/** Turning them on asks for the browser's permission, so it must follow a press. */
export async function setAlerts(on: boolean): Promise<void> {
  if (on) permission.value = await Notification.requestPermission();
  wantsAlerts.value = on && permission.value === "granted";
}

/** Show a notification if the tab is hidden. It replaces any other with this tag. */
export function alertIfHidden(tag: string, title: string, body: string, opens = path.peek()): void {
  if (!document.hidden || !alertsAreOn()) return;
  shownTags.add(tag);
  const data = { address: location.origin + publicFile(opens.slice(1)), alertedAt: Date.now() };
  // Without `renotify`, so that it replaces a push of the same event in silence.
  inTurn((registration) =>
    registration.showNotification(title, { tag, body, data, icon: publicFile("icon-192.png") }),
  );
}

export function withdrawAlert(tag: string): void {
  if (shownTags.delete(tag)) closeAlerts((each) => each.tag === tag);
}

export function closeAlerts(which: (notification: Notification) => boolean): void {
  inTurn(async (registration) => {
    for (const notification of (await registration.getNotifications()).filter(which)) notification.close();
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

export async function worker(): Promise<ServiceWorkerRegistration> {
  await navigator.serviceWorker.register(publicFile(`worker.js?language=${language}`));
  return navigator.serviceWorker.ready;
}

const pathOf = (address: string) => withinBase(new URL(address).pathname);

/** What was pushed about a page is stale once that page is in view. */
function closeThoseInView(): void {
  const here = path.value;
  if (alertsAreOn() && !document.hidden) closeAlerts(({ data }) => pathOf(data.address) === here);
}

if (isOffered) {
  effect(closeThoseInView);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    permission.value = Notification.permission;
    for (const tag of shownTags) withdrawAlert(tag);
    closeThoseInView();
  });
  // A notification was pressed.
  navigator.serviceWorker.addEventListener("message", ({ data }) => {
    if (pathOf(data.address) !== path.peek()) go(pathOf(data.address));
  });
}
