import itertools
import re

import pytest

from fivehundred import Bid, IllegalMove, Play
from fivehundred_server.practice.course import SEAT, steps
from fivehundred_server.protocol.exercises import Attempt
from fivehundred_words import m
from fivehundred_words.languages import LANGUAGES, area
from tests.server.guests import http

STEPS = list(steps().values())
each_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
# More would push the felt off a phone.
LONGEST = 235


@each_step
def test_the_answers_are_right_and_what_the_engine_refuses_is_illegal(step):
    game = step.game
    assert game.to_act == SEAT and step.judge(None, "Ada").answer.move == step.right[0]
    for move in step.right:
        verdict = step.judge(move, "Ada")
        assert verdict.result == "right" and len(verdict.then) == 1 + len(step.script.then.split())
    for move in {*Bid, *map(Play, game.rules.pack)} - set(game.legal_moves()):
        with pytest.raises(IllegalMove) as refusal:
            game.apply(move)
        verdict = step.judge(move, "Ada")
        assert (verdict.result, verdict.reason.id, verdict.then) == ("illegal", refusal.value.message.id, ())


@each_step
def test_the_position_has_every_argument_that_the_words_use_and_they_fit_a_phone(step):
    shown = step.shown_to("Ada")
    names = [seat.name for seat in shown.position.view.seats]
    said = {
        shown.prompt,
        *(step.judge(Attempt.of(move).move, "Ada").reason for move in step.game.legal_moves()),
    }
    for message, language in itertools.product(said, LANGUAGES):
        pattern = area(language, "course")[message.id.removeprefix("course.")]
        used = re.findall(r"\{([a-z]+(?:_[a-z]+)*)", pattern)
        assert None not in map(message.arguments.get, used), message.id
        assert list(message.names) == names and len(message.text(language)) <= LONGEST, message.id


def test_a_hand_goes_on_only_from_a_step_with_one_answer():
    assert all(len(step.right) == 1 for step, after in itertools.pairwise(STEPS) if not after.script.deal)


async def test_the_course_is_served_to_anyone_and_bad_tries_are_refused(club):
    _, course = await http("GET", f"{club.url}/api/course")
    assert [step for lesson in course["lessons"] for step in lesson["steps"]] == list(steps())
    _, step = await http("GET", f"{club.url}/api/course/tricks-4")
    assert step["next"] == "trumps-1" and "right" not in step
    for path, body, status, words in (
        ("tricks-4", {"move": {"command": "play", "card": "AH"}}, 200, "right"),
        ("tricks-4", {"move": {"command": "play"}}, 400, "exercise.missing_field"),
        ("tricks-4", {}, 400, "move"),
        ("tricks-5", {"move": None}, 404, "course.no_such_step"),
    ):
        answer = await http("POST", f"{club.url}/api/course/{path}", json=body)
        assert answer[0] == status and words in str(answer[1])


async def test_each_reader_gets_a_step_in_their_own_language(club):
    for language in LANGUAGES:
        _, step = await http("GET", f"{club.url}/api/course/tricks-1", headers={"Accept-Language": language})
        assert step["prompt"] == STEPS[0].shown_to("Ada").prompt.text(language)
        assert step["position"]["view"]["seats"][SEAT]["name"] == m.common.player().text(language)
