from tests.server.archive.test_reviews import BLUNDER, coach  # noqa: F401
from tests.server.club import LAYDOWN, NAMES
from tests.server.conftest import club  # noqa: F401
from tests.server.practice.overbidder import everyone_overbids

# ruff: noqa: F811


async def test_a_finished_game_leads_to_its_review_a_mistake_and_the_hand_again(
    club, coach, fivehundred, monkeypatch
):
    everyone_overbids(monkeypatch)
    east, _, west = others = [await club.guest(name) for name in NAMES[1:]]
    table = (await east.do("table.create", deals=[LAYDOWN]))["table"]
    for seat, guest in enumerate(others, 1):
        await guest.do("table.join", table=table, seat=seat)
        await guest.do("table.ready")
    ada = await fivehundred("join", table, "--server", club.url, "--name", "Ada")
    await ada.answer("ready", "Your turn to bid")
    await ada.answer("mistakes", "when the game is over")
    await ada.answer("pass", "(?i)pass")
    await east.sees(to_act=1)
    await east.do("offer", kind="concede")
    await west.do("answer", offer=east.view["offer"]["id"], accept=True)
    coach.will(BLUNDER)
    await ada.expect("Type mistakes")
    await ada.answer("mistakes", "In hand 1 you passed")
    await ada.answer("6 spades", "another move|may be as good")
    assert "Ten tricks" not in ada.output
    await ada.answer("10 hearts", "Ten tricks")
    await ada.answer("", "Back at the table")
    await ada.expect("For puzzles on it: puzzle bid")
    await ada.answer("review", "Pass by Ada was a blunder")
    await ada.answer("replay", "Ada: +Joker")
    await ada.answer("practise 2", "from 1 to 1")
    await ada.answer("practise", "Hand 1 again")
    await ada.expect("Your turn to bid")
