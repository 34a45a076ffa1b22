// Android shows a notification only through a service worker. This one handles no fetch and keeps no
// cache, so the page always comes from the server.

addEventListener("install", () => skipWaiting());

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

async function show(address) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  // A tab may be listed under the address at which it was opened, and not the one that it has moved to.
  const tab = tabs.find(({ url }) => url === address) ?? tabs[0];
  return tab ? tab.focus() : clients.openWindow(address);
}
