"""Whatever changes the game is told, by name."""

from fivehundred_server.clock import SECOND
from fivehundred_words import m
from tests.server.club import concede, win_the_auction


async def test_an_offer_says_who_answered_and_how_it_ended(club):
    north, east, _, west = players = await club.game(turn_seconds=0)
    await win_the_auction(players)
    await north.do("offer", kind="claim")
    offer = north.view["offer"]["id"]
    await east.do("answer", offer=offer, accept=True)
    await west.do("answer", offer=offer, accept=False)
    await north.do("offer", kind="concede")
    await club.wait(30 * SECOND)
    await east.do("offer", kind="concede")
    await north.move()
    assert [(e["name"], e["accept"]) for e in north.events("offer_answered")] == [
        ("East", True),
        ("West", False),
    ]
    assert [event["why"] for event in north.events("offer_closed")] == ["declined", "lapsed", "overtaken"]
    told = [m.news.offer_answered(name=name, accept=name == "East") for name in ("East", "West")]
    assert " ".join(map(str, [*told, m.news.offer_closed(kind="claim", why="declined")])) in " ".join(
        north.news()
    )
    assert " ".join(north.news()).count(str(told[1])) == 1


async def test_a_change_of_settings_says_who_and_what(club):
    (north,) = await club.seated(1)
    await north.do("table.configure", turn_seconds=20, rules="australian", hints=False, name="Ours")
    (event,) = north.events("settings")
    assert event["name"] == "North"
    assert event["changes"] == [
        "Name: Ours",
        "Rules: Australian",
        "Clock: 20 seconds a move",
        "Hints: not allowed",
    ]


async def test_the_clocks_move_is_told_from_a_stand_ins_and_credited_to_a_bot(club):
    north, east, *others = players = await club.game(turn_seconds=5)
    await east.do("table.stand_in", seat=1)
    await club.wait(6 * SECOND)
    assert [(bid["by_bot"], bid.get("timeout")) for bid in north.events("bid")] == [
        (True, True),
        (True, None),
    ]
    assert north.events("stand_in")[0]["by"] == "East"
    for player in others:
        await player.do("bid", bid="PASS")
    await concede(players, 0)
    assert north.view["summary"]["bidder"] == "A bot"


async def test_a_stand_in_that_was_asked_for_outlasts_a_reconnection(either_club):
    north, east = await either_club.game(2, turn_seconds=0)
    await east.do("table.stand_in", seat=1)
    await east.close()
    await north.sees_seat(1, present=False)
    east = await either_club.window(east)
    await east.do("table.watch")
    assert east.view["seats"][1]["present"] and east.view["seats"][1]["stand_in"]
    await east.do("table.back")
    assert "stand_in" not in east.view["seats"][1]
