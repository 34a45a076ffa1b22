"""The rules from real sheets, at a table and in the archive."""

import json

import pytest

from fivehundred import Card, verify
from fivehundred_words import m
from tests.deals import as_json, deal
from tests.server.club import concede, from_snapshot

# South's three worst cards, which a bot passes too.
PASSED = ["AS", "KS", "QS"]
LOW_PARTNERS = as_json(
    deal(
        north="5S 6S 7S 8S 5D 8D 5H 6H 7H 8H",
        east="AC KC QC JC AH KH QH JH JK JS",
        south="AS KS QS 5C 6C 7C 4D 6D 7D 4H",
        kitty="8C 9C 9D",
    )
)


async def bid(players, calls):
    for call in calls.split():
        await players[0].hear_all()
        await players[players[0].view["to_act"]].do("bid", bid=call)


async def agree(players, seat, kind):
    await players[seat].do("offer", kind=kind)
    offer = players[seat].view["offer"]
    for answerer in offer["waiting_for"]:
        await players[answerer].do("answer", offer=offer["id"], accept=True)


async def passed_cards_heard_by(guest):
    await guest.hear_all()
    heard = json.dumps(guest.heard)
    return [card for card in PASSED if f'"{card}"' in heard or str(m.form.the(value=Card(card))) in heard]


async def test_the_passed_cards_reach_the_two_partners_and_nobody_else(club):
    rules = {"double_misere": True, "target": 1000}
    north, east, south, west = players = await club.game(
        rules=rules, deals=[LOW_PARTNERS], turn_seconds=10, take_backs=True
    )
    others = [east, west, await club.spectator(north.table)]
    others += [await club.window(guest, deltas=True, prompts=True) for guest in others]
    await bid(players, "MIS PASS DMIS PASS PASS")

    await north.hear_all()
    await club.wait(north.view["deadline"] - club.now)
    assert north.you["kitty"] == PASSED == sorted(south.you["discards"])
    assert east.events("discarded") == [
        {"type": "discarded", "seat": 2, "by_bot": True, "timeout": True, "to_partner": True}
    ]
    assert await south.why_refused("offer", kind="take_back") == m.error.take_back_after_passing().id

    await north.do("table.stand_in", seat=0)
    await club.wait(seconds=1)
    assert north.view["phase"] == "play"
    await agree(players, 0, "take_back")
    await north.do("discard", cards=["8S", "7H", "6H"])
    await south.do("play", card="6D")
    for player in (west, north, east):
        await player.move()
    others.append(await club.spectator(north.table))
    await agree(players, 2, "claim")
    others.append(await club.window(east))

    assert others[-1].view["summary"]["points"] == [500, 0]
    assert [await passed_cards_heard_by(guest) for guest in (north, south)] == [PASSED] * 2
    assert [await passed_cards_heard_by(guest) for guest in others] == [[]] * len(others)


@pytest.mark.parametrize(
    ("rules", "calls"),
    [
        ("double misere, misere_joker=discarded", "MIS PASS DMIS PASS PASS"),
        ("misere 130, misere by points, misere_kitty=no", "MIS PASS PASS PASS"),
        ("weak_hand=redeal, same dealer", "REDEAL"),
        ("new_zealand, slam adds 100", "6H PASS PASS PASS 7S PASS PASS PASS"),
    ],
)
async def test_a_game_is_stored_verified_replayed_and_practised(club, rules, calls):
    players = await club.game(rules=f"{rules}, target=1000", deals=[LOW_PARTNERS])
    north = players[0]
    await bid(players, calls)
    await north.hear_all()
    while north.view["to_act"] is not None and not north.view["last_trick"]:
        await players[north.view["to_act"]].move()
        await north.hear_all()
    while north.view["phase"] == "scored":
        await club.wait(seconds=5)
    state = await club.state(north.table)
    assert from_snapshot(state) == state
    await concede(players, 1)

    _, record = await club.record(north.table)
    hand = verify(record).sheet[0].hand
    assert [call.bid for call in hand.auction.calls] == calls.split()
    _, shown = await club.api(f"GET /api/games/{north.table}/hands/1")
    assert len(shown["steps"]) == len(hand.moves) + 1

    again, step = shown["again"], len(hand.moves) - 1
    again["practice"] |= {"step": step}
    practice = (await north.do("table.create", **again, seat=hand.moves[step][0]))["table"]
    assert [made[:2] for made in (await club.state(practice)).game.hand.moves] == [
        made[:2] for made in hand.moves[:step]
    ]


async def test_a_deleted_substitute_is_not_named_for_the_partners_discard(club):
    players = await club.game(rules="double misere", deals=[LOW_PARTNERS] * 2)
    await bid(players, "PASS PASS PASS PASS")
    await players[0].do("table.leave")
    players[0] = zelda = await club.guest("Zelda")
    await zelda.do("table.join", table=players[1].table, seat=0)
    while len(players[1].events("dealt")) < 2:
        await club.wait(seconds=1)
    await bid(players, "MIS PASS DMIS PASS PASS")
    await players[2].do("discard", cards=PASSED)
    await zelda.do("discard", cards=PASSED)
    await concede(players, 1)
    assert (await club.record(zelda.table))[1]["hands"][1]["partner_discarded_by"] == zelda.id
    await club.api("DELETE /api/me", zelda)
    for path in ("", "/hands/2"):
        status, answer = await club.api(f"GET /api/games/{zelda.table}{path}")
        assert status == 200 and "Zelda" not in json.dumps(answer)
