from fivehundred import replay
from fivehundred.bots.protocol_adapter import KnowledgeTracker
from fivehundred_words import m
from tests.deals import as_json, deal
from tests.server.club import win_the_auction
from tests.server.guests import play_until


async def test_a_whole_game_reaches_the_archive_and_replays(either_club):
    players = await either_club.game(pace="instant")
    north, watcher = players[0], await either_club.spectator(players[0].table)
    assert (await either_club.record(north.table))[0] == 404
    await play_until(players, "over")
    await watcher.sees(phase="over")
    status, record = await either_club.record(north.table)
    assert status == 200 and [player["id"] for player in record["players"]] == [p.id for p in players]
    assert list(replay(record).scores) == record["scores"] == watcher.view["scores"]
    first = watcher.updates[0]["seq"]
    assert [update["seq"] for update in watcher.updates] == list(range(first, first + len(watcher.updates)))
    assert [e["type"] for e in watcher.updates[-1]["events"]] == [
        "card",
        "trick_won",
        "hand_scored",
        "game_over",
    ]


async def test_a_move_happens_once(either_club):
    north, east, *_ = await either_club.game()
    turn = north.view["turn"]
    await north.do("bid", turn=turn, bid="7H")
    await east.do("bid", bid="PASS")
    await north.do("bid", turn=turn, bid="7H")
    assert await north.refused("bid", turn=turn, bid="8H") == "stale"
    assert await east.refused("bid", turn=turn, bid="7H") == "stale"
    assert await north.refused("bid", turn=-1, bid="7H") == "stale"
    assert len(north.view["bids"]) == 2


async def test_a_move_is_judged_in_order(club):
    north, east, *_ = await club.game()
    watcher = await club.spectator(north.table)
    assert await watcher.refused("bid", turn=99, bid="7H") == "forbidden"
    assert await east.refused("play", turn=99, card="JK") == "stale"
    assert await east.refused("play", card="JK") == "not_your_turn"
    assert await north.refused("play", card="JK") == "illegal_move"


async def test_a_refusal_teaches_the_rule(club):
    hands = deal(north="AD", east="JD 5D", kitty="5S 5C 4D")
    players = await club.game(deals=[as_json(hands)])
    await win_the_auction(players)
    await players[0].do("play", card="AD")
    ack = await players[1].send("play", card="JD")
    assert ack["error"]["message"] == str(m.error.follow_with_trump(suit="D", card="JD"))


async def test_the_exchange_marks_the_kitty_and_a_misere_warns_of_the_joker(club):
    players = await club.game(rules="classic joker_nomination=yes")
    north = players[0]
    assert north.you["legal"]["bid_values"]["OMIS"] == 500
    await win_the_auction(players, "OMIS", discards=())
    await north.sees(phase="exchange", out=[2], needed=0)
    assert sorted(north.you["kitty"]) == ["4D", "5C", "5S"]
    assert north.you["warning"]["card"] == "JK"
    assert north.you["legal"] == {"discard": 3, "suits": ["S", "C", "D", "H"]}
    await north.do("discard", cards=["AH", "KH", "QH"], joker_suit="C")
    assert north.events("discarded") == [{"type": "discarded", "seat": 0, "joker_suit": "C"}]
    assert north.view["joker_suit"] == "C"


async def test_updates_tell_a_program_all_that_its_seat_knows(club):
    players = await club.game()
    await win_the_auction(players)
    for seat in (0, 1, 2, 3, 0, 1):
        await players[seat].move()
    known = (await club.state(players[0].table)).game.knowledge(2)
    await players[2].hear_all()
    for guest in (players[2], await club.window(players[2])):
        follower = KnowledgeTracker()
        for update in guest.updates:
            follower.see(update)
        assert follower.knowledge == known


async def test_a_relaxed_table_holds_the_summary_for_everyone_present(club):
    players = north, east, south, west = await club.game(pace="relaxed", turn_seconds=0)
    for player in players:
        await player.do("bid", bid="PASS")
    await club.wait(seconds=30)
    assert (north.view["phase"], north.view["waiting_for"]) == ("scored", [0, 1, 2, 3])
    summary = north.view["turn"]
    for player in (north, east, south):
        await player.do("table.go_on")
    await club.wait(seconds=30)
    assert north.view["waiting_for"] == [3]
    await west.close()
    await north.sees(phase="auction")
    await north.do("table.go_on", turn=summary)
    assert len(north.events("went_on")) == 3


async def test_bots_are_slower_at_a_relaxed_pace(club):
    (normal,), (relaxed,) = await club.game(1), await club.game(1, pace="relaxed")
    await normal.move()
    await relaxed.move()
    await club.wait(seconds=1)
    assert (len(normal.view["bids"]), len(relaxed.view["bids"])) == (2, 1)


async def test_a_restart_resumes_every_table(either_club):
    players = await either_club.game()
    await win_the_auction(players)
    turn = players[0].view["turn"]
    await players[0].do("play", card="JK")
    await players[1].do("chat", text="Nice lead")
    await players[1].hear_all()
    before = players[1].you
    await either_club.restart()
    north, east = [await either_club.window(player) for player in players[:2]]
    assert east.you == before
    assert [line["text"] for line in east.updates[0]["history"]["chat"]] == ["Nice lead"]
    await north.do("play", turn=turn, card="JK")
    await east.move()
    assert len(east.view["trick"]) == 2
