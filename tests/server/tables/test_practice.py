import json
from random import Random

import pytest

from fivehundred import Deal, Game, Rules, to_record
from fivehundred.bots import Novice, Steady
from fivehundred.records.practice import practice_of
from fivehundred.records.verification import verify
from fivehundred_server.sockets.session import command_for
from fivehundred_server.tables.model.practice import move_as_before
from fivehundred_words import m
from tests.server.club import from_snapshot


def two_hands(rules):
    """A game whose second hand is played out from a score. Novices bid it, so no other bot would."""
    game, chance, bots = Game(rules), Random(4), (Steady(), Novice(seed=1))
    for bot in bots:
        game = game.deal(Deal.shuffled(chance, rules))
        while game.to_act is not None:
            game = game.apply(bot.choose(game.knowledge(game.to_act)))
    assert any(game.sheet[1].result.before) and game.hand.contract
    return game


def asking(game, **practice):
    fields = json.loads(json.dumps(practice_of(to_record(game), 2), default=str))
    fields["practice"] |= {"levels": ["steady"] * game.rules.players} | practice
    return fields | {"seat": game.hand.contract.seat, "pace": "instant"}


@pytest.mark.parametrize(("players", "step"), [(2, 0), (3, 9), (4, 0), (4, 20), (5, 12), (6, 30)])
async def test_the_same_moves_give_the_same_hand_which_counts_for_nothing(club, players, step):
    game, ada = two_hands(Rules(players=players, target=1000)), await club.guest("Ada", protocol=2)
    (hand, result), fields = game.sheet[1], asking(game, step=step)
    table = ada.table = (await ada.do("table.create", **fields))["table"]
    assert ada.view["practice"] and ada.view["scores"] == list(result.before)
    assert ada.view["dealer"] == hand.deal.dealer
    state = await club.state(table)
    assert from_snapshot(state) == state
    for seat, move, _ in hand.moves[step:]:
        if seat == fields["seat"]:
            await ada.sees(to_act=seat)
            name, sent = command_for(move)
            await ada.do(name, **sent)
    await ada.sees(phase="over", scores=list(result.scores))
    points = result.points[game.rules.variant.side_of[fields["seat"]]]
    assert str(m.result.practice_score(now=points, then=points)) in ada.view["why_over"]

    _, record = await club.record(table)
    assert verify(record).sheet[0].result.before == result.before
    assert (await club.api(f"GET /api/games/{table}/hands/1"))[1]["summary"]["scores"] == list(result.scores)
    _, profile = await club.api(f"GET /api/players/{ada.user['id']}", ada)
    assert (profile["games"], profile["partners"], sum(c["bid"] for c in profile["contracts"])) == (0, [], 0)
    assert (await club.api(f"GET /api/players/{ada.user['id']}/games", ada))[1]["games"] == []
    assert len((await club.api("GET /api/me/export", ada))[1]["games"]) == 1

    again = await club.state((await ada.do("table.rematch"))["table"])
    assert (again.practice, again.game.scores) == (state.practice, result.before)


async def test_the_bots_think_for_themselves_once_the_play_departs_and_a_restart_keeps_it(club):
    game, ada = two_hands(Rules(target=1000)), await club.guest("Ada", protocol=2)
    fields = asking(game) | {"seat": game.hand.moves[0][0], "pace": "normal"}
    table = ada.table = (await ada.do("table.create", **fields))["table"]
    assert move_as_before(before := await club.state(table)) == game.hand.moves[0][1]
    await ada.do("bid", bid="8NT")
    await club.restart()
    after = await club.state(table)
    assert after.practice == before.practice and move_as_before(after) is None


async def test_a_practice_that_cannot_be_is_refused_with_the_cause(club):
    game, ada = two_hands(Rules(target=1000)), await club.guest("Ada", protocol=2)
    for fields, cause in (
        (asking(game, scores=[0]), "a score for each"),
        (asking(game, step=len(game.hand.moves)), "before its end"),
        (asking(game, moves=[{"card": "JK"}]), "move 1"),
        (asking(game, moves=[{}]), "one of bid"),
        (asking(game, levels=["novice"]), "a level"),
        (asking(game) | {"seat": 5}, "a seat from"),
        (asking(game) | {"rated": True}, "cannot be rated"),
    ):
        assert cause in (await ada.send("table.create", **fields))["error"]["message"]
