"""A player's costliest decisions in a reviewed game, as exercises."""

from collections.abc import Hashable
from typing import Any

from msgspec import Struct

from fivehundred import Bid, Card, Discard, Game, Knowledge, Move, Rules
from fivehundred.records.practice import practice_of
from fivehundred.records.record import stored_hand
from fivehundred.records.review import (
    Decision,
    MoveMade,
    Review,
    ToldStory,
    costliest_first,
    holder_names,
    is_headline,
    own_decisions,
    read_move,
)
from fivehundred_words import Message, m, sentences

from ..archive.reviews import PROMPT_HANDS
from ..archive.stories import is_own, told
from ..protocol.exercises import Position, Verdict
from ..protocol.refusals import Forbidden, NotFound
from ..protocol.wording import Said
from .exercise import Exercise

_MOST = 5

Json = dict[str, Any]


class Mistake(Struct):
    """The position before a hand's move number `step`."""

    hand: int
    step: int
    prompt: Said
    position: Position


class Mistakes(Struct):
    """`mistakes` are the costliest first, and are final once `done` hands are the `total`.

    `stories` are of the contracts that the player's side failed in, with or without a mistake.
    """

    done: int
    total: int
    failed: list[int]
    summary: Said
    mistakes: list[Mistake]
    stories: list[ToldStory]


def check_played(record: Json, user: str) -> None:
    if all(player["id"] != user for player in (*record["players"], *record["substitutes"])):
        raise Forbidden(m.exercise.not_your_game())


def mistakes_of(record: Json, review: Review, user: str) -> Mistakes:
    done, total, failed = review["done"], review["total"], review["failed"]
    own = _own_decisions(record, review, user)
    found = costliest_first(own)
    stories = [
        told(record, hand) for hand in review["hands"] if "story" in hand and is_own(record, hand, user)
    ]
    summary = _summary(review, own, len(stories))
    if done < total:
        # A first look may find a mistake, but cannot say that there is none.
        seen = {*failed, *(hand["hand"] for hand in review["hands"])}
        found = found if seen >= set(range(1, min(total, PROMPT_HANDS) + 1)) else []
        summary = sentences(summary if found else None, m.exercise.reviewing(done=done, total=total))
    shown = [
        Mistake(each["hand"], each["step"], _prompt(each), _exercise(record, each).position)
        for each in found[:_MOST]
    ]
    return Mistakes(done, total, failed, summary, shown, stories)


def judge(record: Json, review: Review, user: str, hand: int, step: int, move: Move | None) -> Verdict:
    """A try at one of a user's mistakes. No move asks for the answer."""
    own = _own_decisions(record, review, user)
    mistakes = {(each["hand"], each["step"]): each for each in own if "better" in each}
    if (decision := mistakes.get((hand, step))) is None:
        raise NotFound(m.exercise.no_such_mistake())
    exercise, better = _exercise(record, decision), decision["better"]
    if move is None:
        return exercise.shown(read_move(better), decision["reason"])
    if refusal := exercise.illegal(move):
        return refusal
    known = exercise.game.knowledge(exercise.seat)

    def is_like(*others: MoveMade) -> bool:
        return any(_effect(known, move) == _effect(known, read_move(other)) for other in others)

    if is_like(decision["move"]):
        return exercise.wrong(m.exercise.same_move())
    if is_like(better):
        return exercise.right(move, decision["reason"])
    if is_like(*decision.get("as_good", ())):
        return exercise.right(move, m.exercise.as_good(move=better["label"]))
    if "as_good" not in decision:
        return exercise.wrong(m.exercise.not_weighed())
    is_discard = isinstance(move, Discard)
    return exercise.wrong(m.exercise.worse_discard() if is_discard else m.exercise.worse_move())


def _own_decisions(record: Json, review: Review, user: str) -> list[Decision]:
    return [each for hand in review["hands"] for each in own_decisions(record, hand, user)]


def _exercise(record: Json, decision: Decision) -> Exercise:
    hand, result = stored_hand(record, decision["hand"])
    # With the hands that were then left, on which the best move can depend.
    rules = Rules.from_dict(practice_of(record, decision["hand"])["rules"])
    game = Game(rules, result.before).deal(hand.deal)
    names = holder_names(record)[decision["hand"] - 1]
    for _, move, _ in hand.moves[: decision["step"] - 1]:
        game = game.apply(move)
    names[decision["seat"]] = decision["name"]
    return Exercise(game, decision["seat"], list(map(str, names)))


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


def _prompt(decision: Decision) -> Message:
    hand, move = decision["hand"], read_move(decision["move"])
    if chance := decision.get("win_chance"):
        loss = m.exercise.lost_chance(before=round(100 * chance["better"]), after=round(100 * chance["made"]))
    else:
        loss = m.exercise.lost_points(points=decision["cost"])
    if isinstance(move, Bid):
        return m.exercise.bad_bid(hand=hand, bid=move, loss=loss)
    if isinstance(move, Discard):
        cards, call, suit = move.cards, move.call, move.joker_suit
        return m.exercise.bad_discard(hand=hand, cards=cards, call=call, suit=suit, loss=loss)
    return m.exercise.bad_card(hand=hand, card=move.card, suit=move.suit, loss=loss)


def _summary(review: Review, own: list[Decision], contracts_failed: int) -> Message:
    failed, found = len(review["failed"]), [each for each in own if "better" in each]
    if any(map(is_headline, found)):
        said = m.exercise.mistakes_found(count=len(found), points=sum(each["cost"] for each in found))
    elif found:
        said = m.exercise.only_close_calls(count=len(found))
    else:
        said = m.exercise.no_mistakes(praise=bool(own) and not (failed or contracts_failed))
    if contracts_failed and review["done"] == review["total"]:
        said = sentences(said, m.story.own_failed(count=contracts_failed))
    if not failed:
        return said
    return sentences(said if review["hands"] else None, m.exercise.not_reviewed(count=failed))
