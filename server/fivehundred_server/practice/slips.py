"""Sorting a player's mistakes into kinds, from a game's record and its stored review. It takes no search."""

from collections.abc import Iterator, Sequence
from typing import Any, TypedDict

from fivehundred import Bid, Discard, Hand, Move, Play
from fivehundred.records.record import stored_hand
from fivehundred.records.review import Decision, HandReview, MoveMade, own_decisions, read_move

from ..protocol.habits import HabitName


class Slip(TypedDict):
    hand: int
    step: int
    move: MoveMade
    better: MoveMade


class Tally(TypedDict):
    """One kind of mistake in one game: the hands that gave a chance for it, and where it was made."""

    chances: list[int]
    slips: list[Slip]


def tallies_in(record: dict[str, Any], hands: Sequence[HandReview], user: str) -> dict[HabitName, Tally]:
    """A hand counts once for each kind, since one bad plan can make several mistakes."""
    tallies: dict[HabitName, Tally] = {}
    for review in sorted(hands, key=lambda review: review["hand"]):
        number, found = review["hand"], dict[HabitName, list[Decision]]()
        for hand, decision in _choices(record, review, user):
            better = read_move(decision["better"]) if "better" in decision else None
            for habit, slipped in _kinds(hand, read_move(decision["move"]), better):
                found.setdefault(habit, []).extend([decision] * slipped)
        for habit, mistakes in found.items():
            tally = tallies.setdefault(habit, Tally(chances=[], slips=[]))
            tally["chances"].append(number)
            if worst := max(mistakes, key=lambda mistake: mistake["cost"], default=None):
                slip = Slip(hand=number, step=worst["step"], move=worst["move"], better=worst["better"])
                tally["slips"].append(slip)
    return tallies


def _choices(record: dict[str, Any], review: HandReview, user: str) -> Iterator[tuple[Hand, Decision]]:
    """The user's own decisions that were not forced, each with the hand as it then stood."""
    own = {each["step"]: each for each in own_decisions(record, review, user) if each["grade"] != "forced"}
    if not own:
        return
    played = stored_hand(record, review["hand"]).hand
    hand = Hand.dealt(played.deal, played.rules)
    for step, (_, move, _) in enumerate(played.moves[: max(own)], 1):
        if step in own:
            yield hand, own[step]
        hand = hand.apply(move)


def _kinds(hand: Hand, move: Move, better: Move | None) -> Iterator[tuple[HabitName, bool]]:
    """Each kind of mistake that this decision gave a chance for, and whether it was made."""
    if isinstance(move, Bid):
        if move.tricks:
            yield "overbidding", isinstance(better, Bid) and _is_lower(better, move)
        yield "underbidding", isinstance(better, Bid) and _is_lower(move, better)
    elif isinstance(move, Discard):
        # With five players the mistake may be in the card that was called.
        yield "discarding", isinstance(better, Discard) and set(better.cards) != set(move.cards)
    elif not hand.tricks.current and _may_draw_trumps(hand):
        trumps = hand.tricks.ranking.trump_cards
        yield (
            "not_drawing_trumps",
            move.card not in trumps and isinstance(better, Play) and better.card in trumps,
        )


def _is_lower(one: Bid, other: Bid) -> bool:
    """Whether it is a pass, or fewer tricks of the same. Another suit is another kind of mistake."""
    return other.tricks > one.tricks and (one is Bid.PASS or (one.tricks > 0 and one.trumps is other.trumps))


def _may_draw_trumps(hand: Hand) -> bool:
    """Whether the leader is on the contractor's side, with a choice of a trump while others are unseen."""
    if hand.contract is None or hand.to_act is None:
        return False
    seat, contractor, tricks = hand.to_act, hand.contract.seat, hand.tricks
    is_called = tricks.called is not None and tricks.called.card in hand.deal.hands[seat]
    if not (seat == contractor or is_called or seat in hand.rules.variant.partners_of(contractor)):
        return False
    trumps, legal = set(tricks.ranking.trump_cards).intersection(hand.rules.pack), set(hand.legal_cards)
    seen = {*legal, *hand.held[seat], *(played.card for played in tricks.plays)}
    unseen = trumps - seen.union(hand.discards if seat == contractor else ())
    return bool(unseen and legal & trumps and legal - trumps)
