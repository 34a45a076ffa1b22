/** Which address to put in an invitation, and who can open it. */

import { sentences, t } from "../words";

const THIS_COMPUTER = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const HOME_NETWORK = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)[\d.]+$|\.local$/;

const isOnHomeNetwork = (origin: string) => HOME_NETWORK.test(new URL(origin).hostname);

/** This page's origin, unless the server knows one that more people can reach. None if only this computer can. */
export function sharedOrigin(own: string, fromServer: string | null | undefined): string | undefined {
  if (THIS_COMPUTER.test(new URL(own).hostname)) return fromServer ?? undefined;
  return fromServer && !isOnHomeNetwork(fromServer) && isOnHomeNetwork(own) ? fromServer : own;
}

export function inviteLink(origin: string, path: string, code?: string | null): string {
  return `${origin}${path}${code ? `${path.includes("?") ? "&" : "?"}code=${encodeURIComponent(code)}` : ""}`;
}

/** `code` is for a members-only server: its invitation code, or null if this browser does not know it. */
export function whoCanReach(origin: string | undefined, code?: string | null, about?: string): string {
  if (!origin) return t("invite.only_here");
  if (code === null) return t("invite.needs_code");
  const reach = isOnHomeNetwork(origin) ? t("invite.same_wifi") : !about && t("invite.only_a_name");
  return sentences(about, reach, code && t("invite.has_code"));
}
