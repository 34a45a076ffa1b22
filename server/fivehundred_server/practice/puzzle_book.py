"""The puzzles that ship in `mined/`, and the verdict on a move in each."""

import re
from functools import cache, partial
from importlib.resources import files
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.json import Decoder

from fivehundred import Bid, Card, Deal, Game, Move, Phase, Play
from fivehundred.notation import quoted
from fivehundred_words import Message, either, m, sentences
from fivehundred_words.languages import LANGUAGES
from fivehundred_words.typed import fold_text

from ..protocol.exercises import Verdict
from ..protocol.puzzles import Puzzle, Theme
from ..protocol.refusals import BadRequest
from .exercise import Exercise, parse_move

THEMES: dict[Theme, Message] = {theme: m.puzzle.theme(theme=theme) for theme in get_args(Theme)}


class MinedPuzzle(Struct, frozen=True, forbid_unknown_fields=True):
    """`cards` are the hands and the kitty, and `moves` lead to the puzzle.

    `chances` has how often moves succeed, in per cent, with the answer first. Moves that play alike share a
    key. It lists every card, but of the discards and bids only the nearest. A bid succeeds if its side goes
    on to win the game. `reason` is a message for each sentence. The book grows an `edition` at a time.
    """

    id: str
    theme: Theme
    rating: int
    dealer: int
    cards: list[str]
    moves: str
    chances: dict[str, int]
    reason: list[dict[str, Any]]
    labels: Literal["model-labelled"]
    edition: int = 1

    @property
    def game(self) -> Game:
        *hands, kitty = (tuple(map(Card, held.split())) for held in self.cards)
        game = Game().deal(Deal(self.dealer, tuple(hands), kitty))
        for move in self.moves.split():
            game = game.apply(parse_move(game.phase, move))
        return game

    @property
    def ranked(self) -> list[tuple[list[Move], int]]:
        read = partial(parse_move, Phase.AUCTION if self.theme == "bid" else Phase.PLAY)
        return [([read(move) for move in alike.split()], chance) for alike, chance in self.chances.items()]

    def reasons(self, answer: Move) -> list[Message]:
        """Where several cards play alike, the one that they call `card` is the one that was chosen."""
        chosen = {"card": answer.card} if isinstance(answer, Play) else {}
        return [Message.from_json(each | chosen if "card" in each else each) for each in self.reason]

    def shown(self, name: str) -> Puzzle:
        exercise = Exercise.against_bots(self.game, name)
        return Puzzle(self.id, self.rating, _prompt(exercise), exercise.position)

    def verdict(self, move: Move | None, name: str) -> Verdict:
        """None asks for the answer."""
        exercise, ranked = Exercise.against_bots(self.game, name), self.ranked
        (answers, best), (_, second) = ranked[:2]
        if move is None or move in answers:
            answer = move or answers[0]
            reason = sentences(*self.reasons(answer), _best_chance(exercise, best, second))
            return (exercise.right if move else exercise.shown)(answer, reason)
        if refusal := exercise.illegal(move):
            return refusal
        chance = next((chance for alike, chance in ranked if move in alike), None)
        return exercise.wrong(_worse_chance(exercise, move, chance))


@cache
def book() -> dict[str, MinedPuzzle]:
    """By id, and in the order of the ids, which are as good as random."""
    decoder, themes = Decoder(MinedPuzzle), files(__package__).joinpath("mined").iterdir()
    puzzles = [puzzle for theme in themes for puzzle in decoder.decode_lines(theme.read_bytes())]
    return {puzzle.id: puzzle for puzzle in sorted(puzzles, key=lambda puzzle: puzzle.id)}


def read_theme(typed: str) -> Theme:
    """A theme by its id, or its label in any language, however it is spaced or accented."""
    wanted = "".join(_words(typed))
    for theme, label in THEMES.items():
        for words in map(_words, (theme, *map(label.text, LANGUAGES))):
            # The first word may be an article.
            if wanted and wanted in ("".join(words), "".join(words[1:])):
                return theme
    raise BadRequest(m.puzzle.not_a_theme(typed=quoted(typed), themes=either(THEMES.values())))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold_text(text))


def _aim(exercise: Exercise) -> tuple[Message, bool]:
    """The contract, and whether it is the player's side that must make it."""
    contract = exercise.game.knowledge(exercise.seat).contract
    assert contract is not None
    return m.puzzle.contract(bid=contract.bid), (contract.seat - exercise.seat) % 2 == 0


def _best_chance(exercise: Exercise, best: int, second: int) -> Message:
    if exercise.game.phase is Phase.AUCTION:
        return m.puzzle.best_call(best=best, second=second)
    contract, declaring = _aim(exercise)
    return m.puzzle.best_chance(contract=contract, declaring=declaring, best=best, second=second)


def _worse_chance(exercise: Exercise, move: Move, chance: int | None) -> Message:
    if isinstance(move, Bid):
        return m.puzzle.hopeless_call() if chance is None else m.puzzle.worse_call(chance=chance)
    contract, declaring = _aim(exercise)
    if chance is None:
        return m.puzzle.worse_discard(contract=contract)
    card = move.card if isinstance(move, Play) else None
    return m.puzzle.worse_chance(card=card, contract=contract, declaring=declaring, chance=chance)


def _prompt(exercise: Exercise) -> Message:
    if exercise.game.phase is Phase.AUCTION:
        # A table shows only each player's last call, and an earlier one may be what matters.
        calls = exercise.game.knowledge(exercise.seat).auction.calls
        bids = [m.puzzle.one_bid(bid=call.bid, seat=call.seat) for call in calls if call.bid is not Bid.PASS]
        return sentences(m.puzzle.bids_so_far(bids=bids), m.puzzle.which_call()).naming(exercise.names)
    known, (contract, declaring) = exercise.game.knowledge(exercise.seat), _aim(exercise)
    assert known.contract is not None
    bid, left = known.contract.bid, len(known.held)
    move = "discard" if known.phase is Phase.EXCHANGE else "card" if known.tricks.current else "lead"
    question = m.puzzle.question(move=move, contract=contract, declaring=declaring)
    if bid.is_misere or known.phase is Phase.EXCHANGE:
        return question
    needed = (bid.tricks if declaring else 11 - bid.tricks) - known.tricks.won[known.seat % 2]
    needs = m.puzzle.needs_all(left=left) if needed == left else m.puzzle.needs(needed=needed, left=left)
    return sentences(needs, question)
