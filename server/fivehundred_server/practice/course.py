"""Reads course.toml, plays each step's position out on the engine, and judges the moves that are tried."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
from msgspec import Struct

from fivehundred import Card, Deal, Discard, Game, Move, Play, Rules, Tricks, cards

from ..protocol.course import Course, Lesson, LessonStep
from ..protocol.exercises import Verdict
from ..protocol.refusals import NotFound
from ..tables.model.house_bots import HOUSE_BOTS
from .exercise import Exercise, parse_move

SEAT = 0
# Where they sit in the first game, so that the learner keeps the same partner.
_OTHERS = [HOUSE_BOTS[index].name for index in (2, 0, 1)]


class _Written(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class _Deal(_Written, frozen=True):
    hands: tuple[str, ...]
    kitty: str


class Script(_Written, frozen=True):
    """One step as it is written. Without a `deal`, it goes on from the step before."""

    prompt: str
    right: tuple[str, ...]
    why: str
    deal: str | None = None
    rules: str = "classic"
    scores: tuple[int, ...] = ()
    first: int = SEAT
    before: str = ""
    then: str = ""
    aim: Literal["win", "lose"] | None = None
    wrong: dict[str, str] = {}


class _Lesson(_Written, frozen=True):
    id: str
    title: str
    steps: tuple[Script, ...]


class _Course(_Written, frozen=True):
    introduction: str
    deals: dict[str, _Deal]
    lessons: tuple[_Lesson, ...]


@dataclass(frozen=True)
class Step:
    id: str
    title: str
    script: Script
    game: Game

    @property
    def right(self) -> list[Move]:
        return [parse_move(self.game.phase, written) for written in self.script.right]

    def shown_to(self, name: str) -> LessonStep:
        ids = [*steps(), None]
        following = ids[ids.index(self.id) + 1]
        return LessonStep(self.title, self.script.prompt, self._exercise(name).position, following)

    def judge(self, move: Move | None, name: str) -> Verdict:
        """With no move, the answer is shown."""
        exercise, script = self._exercise(name), self.script
        if move is not None and move not in self.right:
            return exercise.illegal(move) or exercise.wrong(self._why_wrong(move))
        made = move or self.right[0]
        then = [each for each, _ in _played(self.game.apply(made), script.then)]
        return (exercise.right if move else exercise.shown)(made, script.why, then)

    def _exercise(self, name: str) -> Exercise:
        return Exercise(self.game, SEAT, [name, *_OTHERS])

    def _why_wrong(self, move: Move) -> str:
        wrong, aim, hand = self.script.wrong, self.script.aim, self.game.hand
        parts = move.cards if isinstance(move, Discard) else [move.card if isinstance(move, Play) else move]
        codes = {part.value for part in parts}
        reason = next((why for key, why in wrong.items() if codes & set(key.split())), None)
        if not reason and aim and hand and isinstance(move, Play):
            reason = (_why_it_loses if aim == "win" else _why_it_wins)(hand.tricks, move.card)
        return reason or wrong["other"]


def contents() -> Course:
    written = _written()
    lessons = (Lesson(lesson.id, lesson.title, tuple(_step_ids(lesson))) for lesson in written.lessons)
    return Course(written.introduction, tuple(lessons))


def step(step_id: str) -> Step:
    if step_id not in steps():
        raise NotFound("The course has no such step.")
    return steps()[step_id]


@cache
def steps() -> dict[str, Step]:
    written, found, game = _written(), {}, Game()
    for lesson in written.lessons:
        for number, (step_id, script) in enumerate(zip(_step_ids(lesson), lesson.steps, strict=True), 1):
            if script.deal:
                game = _dealt(written.deals[script.deal], script)
            game = _after(game, script.before)
            found[step_id] = Step(step_id, f"{lesson.title} {number}/{len(lesson.steps)}", script, game)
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


def _why_it_loses(tricks: Tricks, card: Card) -> str | None:
    """Why a card would lose the trick. None if it beats every card played so far."""
    ranking, best = tricks.ranking, tricks.ranking.winning(tricks.current).card
    led = ranking.suit_led(tricks.current)
    if _beats(tricks, card):
        return None
    if ranking.suit_of(card) is ranking.suit_of(best):
        return f"The {card.label} is lower than the {best.label}, so it would lose."
    if ranking.strength(card, led) or led is None:
        return f"The {best.label} is a trump, so the {card.label} would lose to it."
    trumps = f", and {ranking.trumps.label} are trumps" if ranking.trumps else ""
    return f"{led.label.capitalize()} were led{trumps}, so the {card.label} cannot win."


def _why_it_wins(tricks: Tricks, card: Card) -> str | None:
    """Why a card could win the trick. None if one that has been played beats it."""
    best = tricks.ranking.winning(tricks.current).card
    return f"The {card.label} beats the {best.label}, so it could win." if _beats(tricks, card) else None


def _beats(tricks: Tricks, card: Card) -> bool:
    ranking = tricks.ranking
    led = ranking.suit_led(tricks.current)
    return ranking.strength(card, led) > ranking.strength(ranking.winning(tricks.current).card, led)
