"""What a move really costs, by many play-outs. It shares neither the coach's sampler nor its networks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import fmean

from fivehundred import Card, Deal, Discard, Game, Hand, Knowledge, Move, Phase, Tricks
from fivehundred.bots import Steady
from fivehundred.bots.four_seats import SEATS, other_team, team_of

_STEADY = Steady()
_KITTY = len(SEATS)
_SETTLING_SWAPS, _SWAPS_BETWEEN = 400, 12


def mean_points(game: Game, moves: Sequence[Move], deals: int, random: Random) -> list[float]:
    """Each move's `points` over the same deals. All bids and any discard so far must be `steady`'s."""
    assert game.hand is not None and game.to_act is not None
    hands = list(islice(_fitting(game.hand, game.to_act, random), deals))
    return [fmean(points(game, hand, move) for hand in hands) for move in moves]


def points(game: Game, hand: Hand, move: Move) -> int:
    """For the team that makes the move, less the others', once `steady` has played the hand out."""
    assert hand.to_act is not None
    team, game = team_of(hand.to_act), replace(game, hand=hand).apply(move)
    while game.to_act is not None:
        game = game.apply(_STEADY.choose(game.knowledge(game.to_act)))
    scored = game.sheet[-1].result.points
    return scored[team] - scored[other_team(team)]


def _fitting(hand: Hand, seat: int, random: Random) -> Iterator[Hand]:
    """A random walk among the deals that would have looked just the same from this seat."""
    piles = [list(cards) for cards in (*hand.deal.hands, hand.deal.kitty)]
    contractor = hand.contract.seat if hand.contract else None
    hidden = [
        pile for pile in range(len(piles)) if seat not in (pile, contractor if pile == _KITTY else pile)
    ]
    places = [(pile, index) for pile in hidden for index in range(len(piles[pile]))]
    shown = {played.card for played in hand.tricks.plays}.union(hand.open_hand or ())
    swaps = _SETTLING_SWAPS
    while True:
        while swaps:
            (one, i), (other, j) = random.sample(places, 2)
            seen = piles[one][i] in shown or piles[other][j] in shown
            if one == other or (seen and {one, other} != {contractor, _KITTY}):
                swaps -= random.random() < 0.02  # So that it ends even when nothing is left to swap.
                continue
            swaps -= 1
            piles[one][i], piles[other][j] = piles[other][j], piles[one][i]
            touched = {contractor if pile == _KITTY else pile for pile in (one, other)}
            if not all(_acts_the_same(hand, each, piles) for each in touched if each is not None):
                piles[one][i], piles[other][j] = piles[other][j], piles[one][i]
        swaps = _SWAPS_BETWEEN
        yield _replayed(hand, seat, piles)


def _acts_the_same(hand: Hand, seat: int, piles: list[list[Card]]) -> bool:
    start = Tricks(hand.rules)
    held = start.ranking.sorted(piles[seat])
    known = Knowledge(
        seat=seat, phase=Phase.AUCTION, to_act=seat, held=held, auction=hand.auction, tricks=start
    )
    for number, call in enumerate(hand.auction.calls):
        if call.seat == seat:
            so_far = replace(hand.auction, calls=hand.auction.calls[:number])
            if _STEADY.choose(replace(known, auction=so_far)) is not call.bid:
                return False
    if hand.phase is not Phase.PLAY:
        return True
    tricks = replace(start, contract=hand.contract)
    if hand.contract and hand.contract.seat == seat:
        held = tricks.ranking.sorted(piles[seat] + piles[_KITTY])
        discard = _STEADY.choose(replace(known, phase=Phase.EXCHANGE, held=held, tricks=tricks))
        assert isinstance(discard, Discard)
        held = tuple(card for card in held if card not in discard.cards)
        if discard.joker_suit != hand.tricks.joker_suit or not set(hand.open_hand or ()) <= set(held):
            return False
    played = [each.card for each in hand.tricks.plays if each.seat == seat]
    voids, ranking = hand.tricks.renounced(seat), hand.tricks.ranking
    left = [card for card in held if card not in played]
    return len(left) + len(played) == len(held) and not any(ranking.suit_of(card) in voids for card in left)


def _replayed(hand: Hand, seat: int, piles: list[list[Card]]) -> Hand:
    again = Hand.dealt(
        Deal(hand.deal.dealer, tuple(map(tuple, piles[:_KITTY])), tuple(piles[_KITTY])), hand.rules
    )
    for mover, move, _ in hand.moves:
        if isinstance(move, Discard) and mover != seat:
            move = _STEADY.choose(Knowledge.of(again, mover, (0, 0), 0))
        again = again.apply(move)
    return again
