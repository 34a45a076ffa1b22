/** Who the user is: their token, as a guest or with an account. */

import { computed } from "@preact/signals";
import { stored } from "../browser/stored";
import type { Me, SignedIn } from "../wire";
import { request } from "./http";

// Watching the lobby takes a token, so a visitor is a guest before they have given a name.
const UNNAMED = "Guest";

export const identity = stored<SignedIn | null>("identity", null);
// Signing in must not lose the seats and games of the guest who was here before.
const guestBefore = stored<SignedIn | null>("guest-before", null);
let creatingGuest: Promise<SignedIn> | undefined;

export const me = computed(() => identity.value?.user);
export const isNamed = computed(() => me.value !== undefined && me.value.name !== UNNAMED);

export async function ensureIdentity(): Promise<SignedIn> {
  if (identity.value) return identity.value;
  creatingGuest ??= request<SignedIn>("POST /api/guests", { name: UNNAMED }).finally(
    () => (creatingGuest = undefined),
  );
  const guest = await creatingGuest;
  identity.value ??= guest;
  return identity.value;
}

/** Call the API as this user. */
export async function api<T>(route: string, body?: object): Promise<T> {
  return request<T>(route, body, (await ensureIdentity()).token);
}

/** Call a route that answers with the user, and store the answer. */
export async function updateMe(route: string, body?: object): Promise<void> {
  const { token } = await ensureIdentity();
  const { user } = await request<Me>(route, body, token);
  if (identity.value?.token === token && JSON.stringify(user) !== JSON.stringify(me.value)) {
    identity.value = { token, user };
  }
}

export async function signIn(username: string, password: string): Promise<void> {
  const signed = await request<SignedIn>("POST /api/sessions", { username, password });
  if (!me.value?.username) guestBefore.value = identity.value;
  identity.value = signed;
}

/** Stop using a token that no longer works. */
export function dropIdentity(token: string | undefined): void {
  if (identity.value?.token !== token) return;
  identity.value = guestBefore.value;
  guestBefore.value = null;
}
