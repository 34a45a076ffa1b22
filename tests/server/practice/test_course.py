import itertools
import re

import pytest

from fivehundred import Bid, Card, IllegalMove, Phase, Play
from fivehundred_server.practice.course import SEAT, steps
from tests.server.guests import http

STEPS = list(steps().values())
each_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)


def takes_the_lead(step, move):
    """By the engine: whether this card is the trick's best once it is played."""
    tricks = step.game.apply(move).hand.tricks
    return tricks.ranking.winning(tricks.current or tricks.completed[-1].plays).seat == SEAT


@each_step
def test_every_move_gets_the_verdict_that_the_engine_bears_out(step):
    game, script = step.game, step.script
    assert game.to_act == SEAT
    legal = {step_move(move) for move in game.legal_moves()}
    assert set(step.right) <= legal
    given = set()
    for move in legal | set(Bid) | {Play(card) for card in game.rules.pack}:
        verdict = step.judge(move, "Ada")
        given.add(verdict.reason)
        if move not in legal:
            with pytest.raises(IllegalMove) as refusal:
                game.apply(move)
            assert (verdict.result, verdict.reason) == ("illegal", str(refusal.value))
        elif move in step.right:
            assert verdict.result == "right" and len(verdict.then) == 1 + len(script.then.split())
            assert not script.aim or takes_the_lead(step, move) == (script.aim == "win")
        else:
            assert (verdict.result, verdict.answer, verdict.then) == ("wrong", None, ())
            if re.search("would win|could win\\.|wastes a trump", verdict.reason):
                assert takes_the_lead(step, move)
            if re.search("would lose|cannot win|cannot beat|That loses|ace loses", verdict.reason):
                assert not takes_the_lead(step, move)
    assert set(script.wrong.values()) <= given, "a reason is never given"
    assert step.judge(None, "Ada").answer.move == step.right[0]


def step_move(move):
    return type(move)(tuple(sorted(move.cards))) if hasattr(move, "cards") else move


@each_step
def test_the_cards_that_a_step_names_as_the_learners_are_theirs(step):
    script = step.script
    held = {card.label for card in step.game.hand.held[SEAT]}
    for text in (script.prompt, script.why, *script.wrong.values()):
        assert set(re.findall(r"[Yy]our (\w+[♠♣♦♥])", text)) <= held
        assert len(text) <= 190, "it would push the felt off a phone"


def test_a_hand_goes_on_only_from_a_step_with_one_answer():
    assert all(len(step.right) == 1 for step, after in itertools.pairwise(STEPS) if not after.script.deal)


def test_the_figures_that_the_lessons_quote_are_the_engines():
    def ending(step_id):
        return steps()[step_id].judge(None, "Ada").then[-1].view

    assert steps()["scoring-1"].game.hand.tricks_won == (8, 1)
    assert ending("scoring-1").summary.points == (200, 10)
    assert steps()["scoring-2"].game.hand.tricks_won == (3, 5)
    assert ending("scoring-2").summary.points[1] == -200
    assert (ending("bidding-3").phase, ending("bidding-3").contract_value) == (Phase.EXCHANGE, 200)
    values = steps()["scoring-3"].shown_to("Ada").position.you.legal.bid_values
    assert [values[Bid(bid)] for bid in ("6H", "7S", "7H", "MIS")] == [100, 140, 200, 250]
    assert len(steps()["kitty-2"].shown_to("Ada").position.you.trumps) == 7
    assert Card("JD") in steps()["bowers-1"].shown_to("Ada").position.you.trumps


async def test_the_course_is_served_to_anyone_and_bad_tries_are_refused(club):
    _, course = await http("GET", f"{club.url}/api/course")
    assert [step for lesson in course["lessons"] for step in lesson["steps"]] == list(steps())
    _, step = await http("GET", f"{club.url}/api/course/tricks-4")
    assert step["next"] == "trumps-1" and "right" not in step
    for path, body, status, words in (
        ("tricks-4", {"move": {"command": "play", "card": "AH"}}, 200, "right"),
        ("tricks-4", {"move": {"command": "play"}}, 400, "needs `card`"),
        ("tricks-4", {}, 400, "move"),
        ("tricks-5", {"move": None}, 404, "no such step"),
    ):
        answer = await http("POST", f"{club.url}/api/course/{path}", json=body)
        assert answer[0] == status and words in str(answer[1])
