"""Score pads, on a real server."""

from random import Random

import pytest

from fivehundred import Bid, Rules
from fivehundred_client import Client
from fivehundred_server.backup import backups
from fivehundred_server.clock import HOUR
from fivehundred_server.pads import decisions, views
from fivehundred_server.pads.model import IDLE, apply
from fivehundred_server.protocol import pads as c
from fivehundred_server.protocol.refusals import BadRequest
from fivehundred_words import m
from tests.engine.positions import random_game, random_rules
from tests.server.admin.test_backups import back_up
from tests.server.club import PASSWORD

NAMES = ["Nan", "Pop", "Zoé", "<b>Max"]


def on_pad(rules, *hands, dealer=0):
    """The pad after these hands, each as the fields of a command, with no server."""
    created = c.Create(names=tuple("ABCDEF"[: rules.players]), dealer=dealer)
    pad = apply("p", None, "", decisions.create("u", created, rules), 0)
    for number, fields in enumerate(hands, 1):
        command = c.Score(pad="p", **{"hand": number} | fields | {"bid": Bid(fields["bid"])})
        pad = apply("p", pad, "", decisions.decide(pad, "u", command), 0)
    return views.whole(pad)


def hand(bid, seat, *tricks, **more):
    return {"bid": bid, "seat": seat, "tricks": tricks, **more}


def test_a_pad_agrees_with_a_game_that_was_played_under_any_rules():
    random, ended = Random(26), 0
    for _ in range(60):
        *_, game = random_game(random, rules := random_rules(random), hands=4)
        tallies = [line.hand.tally for line in game.sheet]
        hands = [
            hand(*reversed(contract or (None, "PASS")), *tricks, partner=partner)
            for contract, tricks, partner in tallies
        ]
        pad = on_pad(rules, *hands, dealer=game.sheet[0].hand.deal.dealer)
        assert [line.points for line in pad.sheet] == [line.result.points for line in game.sheet]
        assert (pad.scores, pad.winners, pad.over) == (game.scores, game.winners, bool(game.outcome))
        assert pad.over or pad.dealer == game.next_dealer
        assert bool(pad.why_over) == pad.over
        ended += pad.over
    assert ended > 10


@pytest.mark.parametrize(
    ("rules", "entered", "why"),
    [
        ("classic", hand("7H", 0, 7, 4), m.tally.tricks(total=11, tricks=10)),
        ("classic", hand("7H", 0, 7, 2), m.tally.tricks(total=9, tricks=10)),
        ("classic", hand("MIS", 0, 1, 10), m.tally.tricks(total=11, tricks=10)),
        ("classic", hand("7H", 0, 4, 3, 3), m.tally.sides(sides=2, given=3)),
        ("classic", hand("7H", 4, 7, 3), m.pad_refusal.no_such_seat(number=4, last=3)),
        ("classic", hand("7H", None, 7, 3), m.pad_refusal.needs_seat_and_tricks()),
        ("classic", hand("7H", 0, 7, 3, partner=1), m.error.no_calls()),
        ("classic", hand("DMIS", 0, 0, 10), m.error.bid_not_played(bid=Bid.DOUBLE_MISERE)),
        ("classic", hand("PASS", None, 7, 3), m.tally.must_be_thrown_in()),
        ("all_pass=no_trumps", hand("PASS", None), m.tally.must_be_played()),
        ("all_pass=dealer_bids", hand("PASS", None), m.tally.dealer_must_bid()),
        ("american", hand("6S", 0, 6, 4), m.tally.inkle(bid=Bid.SIX_SPADES)),
        ("players=5", hand("7H", 0, 7, 3, 0, 0, 0, partner=0), m.tally.partner()),
        ("players=5", hand("MIS", 0, 0, 0, 0, 0, 0, partner=1), m.error.call_in_misere()),
    ],
)
def test_a_hand_that_cannot_be_right_is_refused_with_the_reason(rules, entered, why):
    with pytest.raises(BadRequest) as refusal:
        on_pad(Rules.parse(rules), entered)
    assert refusal.value.message == why


def test_it_says_why_a_score_is_what_it_is_and_what_each_side_needs():
    pad = on_pad(Rules(), hand("8NT", 0, 8, 2), hand("MIS", 1, 0, 2))
    assert [str(each) for each in pad.sheet[1].why][1] == "Misère lost"
    assert pad.needs == (
        m.pad_result.needs(points=180, bid=Bid.SEVEN_DIAMONDS, alone=False),
        m.pad_result.needs(points=730, bid=None, alone=False),
    )
    pad = on_pad(Rules.of(win="contract"), hand("10D", 0, 10, 0), hand("6S", 1, 4, 6))
    assert (pad.scores, pad.over, pad.needs[0]) == ((520, 40), False, m.pad_result.needs_a_contract())


def test_hands_that_a_correction_leaves_after_the_end_count_again_when_it_is_changed_back():
    played = [hand("7H", 0, 7, 3), hand("6S", 1, 4, 6)]
    mistake = hand("10NT", 0, 10, 0, hand=1, correct=True)
    pad = on_pad(Rules(), *played, mistake)
    assert (pad.winners, pad.scores, [each.bid for each in pad.uncounted]) == ((0,), (520, 0), ["6S"])
    pad = on_pad(Rules(), *played, mistake, played[0] | {"hand": 1, "correct": True})
    assert (pad.winners, pad.scores, pad.uncounted) == ((), (240, 70), ())


async def test_the_names_say_how_many_play(club):
    ada = await club.guest()
    for names, rules, sides in [("AB", "australian", 2), ("ABCDEF", {"teams": 3}, 3), ("ABCDE", None, 5)]:
        pad = (await ada.do("pad.create", names=list(names), rules=rules))["pad"]
        assert len((await club.api(f"GET /api/pads/{pad}"))[1]["sides"]) == sides
    for fields, why in [
        ({"names": ["A"]}, "pad_refusal.names"),
        ({"names": list("ABCDEFG")}, "request.wrong_field"),
        ({"names": ["A", " "]}, "refusal.blank"),
        ({"names": list("ABC"), "rules": {"players": 4}}, "pad_refusal.names_and_players"),
        ({"names": list("ABC"), "dealer": 3}, "pad_refusal.no_such_seat"),
    ]:
        assert await ada.why_refused("pad.create", **fields) == why


async def test_two_phones_keep_one_sheet_through_a_restart_and_a_restore(either_club, tmp_path):
    club = either_club
    nan, pop = await club.guest("Nan"), await club.guest("Pop")
    pad = (await nan.do("pad.create", names=NAMES, key="k"))["pad"]
    assert (await nan.do("pad.create", names=NAMES, key="k"))["pad"] == pad
    await pop.do("pad.watch", pad=pad.upper())
    for phone, tricks in ((nan, [0, 10]), (pop, [0, 0])):
        await phone.do("pad.score", pad=pad, hand=1, bid="MIS", seat=2, tricks=tricks)
    assert await pop.refused("pad.score", pad=pad, hand=1, bid="7S", seat=2, tricks=[7, 3]) == "stale"
    assert await pop.refused("pad.score", pad=pad, hand=3, bid="PASS") == "stale"
    await pop.do("pad.score", pad=pad, hand=2, bid="8C", seat=0, tricks=[9, 1])
    assert [each["scores"] for each in pop.messages("pad")] == [[0, 0], [250, 0], [510, 10]]
    assert await nan.why_refused("pad.score", pad=pad, hand=3, bid="PASS") == "pad_refusal.game_over"
    for phone in (nan, pop):
        await phone.do("pad.next", pad=pad)
    assert await pop.refused("pad.score", pad=pad, game=1, hand=3, bid="PASS") == "stale"
    await nan.do("pad.score", pad=pad, hand=1, bid="6H", seat=1, tricks=[5, 5])
    _, before = await club.api(f"GET /api/pads/{pad}")
    assert (before["names"], before["wins"], before["dealer"]) == (NAMES, [1, 0], 3)
    assert (await club.api(f"GET /api/pads/{pad}?game=1"))[1]["scores"] == [510, 10]
    assert (await club.api(f"GET /api/pads/{pad}?game=3"))[0] == 404

    await back_up(club.config, tmp_path / "backup.zip")
    await nan.do("pad.undo", pad=pad, hand=1)
    await club.close()
    await backups.restore(club.config, tmp_path / "backup.zip")
    await club.open()
    async with Client(club.url, pop.token) as client:
        await client.send("pad.watch", pad=pad)
        assert client.pads[pad] | {"seq": 0} == before | {"seq": 0}
        assert [row["scores"] for row in (await client.send("pad.mine"))["pads"]] == [[50, -100]]


async def test_an_idle_pad_closes_and_is_kept_until_its_last_keeper_goes(either_club):
    club = either_club
    await club.restart(heartbeat=IDLE // 3)
    account, guest, other = await club.member("Ada"), await club.guest(), await club.guest()
    shared, own = [(await guest.do("pad.create", names=NAMES))["pad"] for _ in range(2)]
    await other.do("pad.score", pad=shared, hand=1, bid="7S", seat=0, tricks=[7, 3])
    await club.wait(IDLE + HOUR)
    await club.server.runtime.deliver()
    assert await other.why_refused("pad.undo", pad=shared, hand=1) == "pad_refusal.closed"
    live = (await guest.do("pad.create", names=NAMES))["pad"]

    await club.api("POST /api/sessions", guest, username="Ada", password=PASSWORD)
    assert {row["id"] for row in (await account.do("pad.mine"))["pads"]} == {shared, own, live}
    _, export = await club.api("GET /api/me/export", account)
    assert sorted(each["scores"] for each in export["pads"]) == [[0, 0], [0, 0], [140, 30]]
    await club.api("DELETE /api/me", account, password=PASSWORD)
    await club.restart(HOUR)
    answers = [await club.api(f"GET /api/pads/{pad}") for pad in (shared, own, live)]
    assert [status for status, _ in answers] == [200, 404, 404]
    assert (answers[0][1]["closed"], answers[0][1]["scores"]) == (True, [140, 30])
    await (await club.window(other, watch=False)).do("pad.forget", pad=shared)
    assert (await club.api(f"GET /api/pads/{shared}"))[0] == 404


async def test_a_finished_game_outlasts_the_live_store(club):
    ada = await club.guest()
    pad = (await ada.do("pad.create", names=NAMES))["pad"]
    await ada.do("pad.score", pad=pad, hand=1, bid="OMIS", seat=1, tricks=[10, 0])
    await club.wait(2000)
    await club.close()
    for file in club.config.data_dir.glob("live*"):
        file.unlink()
    await club.open()
    assert (await club.api(f"GET /api/pads/{pad}"))[1]["winners"] == [1]
