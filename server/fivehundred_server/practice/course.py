"""Reads course.toml, plays each step's position out on the engine, and judges the moves that are tried."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from fivehundred import Deal, Discard, Game, Move, Play, Rules, cards
from fivehundred_words import Message, m

from ..protocol.course import Course, Lesson, LessonStep
from ..protocol.exercises import Verdict
from ..protocol.refusals import NotFound
from .course_facts import facts
from .exercise import Exercise, parse_move

SEAT = 0


class _Written(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class _Deal(_Written, frozen=True):
    hands: tuple[str, ...]
    kitty: str


class Script(_Written, frozen=True):
    """One step as it is written. Without a `deal`, it goes on from the step before.

    `prompt`, `why` and the values of `wrong` are the ids of messages.
    """

    prompt: str
    right: tuple[str, ...]
    why: str
    deal: str | None = None
    rules: str = "classic"
    scores: tuple[int, ...] = ()
    first: int = SEAT
    before: str = ""
    then: str = ""
    wrong: dict[str, str] = {}


class _Lesson(_Written, frozen=True):
    id: str
    title: str
    steps: tuple[Script, ...]


class _Course(_Written, frozen=True):
    deals: dict[str, _Deal]
    lessons: tuple[_Lesson, ...]


@dataclass(frozen=True)
class Step:
    id: str
    title: Message
    script: Script
    game: Game

    @property
    def right(self) -> list[Move]:
        return [parse_move(self.game.phase, written) for written in self.script.right]

    def shown_to(self, name: str) -> LessonStep:
        ids = [*steps(), None]
        following = ids[ids.index(self.id) + 1]
        exercise = Exercise.against_bots(self.game, name)
        prompt = self._said(self.script.prompt, self.right[0]).naming(exercise.names)
        return LessonStep(self.title, prompt, exercise.position, following)

    def judge(self, move: Move | None, name: str) -> Verdict:
        """With no move, the answer is shown."""
        exercise, script = Exercise.against_bots(self.game, name), self.script
        if move is not None and move not in self.right:
            return exercise.illegal(move) or exercise.wrong(self._said(self._why_wrong(move), move))
        made = move or self.right[0]
        then = [each for each, _ in _played(self.game.apply(made), script.then)]
        return (exercise.right if move else exercise.shown)(made, self._said(script.why, made), then)

    def _said(self, id: str, move: Move) -> Message:
        return Message(id, **facts(self.game, move, self.right[0]))

    def _why_wrong(self, move: Move) -> str:
        wrong = self.script.wrong
        parts = move.cards if isinstance(move, Discard) else [move.card if isinstance(move, Play) else move]
        codes = {part.value for part in parts}
        return wrong[next((key for key in wrong if codes & set(key.split())), "other")]


def contents() -> Course:
    lessons = (Lesson(each.id, Message(each.title), tuple(_step_ids(each))) for each in _written().lessons)
    return Course(m.course.introduction(target=int(Rules().target)), tuple(lessons))


def step(step_id: str) -> Step:
    if step_id not in steps():
        raise NotFound(m.course.no_such_step())
    return steps()[step_id]


@cache
def steps() -> dict[str, Step]:
    written, found, game = _written(), {}, Game()
    for lesson in written.lessons:
        for number, (step_id, script) in enumerate(zip(_step_ids(lesson), lesson.steps, strict=True), 1):
            if script.deal:
                game = _dealt(written.deals[script.deal], script)
            game = _after(game, script.before)
            title = m.course.step_title(lesson=Message(lesson.title), number=number, count=len(lesson.steps))
            found[step_id] = Step(step_id, title, script, game)
            game = _after(game, f"{script.right[0]} {script.then}")
    return found


@cache
def _written() -> _Course:
    return msgspec.toml.decode(files(__package__).joinpath("course.toml").read_bytes(), type=_Course)


def _step_ids(lesson: _Lesson) -> list[str]:
    return [f"{lesson.id}-{number}" for number in range(1, len(lesson.steps) + 1)]


def _dealt(deal: _Deal, script: Script) -> Game:
    dealer = (script.first - 1) % len(deal.hands)
    game = Game(Rules.parse(script.rules), script.scores)
    return game.deal(Deal(dealer, tuple(map(cards, deal.hands)), cards(deal.kitty)))


def _after(game: Game, moves: str) -> Game:
    return [game, *(after for _, after in _played(game, moves))][-1]


def _played(game: Game, moves: str) -> Iterator[tuple[Move, Game]]:
    for written in moves.replace("|", " ").split():
        move = parse_move(game.phase, written)
        game = game.apply(move)
        yield move, game
