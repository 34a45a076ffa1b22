import asyncio
import re
from pathlib import Path

from playwright.async_api import expect

from fivehundred_words import m
from tests.server.tournaments.evening import Evening
from tests.web.browsing import PHONE

MARKUP = "<b>Tea</b> is at nine"
MISFITS = (Path(__file__).parent / "misfits.js").read_text()


async def fill(visitor, **fields):
    for name, value in fields.items():
        await visitor.page.locator(f"input[name={name}]").last.fill(str(value))


async def unfold(visitor, title):
    await visitor.touch(visitor.page.locator("summary", has_text=title))


async def enter(visit, path, name):
    player = await visit(path, size=PHONE)
    await player.page.get_by_label("Your name").fill(name)
    await player.press("Enter")
    await player.sees(str(m.night.keep_open()))
    return player


async def test_a_volunteer_runs_an_evening_from_a_phone(club, visit):
    director = await visit("/more", size=PHONE)
    await director.follow("Club night")
    await unfold(director, "More settings")
    await fill(director, name="Dot", title="Friday", rounds=2, hands=1)
    await director.page.get_by_role("combobox", name="Bots").select_option(label="Steady")
    await director.page.locator("select[name=pace]").select_option('"instant"')
    await director.check_screen()
    await director.press("Make the club night")
    night = (await director.page.get_by_label("Invite link").input_value()).removeprefix(director.url)
    await expect(director.button("Start round 1")).to_be_disabled()
    await director.check_screen()
    ada = await enter(visit, night, "Ada")
    await ada.check_screen()

    # A round calls a player who has wandered off, even after a reload, and the clock stops for a pause.
    await ada.go("/")
    await ada.sees("Taking entries", ".your-games")
    await director.press("Start round 1")
    await ada.sees("Your partner is", "main")
    await ada.check_screen()
    await ada.press("I’m ready")
    await expect(ada.page.locator(".round-clock")).to_have_text(re.compile(r"1\d:\d\d"))
    await director.press("Add time…", "Add to this round")
    await expect(ada.page.locator(".round-clock")).to_have_text(re.compile(r"2\d:\d\d"))
    assert await ada.page.evaluate(MISFITS) == []
    await director.press("Announce…")
    await fill(director, text=MARKUP)
    await director.press("Tell everyone", "Pause")
    await ada.sees(f"From the director: {MARKUP}")
    await ada.sees("The director has paused the game.")
    await ada.check_screen()
    await director.press("Resume")
    await director.sees(str(m.night.tables_playing(playing=1, count=1)))
    await director.check_screen()
    first = ada.table
    await ada.go(night)
    await expect(ada.page).to_have_url(re.compile(f"/t/{first}$"))
    await director.follow("Watch table 1")
    await director.sees("You are watching.")
    await director.follow("Standings")
    await ada.play_to_the_end()
    await ada.sees(str(m.night.between(round=1, next=2)))
    await ada.sees("Shuffle checked")
    await expect(ada.page.locator(".afterwards :is(a, button)")).to_have_text(
        ["Standings", "Your mistakes", "Replay and coach"]
    )
    await ada.check_screen()

    # The next round takes her on from the finished table. A latecomer takes over a bot, and she is removed.
    await director.press("Start round 2")
    await ada.sees("round 2, table 1")
    bea = await club.guest("Bea", protocol=2)
    await bea.do("tournament.enter", tournament=night.removeprefix("/n/"))
    await unfold(director, "Players (2)")
    await director.touch(
        director.page.locator(".entrants li", has_text="steady bot").first.get_by_role("button")
    )
    await director.press("Substitute…", "Substitute now")
    await ada.sees("Bea", "main")
    await director.press("Change Ada", "Remove…", "Remove them")
    await ada.follow("Standings")
    await ada.sees(str(m.night.you_were_removed()))
    await director.press("Change Ada", "Let back in", "End table 1", "End the game")
    await ada.sees("Final standings")

    await unfold(director, "Round 1’s results")
    await director.press("Correct table 1")
    seats = (await club.record(first))[1]["players"]
    side = [each["name"] for each in seats].index("Ada") % 2
    await fill(director, **{f"side{side}": 990, f"side{1 - side}": -10}, note="A revoke")
    await director.press("Correct the result")
    await ada.sees("A revoke")
    await expect(ada.page.locator(".rankings .own .figure")).to_have_text("990")
    await ada.check_screen()
    await director.check_screen()
    async with ada.page.expect_download() as download:
        await ada.press("Spreadsheet")
    assert '1,"Ada",990,990,0' in await asyncio.to_thread((await (await download.value).path()).read_text)
    for screen, words in (
        ("board", "A revoke"),
        ("sheet", "Table 1 was corrected"),
        ("ladder", "after 1 night"),
    ):
        await ada.go(f"{night}/{screen}")
        await ada.sees(words)
        await ada.check_screen()
    await ada.go(f"/u/{seats[[each['name'] for each in seats].index('Ada')]['id']}")
    await ada.follow(str(m.history.placing(rank=1, out_of=2)))
    await director.press("Same again next week")
    await ada.follow("Go to the next night")
    await ada.press("Enter", "Withdraw…", "Withdraw now")
    await ada.sees(str(m.night.not_entered()))
    assert ada.page.url == director.page.url != ada.url + night


async def test_a_duplicate_is_sealed_until_its_round_is_over_and_then_shown_hand_by_hand(club, visit):
    evening = await Evening(club).open(0, "duplicate", rounds=1)
    ada = await enter(visit, f"/n/{evening.id}", "Ada")
    ada_id = (await evening.whole())["entrants"][0]["id"]
    await evening.arrive("Bea", **{"with": ada_id})
    await ada.press("Play with Bea")
    await ada.sees(str(m.night.pair_agreed(name="Bea")))
    await ada.check_screen()
    for _ in range(6):
        await evening.arrive()
    own, other = sorted(await evening.start(), key=lambda table: ada_id not in table["seats"])
    missing = []
    ada.page.on("response", lambda reply: reply.status == 404 and missing.append(reply.url))
    await ada.sees("Your partner is Bea", "main")
    # Any sign that she is there does for saying that she is ready.
    await ada.page.keyboard.press("Shift")
    await asyncio.gather(evening.play(own), ada.play_to_the_end())
    await ada.sees("open when every table has played these deals")
    await expect(ada.page.locator(".afterwards :is(a, button)")).to_have_text(["Standings"])

    await evening.play(other)
    await ada.sees(str(m.shuffle.checked(set=0)))
    await ada.follow("Standings")
    await unfold(ada, "Round 1, hand by hand")
    (board,) = (await club.api(f"GET /api/tournaments/{evening.id}/rounds/1"))[1]["boards"]
    await expect(ada.page.locator(".matchpoints")).to_have_text(
        [f"{won} of 2 MP" for result in board["results"] for won in result["matchpoints"]]
    )
    await ada.check_screen()
    assert missing == []
    await ada.follow(f"hand 1 at table {other['number']}")
    await expect(ada.page).to_have_url(re.compile(f"/g/{other['table']}#hand-1$"))
    await expect(ada.page.get_by_role("heading", name="Hand", exact=True)).to_be_in_viewport()
    await ada.follow("Round 1 of a club night")
    await ada.sees("Final standings")


async def test_a_round_with_nothing_scored_counts_only_once_its_result_is_entered(club, visit):
    evening = await Evening(club).open(4, rounds=1)
    (table,) = (await evening.skip_round())["tables"]
    night = f"/n/{evening.id}"
    ada = await visit(size=PHONE)
    for screen in ("/board", "/sheet", ""):
        await ada.go(night + screen)
        await ada.sees(str(m.night.no_standings()))
        await expect(ada.page.locator(".rankings")).to_have_count(0)
    await unfold(ada, "Round 1’s results")
    await ada.sees(str(m.night.void_round()))
    await expect(ada.page.locator(".matches .figure")).to_have_count(0)
    await evening.direct("correct", table=table["table"], scores=[100, 50], note="On paper")
    await ada.sees("Final standings")
    await expect(ada.page.locator(".matches .figure")).to_have_text(["100", "50"])


async def test_a_corrected_game_shows_the_result_that_stands_and_who_missed_it(club, visit):
    evening = await Evening(club).open(4, rounds=1)
    (table,) = await evening.start()
    leaver, *others = await evening.sit(table)
    await leaver.do("tournament.withdraw", tournament=evening.id)
    await asyncio.gather(*(guest.play_until("over") for guest in others))
    await evening.until(lambda whole: whole["status"] == "over")
    ada = await visit(f"/t/{table['table']}", size=PHONE)
    await ada.sees("This hand")
    await evening.direct("correct", table=table["table"], scores=[-15, 995], note="A revoke")
    await ada.sees("The director corrected the result to")
    await expect(ada.page.get_by_text("This hand", exact=True)).to_have_count(0)
    await ada.follow("Replay and coach")
    await ada.sees(re.compile("−15, .* 995: A revoke"))
    await ada.sees(f"{leaver.user['name']} missed the game.")
