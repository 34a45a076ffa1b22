"""A connection that takes deltas must end up with exactly what one without them is sent."""

import json
from itertools import cycle, permutations
from random import Random

import pytest

from fivehundred import Rules
from fivehundred_client.deltas import Deltas
from fivehundred_server.protocol.wording import worded
from fivehundred_server.tables.runtime.audience import Audience
from fivehundred_server.tables.views.view import view
from tests.engine.positions import random_rules
from tests.server.tables.test_secrecy import PEOPLE, Recorder, after, random_game


def frames_of(random, rules):
    """For each player and a spectator, the frames of a game without deltas and with them."""
    audience, people = Audience("table"), [*PEOPLE[: rules.players], PEOPLE[-1]]
    languages = zip(people, cycle(["fr", "en"]))
    pairs = [(Recorder(person, False, own), Recorder(person, True, own)) for person, own in languages]
    for step, (table, change) in enumerate(random_game(random, rules)):
        if step == 0:
            for viewer in sum(pairs, ()):
                audience.start(viewer, table, 0)
            latest = table
        following = after(latest, change)
        audience.update(latest, change, following, 0)
        latest = following
        # Both kinds of frame take short cuts after a move, so one is held to a view made from nothing.
        assert json.loads(pairs[0][0].frames[-1])["view"] == json.loads(worded(view(latest), "fr"))
    return [(whole.frames, changes.frames) for whole, changes in pairs]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("players", range(2, 7))
def test_the_result_is_the_whole_update(players, seed):
    random = Random(f"{players} {seed}")
    rules = random_rules(random, players=players, hands=2, thrown_in="counts")
    for wholes, changes in frames_of(random, rules):
        deltas = Deltas()
        for whole, change in zip(wholes, map(json.loads, changes), strict=True):
            assert ("view" in change) == ("history" in change)
            paths = [f"{path}." for path in (*change.get("set", ()), *change.get("unset", ()))]
            assert not any(one.startswith(other) for one, other in permutations(paths, 2))
            assert deltas.whole(change) == json.loads(whole)


def test_a_game_takes_a_quarter_of_the_bytes_or_less():
    for wholes, changes in frames_of(Random(1), Rules(hands=4)):
        assert sum(map(len, changes)) < sum(map(len, wholes)) / 4


def test_a_program_may_change_an_update_that_it_is_given():
    deltas, first = Deltas(), {"table": "t", "view": {"trick": []}, "you": {"hand": ["AS"]}, "actions": []}
    deltas.whole(first)["you"]["hand"].clear()
    deltas.whole({"table": "t", "set": {"view.trick.0": "KS"}})["view"]["trick"].clear()
    assert deltas.whole({"table": "t"}) == first | {"view": {"trick": ["KS"]}, "you": {"hand": ["AS"]}}
