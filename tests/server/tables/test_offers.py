from fivehundred import replay
from tests.deals import as_json, deal
from tests.server.club import win_the_auction


async def offer(player, kind):
    await player.do("offer", kind=kind)
    return player.view["offer"]["id"]


async def test_a_claim_shows_the_hand_and_needs_both_opponents(either_club):
    players = north, east, south, west = await either_club.game()
    await win_the_auction(players)
    claim = await offer(north, "claim")
    await either_club.restart()
    east, south, west = [await either_club.window(player) for player in (east, south, west)]
    assert east.view["offer"]["cards"] == north.you["hand"]
    assert await south.refused("answer", offer=claim, accept=True) == "forbidden"
    await east.do("answer", offer=claim, accept=True)
    assert east.view["offer"]["waiting_for"] == [3]
    for _ in range(2):
        await west.do("answer", offer=claim, accept=True)
    (scored,) = west.events("hand_scored")
    assert (scored["tricks"], scored["points"], scored["ended_by"]) == ([10, 0], [250, 0], "claim")


async def test_a_declined_claim_leaves_play_where_it_was(club):
    players = north, east, _, west = await club.game()
    await win_the_auction(players)
    claim = await offer(north, "claim")
    await east.do("answer", offer=claim, accept=False)
    assert "offer" not in east.view and east.view["to_act"] == 0
    assert await west.refused("answer", offer=claim, accept=True) == "stale"
    await north.do("offer", kind="claim")
    assert "offer" not in north.view and "claim" not in north.you["offers"]


async def test_an_offer_lapses_as_declined_and_holds_the_clock_meanwhile(club):
    north, *_ = await club.game(turn_seconds=10)
    await club.wait(seconds=4)
    await offer(north, "concede")
    await club.wait(seconds=30)
    assert [event["accepted"] for event in north.events("offer_closed")] == [False]
    assert north.view["deadline"] == club.now + 6000 and north.view["bids"] == []


async def test_a_move_declines_an_offer(club):
    north, east, _, west = await club.game()
    concession = await offer(east, "concede")
    assert await north.refused("offer", kind="concede") == "forbidden"
    await north.move()
    assert await west.refused("answer", offer=concession, accept=True) == "stale"


async def claim_against_bots(club, north):
    (player,) = await club.game(1, deals=[as_json(deal(north=north, kitty="5S 5C 4D"))])
    await player.do("bid", bid="10H")
    await club.wait(seconds=3)
    await player.do("discard", cards=["5S", "5C", "4D"])
    await offer(player, "claim")
    await club.wait(seconds=1)
    return player.events("offer_closed")[0]["accepted"]


async def test_bots_accept_only_a_claim_that_they_can_prove(club):
    assert await claim_against_bots(club, "JK JH JD AH KH QH TH 9H 8H 7H")
    assert not await claim_against_bots(club, "JK JH JD AH KH QH TH 9H 8H 6S")


async def test_a_take_back_goes_back_to_before_the_askers_last_move(club):
    players = north, east, _, west = await club.game(private=True)
    await win_the_auction(players)
    turn = north.view["turn"]
    await north.do("play", card="7H")
    await east.move()
    take_back = await offer(north, "take_back")
    for player in (east, west):
        await player.do("answer", offer=take_back, accept=True)
    await north.sees(trick=[], to_act=0)
    assert north.view["turn"] > turn and "7H" in north.you["hand"]
    await north.do("play", turn=turn, card="7H")
    assert north.view["trick"] == []


async def test_no_take_back_crosses_the_kitty_or_a_deal_or_the_tables_rule(club):
    players = await club.game(private=True)
    await win_the_auction(players, discards=())
    assert await players[0].refused("offer", kind="take_back") == "illegal_move"
    assert "take_back" not in players[0].you["offers"]
    players = await club.game(private=True, pace="instant")
    for player in players:
        await player.do("bid", bid="PASS")
    await players[3].sees(dealer=0)
    assert await players[3].refused("offer", kind="take_back") == "illegal_move"
    public, *_ = await club.game()
    await public.move()
    assert await public.refused("offer", kind="take_back") == "forbidden"


async def test_a_concession_needs_the_partner(club):
    north, east, south, _ = await club.game()
    await north.move()
    concession = await offer(north, "concede")
    assert await east.refused("answer", offer=concession, accept=True) == "forbidden"
    await south.do("answer", offer=concession, accept=True)
    assert (south.view["phase"], south.view["winner"], south.view["outcome"]) == ("over", 1, "conceded")
    _, record = await club.record(north.table)
    assert replay(record).winner == 1 and record["hands"][0]["ended_by"] == "concession"
