/** Keeping the screen from dimming. */

import { t } from "../words";
import { stored } from "./stored";

export const stayAwake = stored("stay-awake", true);

export function whyNoWakeLock(): string | undefined {
  if (!isSecureContext) return t("lobby.needs_https");
  return "wakeLock" in navigator ? undefined : t("lobby.not_offered");
}

/** Keep the screen awake while the page is in view. Returns the function that stops. */
export function keepAwake(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const release = () => void lock?.then((held) => held?.release());
  let isRefused = false;
  const refused = () => {
    isRefused = true;
    return undefined;
  };
  // The browser lets go whenever the page is hidden, and refuses when the battery is low.
  const request = () => {
    release();
    isRefused = false;
    lock = document.hidden ? undefined : navigator.wakeLock.request("screen").catch(refused);
  };
  // Safari refuses until it is asked during a touch.
  const onTouch = () => isRefused && request();
  request();
  document.addEventListener("visibilitychange", request);
  document.addEventListener("pointerup", onTouch);
  return () => {
    document.removeEventListener("visibilitychange", request);
    document.removeEventListener("pointerup", onTouch);
    release();
  };
}
