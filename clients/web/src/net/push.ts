/** This browser's subscription to notices, kept in step with the switch, the user and the language. */

import { computed, effect, signal } from "@preact/signals";
import { alertIfHidden, alertsAreOn, closeAlerts, withdrawAlert, worker } from "../browser/alerts";
import { wantsAlerts } from "../browser/preferences";
import { stored } from "../browser/stored";
import { isPlayingIn } from "../logic/tournament";
import type { PushKey, SignedIn } from "../wire";
import { isRefusal, request } from "./http";
import { identity, me } from "./identity";
import { connection } from "./socket";
import { watching } from "./tournaments";

/** Whose notices this browser was last subscribed to. */
const subscriber = stored<{ id: string; isGuest: boolean } | null>("push", null);
/** Notifications are on, but the browser has no push service, or none that the server calls. */
export const onlyWhileOpen = signal(false);
let queue: Promise<unknown> = Promise.resolve();
let hasFailed = false;

/** Resolves once the server knows of the latest change, or that has failed. */
export const inStep = () => queue;

function keepInStep(): void {
  queue = queue.then(update).then(
    () => (hasFailed = onlyWhileOpen.value = false),
    (error) => {
      hasFailed = true;
      // If it is only the server that did not answer, an earlier subscription may still stand.
      onlyWhileOpen.value = !(subscriber.value && isRefusal(error, "unavailable", "rate_limited"));
    },
  );
}

async function update(): Promise<void> {
  const [user, last] = [identity.value, subscriber.value];
  const hasSignedIn = last?.isGuest && user?.user.username;
  // Whoever comes next chooses for themselves.
  if (last && last.id !== user?.user.id && !hasSignedIn) wantsAlerts.value = false;
  if (user && alertsAreOn()) await subscribe(user);
  else if (last) await unsubscribe(user);
}

async function subscribe({ token, user }: SignedIn): Promise<void> {
  const { pushManager } = await worker();
  const key = (await request<PushKey>("GET /api/push", undefined, token)).public_key;
  const held = await pushManager.getSubscription();
  // Its service may still hold another user's notices. Or the server was set up afresh, with a new key.
  if (held && !(subscriber.value && isKey(held.options.applicationServerKey, key))) await held.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await request("POST /api/me/push", subscription, token);
  subscriber.value = { id: user.id, isGuest: !user.username };
}

async function unsubscribe(user: SignedIn | null): Promise<void> {
  closeAlerts(() => true);
  const held = await (await worker()).pushManager.getSubscription();
  await held?.unsubscribe();
  subscriber.value = null;
  // Failing this, its service tells the server at the next notice.
  if (held && user) await request("DELETE /api/me/push", { endpoint: held.endpoint }, user.token);
}

function isKey(bytes: ArrayBuffer | null, base64url: string): boolean {
  const text = String.fromCharCode(...new Uint8Array(bytes ?? []));
  return text === atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
}

const roundsSeen = new Map<string, number>();

/** The server pushes a round only to those who are not connected, so a hidden tab says it for itself. */
function alertOfRounds(): void {
  for (const night of watching.value.flatMap((each) => each.state.value ?? [])) {
    const seen = roundsSeen.get(night.id);
    if (night.status !== "playing") withdrawAlert(night.id);
    else if (night.round > (seen ?? night.round) && isPlayingIn(night, me.peek()?.id)) {
      const table = night.you?.table;
      alertIfHidden(table ?? night.id, night.name, night.standing, table ? `/t/${table}` : `/n/${night.id}`);
    }
    if (seen === undefined || night.status === "playing") roundsSeen.set(night.id, night.round);
  }
}

const wanted = computed(() => `${alertsAreOn()} ${identity.value?.token} ${me.value?.username}`);
wanted.subscribe(keepInStep);
connection.on("connect", () => hasFailed && keepInStep());
effect(alertOfRounds);
