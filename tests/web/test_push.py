"""Notices from the server, through the stand-in service, to Chromium's service worker."""

import asyncio
import json
import shutil

from playwright.async_api import expect

from fivehundred_server.protocol.push import PushNotice
from fivehundred_words import m
from tests.server.push_service import decoded
from tests.server.tournaments.evening import Evening
from tests.web.browsing import PHONE

# In place of Chromium's own subscription, which only Google's service could give.
SUBSCRIBING = """(([subscription, key]) => {
  const held = {
    endpoint: subscription.endpoint,
    options: { applicationServerKey: new Uint8Array(key).buffer },
    toJSON: () => subscription,
    unsubscribe: async () => localStorage.removeItem("subscribed"),
  };
  PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? held : null);
  PushManager.prototype.subscribe = async () => (localStorage.subscribed = "yes") && held;
})(%s)"""
# The headless shell can show no notification, whatever it is allowed. There, page and worker share this tray.
TRAY = """if (Notification.permission === "denied") {
  Object.defineProperty(Notification, "permission", { value: "granted" });
  const tray = caches.open("tray");
  ServiceWorkerRegistration.prototype.showNotification = async (title, options) =>
    (await tray).put(`/${options.tag}`, Response.json({ title, ...options }));
  ServiceWorkerRegistration.prototype.getNotifications = async ({ tag } = {}) => {
    const held = await tray;
    const shown = await Promise.all((await held.matchAll(tag && `/${tag}`)).map((each) => each.json()));
    return shown.map((each) => ({ ...each, close: () => held.delete(`/${each.tag}`) }));
  };
}
"""
SHOWN = """navigator.serviceWorker.ready.then((registration) => registration.getNotifications())
  .then((all) => all.map(({ title, body, silent }) => [title, body, Boolean(silent)]))"""
# A script cannot press a notification, or have the browser replace a subscription.
DISPATCH = """async ([type, fields]) => {
  const [notification] = await registration.getNotifications();
  let work;
  dispatchEvent(Object.assign(new Event(type), { notification, waitUntil: (it) => (work = it) }, fields));
  await work.catch((error) => { if (error.name !== "InvalidAccessError") throw error; });
}"""


async def until(ask, wanted):
    async with asyncio.timeout(30):
        while await ask() != wanted:  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_a_round_reaches_a_closed_page_and_opens_its_table_until_they_sign_out(
    club, push, visit, tmp_path
):
    base = f"{club.url}/cards"
    script = shutil.copytree(club.config.page_dir, tmp_path / "page") / "worker.js"
    script.write_text(TRAY + script.read_text())
    await club.restart(public_url=base, page_dir=script.parent)
    night = await Evening(club).open(3, name="Tuesday")
    key = (await club.api("GET /api/push"))[1]["public_key"]
    phone, replacement = push.phone(key), push.phone(key)
    ada = await visit("/api/server", url=base, size=PHONE, permissions=["notifications"])
    page, context = ada.page, ada.page.context
    await context.add_init_script(TRAY + SUBSCRIBING % json.dumps([phone.subscription, list(decoded(key))]))
    await ada.go(f"/n/{night.id}")
    await page.get_by_label("Your name").fill("Ada")
    await page.get_by_label("Your name").press("Enter")
    await ada.sees(m.push.for_rounds())
    await ada.check_screen()
    assert context.service_workers == []
    await ada.press(str(m.push.turn_on()))
    await ada.sees(m.push.on())
    user = (await night.whole())["entrants"][-1]["id"]

    tools, found = await context.new_cdp_session(page), asyncio.Queue()
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda said: [*map(found.put_nowait, said["registrations"])],
    )
    await tools.send("ServiceWorker.enable")
    to_worker = {"origin": club.url, "registrationId": (await found.get())["registrationId"]}

    async def deliver(notice):
        await tools.send("ServiceWorker.deliverPushMessage", to_worker | {"data": json.dumps(notice)})

    async def is_connected():
        return bool(club.server.connections.count(user))

    await ada.go("/api/server")  # No script of ours runs here.
    await until(is_connected, False)
    (table,) = await night.start()
    await phone.asked.wait()
    (notice,) = await phone.received()
    for is_repeat in (False, True):
        await tools.send("ServiceWorker.stopAllWorkers")
        await deliver(notice)
        await until(lambda: page.evaluate(SHOWN), [["Tuesday", notice["body"], is_repeat]])

    await ada.go("/me")
    await expect(page.get_by_label(str(m.lobby.notify()))).to_be_checked()
    worker = context.service_workers[-1]
    await worker.evaluate(DISPATCH, ["notificationclick", {}])
    await expect(page).to_have_url(f"{base}/t/{table['table']}")
    await until(lambda: page.evaluate(SHOWN), [])
    assert len(context.pages) == 1

    await ada.go("/me")
    await page.evaluate("""localStorage["fivehundred/cards.language"] = '{"format":1,"value":"fr"}'""")
    async with page.expect_response("**/api/me/push"):
        await page.reload()
    owed = PushNotice(title=m.common.title(), body=m.push.on(), path="/", tag="a")
    await club.server.notices.owe("a", [user], owed)
    assert [each["body"] for each in await phone.received()] == [m.push.on().text("fr")]

    is_french = "navigator.serviceWorker.ready.then((r) => r.active.scriptURL.endsWith('fr'))"
    await until(lambda: page.evaluate(is_french), True)
    worker = next(each for each in context.service_workers if each.url.endswith("fr"))
    change = {"oldSubscription": phone.subscription, "newSubscription": replacement.subscription}
    await worker.evaluate(DISPATCH, ["pushsubscriptionchange", change])
    await club.server.notices.owe("b", [user], owed)
    assert [each["language"] for each in await replacement.received()] == ["fr"]
    assert await phone.received() == []

    token = await page.evaluate("JSON.parse(localStorage['fivehundred/cards.identity']).value.token")
    await page.request.delete(f"{base}/api/sessions/current", headers={"Authorization": f"Bearer {token}"})
    await until(lambda: page.evaluate("localStorage.subscribed"), None)
    await expect(page.get_by_label(m.lobby.notify().text("fr"))).not_to_be_checked()
    assert await club.server.notices.subscribers([user]) == set()


async def test_a_refusal_and_an_iphone_are_told_what_to_do(club, visit):
    ada = await visit("/api/server", url=club.url, size=PHONE)
    await ada.page.add_init_script("""
      Object.defineProperty(Notification, "permission", { value: "default" });
      Notification.requestPermission = async () => "denied";""")
    await ada.go("/me")
    await ada.touch(ada.page.get_by_label(str(m.lobby.notify())))
    await ada.sees(m.push.blocked())
    await ada.page.add_init_script("delete window.Notification; navigator.standalone = false;")
    await ada.page.reload()
    await ada.sees(m.push.install_first())
