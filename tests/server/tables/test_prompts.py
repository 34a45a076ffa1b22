"""What each viewer is asked or told. The state machine holds every answer to be a listed action."""

import pytest

from fivehundred_words import m, sentences
from tests.server.club import win_the_auction


@pytest.fixture
def club(club):
    club.auth = {"prompts": True}
    return club


async def shown(guest):
    """Each prompt's kind, with its answers' commands."""
    await guest.hear_all()
    prompts = guest.updates[-1]["prompts"]
    return [(each["kind"], *(answer["command"] for answer in each.get("answers", ()))) for each in prompts]


def texts(guest):
    return [each["text"] for each in guest.updates[-1]["prompts"]]


async def test_before_the_start(club):
    north, east = await club.seated(2, private=True, deals=[])
    late = await club.spectator(north.table)
    assert await shown(east) == [("waiting", "table.ready", "table.fill")]
    assert texts(east) == [str(m.prompt.empty_seats(count=2))]
    fills = [guest.updates[-1]["prompts"][0]["answers"][1] for guest in (north, east)]
    assert [fill.get("caution") for fill in fills] == [None, str(m.action.friends_may_come())]
    assert await shown(late) == [("waiting",), ("way_in", "table.join")]

    await north.do("table.fill")
    assert await shown(late) == [("waiting",), ("way_in", "table.join", "table.knock")]
    await late.do("table.knock")
    assert await shown(late) == [("waiting",), ("asked",)]
    assert (await shown(north))[0] == ("knock", "table.answer_knock", "table.answer_knock")
    assert (await shown(east))[0] == ("knock",)
    assert texts(east)[1] == str(m.prompt.not_ready(names=["North", m.prompt.you()]))


async def test_in_a_game(club):
    north, east, south, west = players = await club.game(private=True)
    assert await shown(north) == []
    await win_the_auction(players)
    await north.do("offer", kind="claim")
    assert await shown(east) == [("offer", "answer", "answer")] and await shown(south) == [("offer",)]
    claim = m.news.offered(name="North", kind="claim", to_lose=False)
    assert texts(south) == [str(sentences(claim, m.prompt.answer_awaited(names=["East", "West"])))]

    await east.do("table.pause")
    assert await shown(north) == [("paused", "table.resume")]
    await east.do("table.resume")
    await west.close()
    await north.sees_seat(3, present=False)
    assert await shown(north) == [("away", "table.stand_in")]
    assert north.updates[-1]["prompts"][0]["to_act"] == 3
    await south.do("table.stand_in", seat=2)
    assert (await shown(south))[0] == ("stand_in", "table.back")
    assert south.news()[-1] == str(m.news.stand_in_asked(name="South"))
