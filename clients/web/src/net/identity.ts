/** Who the user is: their token, as a guest or with an account. */

import { batch, computed, signal } from "@preact/signals";
import { stored } from "../browser/stored";
import { UNNAMED } from "../logic/names";
import type { DeviceOffer, Me, SignedIn } from "../wire";
import { isBan, isRefusal, keepsOut, request } from "./http";

const MOST_SET_ASIDE = 20;

export const identity = stored<SignedIn | null>("identity", null);
// An earlier version set the guest aside on signing in. Such a guest comes back on signing out.
const guestBefore = stored<SignedIn | null>("guest-before", null);
// Guests whom the server rejected. It may have been the wrong server, and a guest has no other way back in.
const setAside = stored<SignedIn[]>("set-aside", []);
// The id of a user who gave a name, since the name that they gave may be UNNAMED.
const gaveName = stored<string | null>("gave-name", null);
/** The code that last let this browser into a members-only server, or that its link had. */
export const invitationCode = stored<string | null>("invitation-code", null);
const refusedAs = signal<"uninvited" | "banned" | undefined>(undefined);
let signingIn: Promise<unknown> | undefined;
let entering: Promise<SignedIn> | undefined;

export const me = computed(() => identity.value?.user);
export const isNamed = computed(
  () => me.value !== undefined && (me.value.name !== UNNAMED || me.value.id === gaveName.value),
);
/** Why this browser is given no guest, if that is so. */
export const keptOut = computed(() => (identity.value ? undefined : refusedAs.value));

export async function ensureIdentity(): Promise<SignedIn> {
  if (identity.value) return identity.value;
  entering ??= recoverOrEnter()
    .catch(noteWhyKeptOut)
    .finally(() => (entering = undefined));
  return entering;
}

function noteWhyKeptOut(error: unknown): never {
  if (keepsOut(error)) refusedAs.value = isBan(error) ? "banned" : "uninvited";
  throw error;
}

/** Have the server keep the token in a cookie too, which outlasts what Safari lets a page store. */
export async function keepInCookie(): Promise<void> {
  if (identity.value) await request("PUT /token-cookie", undefined, identity.value.token);
}

/** If the server cannot say whose the cookie is, this fails: a new guest would overwrite it. */
async function recoverOrEnter(): Promise<SignedIn> {
  const recovered =
    (await firstAccepted(setAside.value)) ??
    (await firstAccepted([await request<SignedIn | null>("POST /token-cookie")]));
  identity.value ??= recovered;
  return identity.value ?? enterAsGuest(invitationCode.value);
}

/** The first user whom this server lets in. A members-only one may know a token, and still refuse it. */
async function firstAccepted(users: (SignedIn | null)[]): Promise<SignedIn | null> {
  for (const token of users.flatMap((each) => each?.token ?? [])) {
    try {
      return { token, user: (await request<Me>("GET /api/me", undefined, token)).user };
    } catch (error) {
      if (isBan(error) || !isRefusal(error, "forbidden", "invitation_needed")) throw error;
    }
  }
  return null;
}

export async function enterAsGuest(code: string | null): Promise<SignedIn> {
  const asked = request<SignedIn>("POST /api/guests", { name: UNNAMED, code: code ?? undefined });
  const guest = await asked.catch(noteWhyKeptOut);
  invitationCode.value = code;
  refusedAs.value = undefined;
  identity.value ??= guest;
  return identity.value;
}

/** Resolves once there is a token. For someone who is kept out, that waits for them to give a code or sign in. */
export async function obtainIdentity(): Promise<void> {
  await ensureIdentity().catch((error) => {
    if (!keepsOut(error)) throw error;
  });
  if (identity.value) return;
  let stop: (() => void) | undefined;
  await new Promise((done) => (stop = identity.subscribe((now) => now && done(now))));
  stop?.();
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

export async function giveName(name: string): Promise<void> {
  await updateMe("POST /api/me/name", { name });
  gaveName.value = me.value?.id ?? null;
}

/** With a guest's token, the server moves that guest's games and seats to the account. */
export async function signIn(username: string, password: string): Promise<void> {
  const asked = request<SignedIn>("POST /api/sessions", { username, password }, identity.value?.token);
  await whileSigningIn(asked.then((account) => (identity.value = account)));
}

/** Whose place a link from another device carries. A members-only server needs no code for that. */
export async function checkDeviceLink(code: string): Promise<DeviceOffer> {
  await ensureIdentity().catch(() => undefined);
  return request("POST /api/devices/check", { code }, identity.value?.token);
}

/** `merge` says whether the guest who has this device is the same person. One who is not is set aside. */
export async function followDeviceLink(code: string, merge?: boolean): Promise<void> {
  const before = identity.value?.token;
  const become = (guest: SignedIn) => {
    if (merge === false) dropIdentity(before);
    identity.value = guest;
  };
  const asked = request<SignedIn>("POST /api/devices", { code, merge }, before);
  await whileSigningIn(asked.then((guest) => batch(() => become(guest))));
}

function whileSigningIn(work: Promise<unknown>): Promise<unknown> {
  signingIn = work.catch(() => undefined);
  return work;
}

/** Whether a token that the server rejected is still in use. Signing in revokes a guest's before it answers. */
export async function isStillInUse(token: string | undefined): Promise<boolean> {
  await signingIn;
  return identity.value?.token === token;
}

/** Stop using a token that the server rejects. A guest's is set aside, and so is one that `isBanned`. */
export function dropIdentity(token: string | undefined, isBanned = false): void {
  const user = identity.value;
  if (!user || user.token !== token) return;
  if ((isBanned || !user.user.username) && !setAside.value.some((guest) => guest.token === token)) {
    const guests = [...setAside.value, user];
    // The first and the latest are the likeliest to matter.
    if (guests.length > MOST_SET_ASIDE) guests.splice(MOST_SET_ASIDE / 2, 1);
    setAside.value = guests;
  }
  identity.value = guestBefore.value;
  guestBefore.value = null;
}

/** Keep nothing of a token that the user has ended. */
export function forgetIdentity(token: string | undefined): void {
  dropIdentity(token);
  setAside.value = setAside.value.filter((guest) => guest.token !== token);
}
