"""A player's costliest decisions in a reviewed game, as exercises."""

from collections.abc import Hashable
from typing import Any

from msgspec import Struct

from fivehundred import Bid, Card, Discard, Game, Knowledge, Move, Rules
from fivehundred.records.practice import practice_of
from fivehundred.records.record import mover_name, stored_hand
from fivehundred.records.review import Decision, MoveMade, Review, costliest_first, own_decisions, read_move

from ..protocol.exercises import Position, Verdict
from ..protocol.refusals import Forbidden, NotFound
from .exercise import Exercise

_MOST = 5

Json = dict[str, Any]


class Mistake(Struct):
    """The position before a hand's move number `step`."""

    hand: int
    step: int
    prompt: str
    position: Position


class Mistakes(Struct):
    """`mistakes` are the costliest first, and come once `done` hands are the `total`."""

    done: int
    total: int
    failed: list[int]
    summary: str
    mistakes: list[Mistake]


def check_played(record: Json, user: str) -> None:
    if all(player["id"] != user for player in (*record["players"], *record["substitutes"])):
        raise Forbidden("You did not play in that game, so none of its mistakes are yours.")


def mistakes_of(record: Json, review: Review, user: str) -> Mistakes:
    done, total, failed = review["done"], review["total"], review["failed"]
    if done < total:
        return Mistakes(
            done, total, failed, f"The coach has reviewed {done} of {_counted(total, 'hand')}.", []
        )
    found = _own_mistakes(record, review, user)
    shown = [
        Mistake(each["hand"], each["step"], _prompt(each), _exercise(record, each).position)
        for each in found[:_MOST]
    ]
    return Mistakes(done, total, failed, _summary(review, found), shown)


def judge(record: Json, review: Review, user: str, hand: int, step: int, move: Move | None) -> Verdict:
    """A try at one of a user's mistakes. No move asks for the answer."""
    mistakes = {(each["hand"], each["step"]): each for each in _own_mistakes(record, review, user)}
    if (decision := mistakes.get((hand, step))) is None:
        raise NotFound("The coach found no mistake of yours at that move.")
    exercise, better = _exercise(record, decision), decision["better"]
    if move is None:
        return exercise.shown(read_move(better), str(decision["reason"]))
    if refusal := exercise.illegal(move):
        return refusal
    known = exercise.game.knowledge(exercise.seat)

    def is_like(*others: MoveMade) -> bool:
        return any(_effect(known, move) == _effect(known, read_move(other)) for other in others)

    if is_like(decision["move"]):
        return exercise.wrong("That comes to the same as your move in the game.")
    if is_like(better):
        return exercise.right(move, str(decision["reason"]))
    if is_like(*decision.get("as_good", ())):
        return exercise.right(move, f"That is as good as the coach's choice, {better['label']}.")
    if "as_good" not in decision:
        return exercise.wrong("That may be as good, but this older review weighed only the coach's choice.")
    if isinstance(move, Discard):
        return exercise.wrong(
            "The coach weighed the likely discards, and that is not among the best of them."
        )
    return exercise.wrong("The coach weighed that too, and another move does clearly better.")


def _own_mistakes(record: Json, review: Review, user: str) -> list[Decision]:
    return costliest_first(each for hand in review["hands"] for each in own_decisions(record, hand, user))


def _exercise(record: Json, decision: Decision) -> Exercise:
    hand, result = stored_hand(record, decision["hand"])
    # With the hands that were then left, on which the best move can depend.
    rules = Rules.from_dict(practice_of(record, decision["hand"])["rules"])
    game = Game(rules, result.before).deal(hand.deal)
    names = [mover_name(record, seat, None) for seat in hand.rules.variant.seats]
    for _, move, _ in hand.moves[: decision["step"] - 1]:
        game = game.apply(move)
    names[decision["seat"]] = decision["name"]
    return Exercise(game, decision["seat"], names)


def _effect(known: Knowledge, move: Move) -> Hashable:
    """The same for moves that differ only in cards that play alike, with no card left between them."""
    if isinstance(move, Bid):
        return move
    tricks, ranking = known.tricks, known.tricks.ranking
    gone = {played.card for trick in tricks.completed for played in trick.plays}
    others = set(known.rules.pack) - gone - {*known.held, *known.discards}

    def place(card: Card) -> str:
        # Which pile is uncovered matters, and so does playing the called card.
        if (
            card in others
            or (card.is_joker and not ranking.trumps)
            or (tricks.called and tricks.called.card is card)
        ):
            return card
        suit = [other for other in others if ranking.suit_of(other) is ranking.suit_of(card)]
        return (
            f"{ranking.suit_of(card)} {sum(ranking.height(other) > ranking.height(card) for other in suit)}"
        )

    if isinstance(move, Discard):
        return tuple(sorted(map(place, move.cards))), move.joker_suit, move.call
    return place(move.card), move.suit


def _prompt(decision: Decision) -> str:
    move = decision["move"]
    if "bid" in move:
        did, wanted = "passed" if move["bid"] == Bid.PASS else f"bid {move['label']}", "bid"
    elif "cards" in move:
        did, wanted = f"discarded {move['label']}", "discard"
    else:
        did, wanted = f"played the {move['label']}", "card"
    if chance := decision.get("win_chance"):
        loss = f"cut your chance of winning from {chance['better']:.0%} to {chance['made']:.0%}"
    else:
        loss = f"cost about {decision['cost']} points"
    return f"In hand {decision['hand']} you {did}, which {loss}. Find a better {wanted}."


def _summary(review: Review, found: list[Decision]) -> str:
    if found:
        said = f"The coach found {_counted(len(found), 'mistake')} of yours"
        points = sum(each["cost"] for each in found)
        said += f", which cost about {points} points." if points else "."
    else:
        said = "The coach found no mistake of yours." + " Well played!" * (not review["failed"])
    if not review["failed"]:
        return said
    missing = f"The coach could not review {_counted(len(review['failed']), 'hand')}. Ask again later."
    return f"{said} {missing}" if review["hands"] else missing


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"
