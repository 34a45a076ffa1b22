// It shows notifications, whether pushed or asked for by the page. It handles no fetch, so the page always
// comes from the server.

const IDS_REMEMBERED = 50;
const SAME_EVENT_MS = 60_000;

/** The address of a path of ours, which is below any base path. */
const addressOf = (path) => new URL(`.${path}`, registration.scope).href;

addEventListener("install", () => skipWaiting());
addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));
addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain(event)));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.address));
});

/** Even a repeat is shown, if only for an instant: Safari takes the permission away otherwise. */
async function notify({ id, tag, title, body, path, language }) {
  const isRepeat = await wasSeen(id).catch(() => false);
  const [shown] = await registration.getNotifications({ tag });
  const pageHasAlerted = Date.now() - shown?.data.alertedAt < SAME_EVENT_MS;
  const silent = isRepeat || pageHasAlerted;
  await registration.showNotification(title, {
    tag,
    body,
    lang: language,
    icon: addressOf("/icon-192.png"),
    data: { address: addressOf(path) },
    ...(silent ? { silent } : { renotify: true }),
  });
  if (isRepeat && !shown) for (const each of await registration.getNotifications({ tag })) each.close();
}

/** A server that stopped in mid-request sends the notice again. A cache outlasts this worker's variables. */
async function wasSeen(id) {
  const cache = await caches.open(`notices ${registration.scope}`);
  const key = addressOf(`/${id}`);
  if (await cache.match(key)) return true;
  await cache.put(key, new Response());
  for (const old of (await cache.keys()).slice(0, -IDS_REMEMBERED)) await cache.delete(old);
  return false;
}

async function open(address) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  // Under a path, the origin has other people's pages too.
  const tabs = windows.filter(({ url }) => url.startsWith(registration.scope));
  // A tab may be listed under the address at which it was opened, so even that one is told where to go.
  const tab = tabs.find(({ url }) => url === address) ?? tabs[0];
  if (!tab) return clients.openWindow(address);
  tab.postMessage({ address });
  return tab.focus().catch(() => clients.openWindow(address));
}

/** The browser has replaced or dropped its subscription. If this fails, the page mends it at its next visit. */
async function subscribeAgain({ oldSubscription, newSubscription }) {
  // A worker cannot read the page's storage, but the server keeps the token in a cookie too.
  const token = (await call("POST /token-cookie"))?.token;
  if (!token) return;
  const applicationServerKey = (await call("GET /api/push", undefined, token)).public_key;
  const subscription =
    newSubscription ??
    (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
  await call("POST /api/me/push", subscription, token);
  if (oldSubscription && oldSubscription.endpoint !== subscription.endpoint) {
    await call("DELETE /api/me/push", { endpoint: oldSubscription.endpoint }, token);
  }
}

async function call(route, body, token) {
  const [method, path] = route.split(" ");
  const headers = {
    "Content-Type": "application/json",
    "Accept-Language": new URLSearchParams(location.search).get("language") ?? navigator.language,
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const response = await fetch(addressOf(path), { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${route} was answered ${response.status}`);
  return response.json();
}
