from fivehundred_server.clock import DAY
from fivehundred_words import m
from tests.server.conftest import club  # noqa: F401
from tests.server.test_daily import TODAY, known_cards, one_hand  # noqa: F401

# ruff: noqa: F811


async def test_the_daily_deal_is_left_resumed_and_compared_in_plain_mode(club, one_hand, fivehundred, invoke):
    options = ("--server", club.url, "--name", "Ada")
    ada = await fivehundred("daily", "--pace", "instant", *options)
    await ada.expect("Your turn to bid")
    await ada.answer("leave for good", "cannot be given up")
    await ada.answer("lobby", "The daily deal, ")
    ada.type("daily")
    await ada.play_to_the_end()
    await ada.expect("Guests are not ranked")
    shared = (await ada.expect(rf"Five Hundred daily deal {TODAY}: \d+%, unranked$"))[0]
    table = (await ada.expect(r"fivehundred review (\w+)"))[1]
    assert await ada.finish() == (0, "")

    assert (await invoke("replay", table, *options)).exit_code == 0
    refused = await invoke("replay", table, "--server", club.url, "--name", "Bob")
    assert "when you have finished it" in refused.stderr
    club.now += DAY
    assert shared in (await invoke("daily", "yesterday", *options)).stdout
    assert (
        m.daily.to_share().text("fr") in (await invoke("daily", "Hier", "--language", "fr", *options)).stdout
    )
    assert "such as 2027-01-15" in (await invoke("daily", "soon", *options)).stderr
