import re
import subprocess
import sys
from contextlib import AsyncExitStack

import aiohttp
import pytest
from playwright.async_api import expect

from fivehundred_words import m
from tests.server.club import concede
from tests.server.test_proxy import Proxy
from tests.web.browsing import DESKTOP, PHONE

MARKUP = "<img src=x onerror=alert(1)>"


async def test_markup_in_names_and_chat_stays_text(club, visit):
    onlooker = await visit("/more")
    ada = await visit("/more")
    await ada.press("Quick play")
    await ada.page.get_by_label("Your name").fill(MARKUP)
    await ada.press("Go on")
    await ada.page.get_by_label("Message").fill(MARKUP)
    await ada.press("Send")
    await onlooker.sees(f"{MARKUP}'s table")
    await onlooker.follow("Watch")
    await ada.press("Start with bots")
    await onlooker.sees(MARKUP, ".seat")
    await onlooker.sees(f"{MARKUP} {MARKUP}", ".chat")
    await expect(ada.page).to_have_title(re.compile(re.escape(MARKUP)))
    await ada.press("Menu", "Concede the game", "Concede the game")
    await ada.follow("Replay and coach")
    await ada.sees(MARKUP, ".board")
    assert [await each.page.locator("img").count() for each in (ada, onlooker)] == [0, 0]


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_the_pages_around_a_game_are_accessible(club, visit, size):
    await club.seated(2, name="W" * 40)
    ada = await visit(size=size)
    for path, words in (
        ("/rules", "Glossary"),
        ("/leaders", "Nobody has"),
        ("/me", "Register"),
        ("/more", "2 free seats"),
        ("/", "2 free seats"),
    ):
        await ada.go(path)
        await ada.sees(words)
        await ada.check_screen()
    await ada.press("Play with friends")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("Go on")
    if size == PHONE:
        await ada.press("QR code")
    await expect(ada.page.get_by_role("img", name="QR code")).to_be_visible()
    await ada.check_screen()
    await ada.press("North:", "Novice bot", "Settings")
    await ada.page.get_by_role("combobox", name="Rules").select_option(label="Australian")
    await ada.check_screen()
    await ada.press("Save")
    await ada.sees("Australian")
    await ada.sees("novice bot")


async def test_the_waiting_room_offers_what_the_server_allows(club, visit):
    host = await club.member("Nora")
    table = (await host.do("table.create", rated=True))["table"]
    ada = await visit(f"/t/{table}")
    await ada.sees("it is for people with an account")
    await host.do("table.configure", table=table, rated=False)
    await ada.sit("Ada")
    await ada.press("East:", "Novice bot", "East:")
    await expect(ada.page.get_by_role("dialog").get_by_role("button")).to_have_text(
        ["", "Swap seats with Magpie"]
    )
    await host.do("table.leave", table=table)
    await ada.press("Remove")
    await ada.sees("Waiting for 3 more players.")


async def test_an_invitation_is_copied_over_plain_http_and_says_who_can_reach_it(club, visit):
    (host,) = await club.seated(1)
    friend = await visit(f"/t/{host.table.upper()}).")
    assert (
        await friend.page.evaluate("[isSecureContext, !!navigator.clipboard, !!crypto.subtle]") == [False] * 3
    )
    await friend.press("Copy link")
    await friend.page.get_by_label("Message").press("Control+v")
    await expect(friend.page.get_by_label("Message")).to_have_value(f"{friend.url}/t/{host.table}")

    local = await visit(f"/t/{host.table}", url=club.url)
    await local.sees("This link works only on this computer")
    await club.restart(public_url="https://cards.example.org")
    await local.page.reload()
    await expect(local.page.get_by_label("Invite link")).to_have_value(
        f"https://cards.example.org/t/{host.table}"
    )


async def test_a_relative_plays_through_an_https_proxy(club, visit, tmp_path, pytestconfig):
    async with AsyncExitStack() as stack:
        proxy = Proxy(tmp_path, stack)
        proxy.configure((pytestconfig.rootpath / "docs/host/hosting.md").read_text(), club.url)
        await proxy.start()
        await club.restart(public_url=proxy.url)
        host = await visit(url=club.url)
        await host.press("Play with friends")
        await host.page.get_by_label("Your name").fill("Ada")
        await host.press("Go on")
        link = await host.page.get_by_label("Invite link").input_value()
        assert link.startswith(f"{proxy.url}/t/")
        aunt = await visit(link.removeprefix(proxy.url), url=proxy.url, size=PHONE, ignore_https_errors=True)
        await aunt.sit("Bea")
        await aunt.press("I’m ready")
        await host.press("Start with bots")
        await expect(aunt.page.locator(".hand button")).to_have_count(10)


async def test_a_dead_link_says_so_and_an_old_one_leads_to_its_game(club, visit):
    ada = await visit("/no/such/page")
    await ada.sees("No such page")
    await ada.go("/t/zzzzzzzzzz")
    await ada.sees("There is no such table")
    players = await club.game()
    await concede(players, 1)
    await club.record(players[0].table)
    await club.close()
    for file in club.config.data_dir.glob("live.db*"):
        file.unlink()
    await club.open()
    await ada.go(f"/t/{players[0].table}")
    await ada.sees(str(m.result.conceded(names=["East", "West"])))


async def test_a_screen_that_did_not_load_can_be_tried_again_and_recovers_by_itself(visit):
    ada = await visit("/more")
    await ada.sees("Leaders")
    lost, try_again = [], str(m.common.try_again())
    await ada.page.route(
        re.compile("/(assets|api)/"),
        lambda route: route.abort() if any(part in route.request.url for part in lost) else route.continue_(),
    )
    # Its code and then its data come by themselves. The page's first words are asked for by hand.
    for parts, begin in (
        (["/assets/", "/api/"], ada.follow("Leaders")),
        (["/leaderboard"], ada.page.reload()),
    ):
        lost += parts
        await begin
        await expect(ada.button(try_again)).to_be_visible()
        lost.clear()
        await ada.sees("Nobody has")
    lost += ["/en-first-", "/api/"]
    await ada.page.reload()
    await expect(ada.page.get_by_text(str(m.lobby.not_loaded()))).to_be_visible()
    lost.remove("/en-first-")
    await ada.follow(try_again)
    await expect(ada.page.get_by_role("heading", name="Leaders")).to_be_visible()


async def test_display_settings_are_kept(visit):
    ada = await visit("/me")
    await ada.page.get_by_label("Four-colour suits").check()
    await ada.page.get_by_label("Large print").check()
    await ada.go("/")
    await expect(ada.page.locator(".fan .ink-D")).to_have_css("color", "rgb(22, 80, 192)")
    await expect(ada.page.locator(".fan .ink-D text")).to_have_attribute("font-size", "54")


async def test_the_page_is_small_and_has_a_strict_policy(club):
    async with aiohttp.ClientSession(club.url, auto_decompress=False) as session:
        async with session.get(
            "/", headers={"Accept-Encoding": "identity", "Accept-Language": "fr"}
        ) as reply:
            policy, page = reply.headers["Content-Security-Policy"], await reply.read()
        sizes = [len(page)]
        for asset in re.findall(r'"(/assets/[^"]+)"', page.decode()):
            async with session.get(asset) as reply:
                assert reply.status == 200
                sizes.append(len(await reply.read()))
    # The page, its icon, one script, one style sheet and its words. The table and other screens come later.
    assert len(sizes) == 5 and sum(sizes) < 79_200
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_the_wire_types_are_the_servers(pytestconfig):
    kept = "(w.ROOT / 'clients/web/src/wire.ts').read_text()"
    script = f"import wire_types as w; raise SystemExit(w.typescript_source() != {kept})"
    done = subprocess.run([sys.executable, "-c", script], cwd=pytestconfig.rootpath / "scripts")
    assert done.returncode == 0, "Run: .venv/bin/python scripts/wire_types.py"
