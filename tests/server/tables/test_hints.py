"""Who may have a hint. These servers have no thinkers, so the expert answers without search."""

from fivehundred_words import m
from tests.deals import as_json, deal
from tests.server.guests import http


async def test_unless_the_host_chooses_hints_are_on_while_the_people_are_on_one_team(club):
    def hints():
        return north.view["settings"]["hints"], north.view["settings"].get("hints_auto", False)

    (north,) = await club.seated(1)
    program, friend = await club.guest("Program", bot=True), await club.guest("Friend")
    await program.do("table.join", table=north.table, seat=1)
    await friend.do("table.join", table=north.table, seat=2)
    await north.hear_all()
    assert hints() == (True, True)
    await friend.do("table.change_seat", seat=3)
    await north.hear_all()
    assert hints() == (False, True)
    await north.do("table.configure", hints=True)
    await north.do("table.configure", name="Friday")
    assert hints() == (True, False)
    await north.do("table.configure", hints="auto")
    assert hints() == (False, True)
    assert await north.refused("table.configure", hints="sometimes") == "bad_request"


async def test_hints_that_are_off_are_refused_and_stay_off(club):
    for people, settings in ((4, {}), (1, {"hints": False})):
        north, *_ = await club.game(people, **settings)
        assert await north.refused("hint", turn=north.view["turn"]) == "forbidden"
        assert await north.refused("table.configure", hints=True) == "forbidden"


async def test_a_hint_is_for_the_seat_to_act_alone_and_is_a_move_that_can_be_sent(club):
    north, east, *_ = await club.game(hints=True)
    watcher, turn = await club.spectator(north.table), north.view["turn"]
    await east.hear_all()
    heard = len(east.heard), len(watcher.heard)
    assert await watcher.refused("hint", turn=turn) == "forbidden"
    assert await east.refused("hint", turn=turn) == "not_your_turn"
    assert await north.refused("hint", turn=turn - 1) == "stale"
    answer = await north.do("hint", turn=turn)
    assert answer["reason"].startswith(str(m.reason.sure_tricks(count=10)))
    await club.wait()
    assert (len(east.heard), len(watcher.heard)) == heard
    await north.do(answer["hint"].pop("command"), **answer["hint"])
    assert north.view["bids"] == [{"seat": 0, **answer["hint"]}]


async def test_a_hint_names_the_players_in_its_readers_language(club):
    players = [await club.guest(name) for name in ("Ada", "Bo", "Cy", "Di")]
    await club.begun(players, hints=True, deals=[as_json(deal(south="QS TS 9S QC TC 9C QD TD 9D 8D"))])
    await players[0].do("bid", bid="7H")
    await players[1].sees(to_act=1)
    await players[1].do("bid", bid="PASS")
    cy = await club.window(players[2], language="fr")
    answer = await cy.do("hint", turn=cy.view["turn"])
    assert m.reason.leave_partner(seat=0, bid="7H").naming(["Ada"]).text("fr") in answer["reason"]


async def test_a_forced_move_is_called_that(club):
    north, east, *_ = await club.game(hints=True)
    await north.do("bid", bid="10NT")
    await east.sees(to_act=1)
    answer = await east.do("hint", turn=east.view["turn"])
    assert answer["hint"] == {"command": "bid", "bid": "PASS"}
    assert answer["reason"] == str(m.reason.only_move())


async def test_hints_are_rate_limited(club):
    await club.restart(rate_limits=True)
    north, *_ = await club.game(1)
    for _ in range(20):
        await north.do("hint", turn=north.view["turn"])
    assert await north.refused("hint", turn=north.view["turn"]) == "rate_limited"
    await club.wait(seconds=2)
    await north.do("hint", turn=north.view["turn"])


async def test_every_published_level_can_be_seated_and_plays(club):
    _, published = await http("GET", f"{club.url}/api/rules?protocol=2")
    levels = [level["name"] for level in published["levels"] if level["description"]]
    north = await club.guest("North", protocol=2)
    table = (await north.do("table.create", pace="instant", rules="players=5"))["table"]
    await north.do("table.join", table=table)
    assert await north.refused("table.fill", level="wizard") == "bad_request"
    for seat, level in enumerate(levels, 1):
        await north.do("table.add_bot", seat=seat, level=level)
    await north.do("table.ready")
    await north.play_until("exchange", "play")
    assert [seat["level"] for seat in north.view["seats"][1:]] == ["novice", "steady", "seasoned", "expert"]
    assert {event["seat"] for event in north.events("bid")} == {0, 1, 2, 3, 4}
