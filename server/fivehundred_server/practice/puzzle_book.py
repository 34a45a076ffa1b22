"""The puzzles that ship in `mined/`, and the verdict on a move in each."""

from functools import cache, partial
from importlib.resources import files

from msgspec import Struct
from msgspec.json import Decoder

from fivehundred import Card, Deal, Game, Move, Phase, Play
from fivehundred.notation import quoted
from fivehundred_words.typed import fold_text

from ..protocol.exercises import Verdict
from ..protocol.puzzles import Puzzle, Theme
from ..protocol.refusals import BadRequest
from .exercise import Exercise, parse_move

THEMES: dict[Theme, str] = {
    "draw_trumps": "Draw trumps",
    "unblock": "Unblock",
    "duck": "Duck",
    "bower": "The bower’s suit",
    "discard": "The discard",
    "misere": "Beating a misère",
}


class MinedPuzzle(Struct, frozen=True, forbid_unknown_fields=True):
    """`cards` are the hands and the kitty, and `moves` lead to the puzzle.

    `chances` has how often moves succeed, in per cent, with the answer first. Moves that play alike share a
    key. It lists every card, but of the discards only the nearest.
    """

    id: str
    theme: Theme
    rating: int
    dealer: int
    cards: list[str]
    moves: str
    chances: dict[str, int]
    reason: str

    @property
    def game(self) -> Game:
        *hands, kitty = (tuple(map(Card, held.split())) for held in self.cards)
        game = Game().deal(Deal(self.dealer, tuple(hands), kitty))
        for move in self.moves.split():
            game = game.apply(parse_move(game.phase, move))
        return game

    @property
    def ranked(self) -> list[tuple[list[Move], int]]:
        chances, read = self.chances.items(), partial(parse_move, Phase.PLAY)
        return [([read(move) for move in alike.split()], chance) for alike, chance in chances]

    def shown(self) -> Puzzle:
        exercise = self._exercise()
        return Puzzle(self.id, self.rating, _prompt(exercise), exercise.position)

    def verdict(self, move: Move | None) -> Verdict:
        """None asks for the answer."""
        exercise, ranked = self._exercise(), self.ranked
        (answers, best), (_, second) = ranked[:2]
        aim = _aim(exercise, "makes", "beats")
        odds = f"When bots play on, this {aim} {best}% of the time, and the next best {second}%."
        reason = f"{self.reason} {odds}"
        if move is None:
            return exercise.shown(answers[0], reason)
        if refusal := exercise.illegal(move):
            return refusal
        if move in answers:
            return exercise.right(move, reason)
        tried = f"The {move.card.label}" if isinstance(move, Play) else "That discard"
        chance = next((chance for alike, chance in ranked if move in alike), None)
        if chance is None:
            return exercise.wrong(f"{tried} {aim} clearly less often than the best one.")
        return exercise.wrong(f"{tried} {aim} {chance}% of the time when bots play on. You can do better.")

    def _exercise(self) -> Exercise:
        game = self.game
        assert game.to_act is not None
        # The reasons call the seats by these names.
        return Exercise(game, game.to_act, game.rules.variant.seat_names)


@cache
def book() -> dict[str, MinedPuzzle]:
    """By id, and in the order of the ids, which are as good as random."""
    decoder, themes = Decoder(MinedPuzzle), files(__package__).joinpath("mined").iterdir()
    puzzles = [puzzle for theme in themes for puzzle in decoder.decode_lines(theme.read_bytes())]
    return {puzzle.id: puzzle for puzzle in sorted(puzzles, key=lambda puzzle: puzzle.id)}


def read_theme(typed: str) -> Theme:
    """A theme by its id or its label, however it is spaced or accented."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalpha, fold_text(text)))

    for theme, label in THEMES.items():
        if letters(typed) in (letters(theme), letters(label), letters(label.removeprefix("The "))):
            return theme
    raise BadRequest(f"{quoted(typed)} is not a theme. Choose from {', '.join(THEMES)}.")


def _aim(exercise: Exercise, make: str, beat: str) -> str:
    contract = exercise.game.knowledge(exercise.seat).contract
    assert contract is not None
    bid = f"the {contract.bid.label}" if contract.bid.is_misere else contract.bid.label
    return f"{make if (contract.seat - exercise.seat) % 2 == 0 else beat} {bid}"


def _prompt(exercise: Exercise) -> str:
    known = exercise.game.knowledge(exercise.seat)
    assert known.contract is not None
    (seat, bid), ours = known.contract, known.seat % 2
    what = "discard" if known.phase is Phase.EXCHANGE else "card" if known.tricks.current else "lead"
    question = f"Which {what} gives the best chance to {_aim(exercise, 'make', 'beat')}?"
    if bid.is_misere or known.phase is Phase.EXCHANGE:
        return question
    needed = (bid.tricks if seat % 2 == ours else 11 - bid.tricks) - known.tricks.won[ours]
    left = len(known.held)
    return f"Your side needs {'all' if needed == left else needed} of the last {left} tricks. {question}"
