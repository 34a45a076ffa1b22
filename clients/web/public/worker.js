// Android shows a notification only through a service worker. This one handles no fetch and keeps no
// cache, so the page always comes from the server.

addEventListener("install", () => skipWaiting());

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

async function show(address) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  // Under a path, the origin has other people's pages too.
  const tabs = windows.filter(({ url }) => url.startsWith(registration.scope));
  // A tab may be listed under the address at which it was opened, and not the one that it has moved to.
  const tab = tabs.find(({ url }) => url === address) ?? tabs[0];
  return tab ? tab.focus() : clients.openWindow(address);
}
