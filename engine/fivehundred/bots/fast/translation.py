"""Between the engine's values and the fast game's integers."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import get_args

import numpy as np

from ...bids import Bid
from ...cards import Card, Suit
from ...contracts import TRICKS, Shown, Terms
from ...deal import Deal
from ...hand import Phase
from ...knowledge import Knowledge
from ...moves import Discard, Move, Play
from ...rules import Rules
from . import fields as f
from .play import apply, call, nominate, pile_place
from .primitives import Ints
from .tables import BIDS, LAYOUTS_A_PACK, NO_TRUMPS, NONE, PACKS, SUITS

CHOICES = {
    f.AUCTION_KIND: ("auction", ("open", "one_round", "reentry", "suit_change")),
    f.ALL_PASS: ("all_pass", ("redeal", "no_trumps", "dealer_bids")),
    f.JOKER_LEAD: ("joker_lead", ("any", "unled", "not_renounced", "led")),
    f.JOKER_FOLLOW: ("joker_follow", ("void", "any", "not_renounced")),
    f.WIN: ("win", ("any", "contract", "contract_capped")),
}
_NO_CONTRACT = Terms(
    bid=Bid.PASS, rank=NONE, value=0, slam_value=0, trumps=None, least=0, most=TRICKS, exchanges=0
)


@lru_cache(maxsize=1024)
def _blank(rules: Rules) -> Ints:
    state, variant = np.zeros(f.WIDTH, np.int64), rules.variant
    for field, (option, values) in CHOICES.items():
        state[field] = values.index(getattr(rules, option))
    pack = PACKS.index(rules.pack)
    facts = {
        f.PLAYERS: rules.players,
        f.PLACES: rules.players * (2 if variant.piles else 1),
        f.SIDES: len(variant.sides),
        f.PACK: pack,
        f.LAYOUT: pack * LAYOUTS_A_PACK + NO_TRUMPS,
        f.KITTY_SIZE: rules.kitty,
        f.CALLS_PARTNER: variant.calls_partner,
        f.INKLES: rules.inkles,
        f.LAST_RAISE: rules.last_raise,
        f.ANY_RAISE: rules.raise_to == "any",
        f.WEAK_REDEALS: rules.weak_hand == "redeal",
        f.MISERE_AFTER_SEVEN: rules.misere == "after_seven",
        f.OPEN_AFTER_SEVEN: rules.open_misere_after == "seven",
        f.OPEN_BEFORE_LEAD: rules.open_hand == "before_lead",
        f.JOKER_FORCED: rules.joker_forced,
        f.NOMINATION: rules.joker_nomination,
        f.TRICK_POINTS: rules.trick_points,
        f.TO_DEFENDERS: rules.failed == "to_defenders",
        f.TARGET: 0 if rules.target == "none" else rules.target,
        f.THROWN_IN_COUNTS: rules.thrown_in == "counts",
        f.SAME_DEALER: rules.redealer == "same",
    }
    state[list(facts)] = list(facts.values())
    state[[f.CALLED, f.PARTNER, f.LED, f.BIDDER, f.DISCARDER]] = state[f.TOP : f.UNDER + f.PILES] = NONE
    for index, bid in enumerate(BIDS):
        for field, value in _fields_of(rules.terms.get(bid, _NO_CONTRACT)).items():
            state[field + index] = value
    return state


def _fields_of(terms: Terms) -> dict[int, int]:
    return {
        f.LADDER: terms.rank,
        f.VALUE: terms.value,
        f.SLAM_VALUE: terms.slam_value,
        f.LEAST: terms.least,
        f.MOST: terms.most,
        f.PARTNER_PLAYS: terms.partner_plays,
        f.EXCHANGES: terms.exchanges,
        f.JOKERS_GO: terms.jokers_go,
        f.SHOWN: get_args(Shown).index(terms.shown),
    }


def before_the_deal(rules: Rules, scores: Sequence[int], hands_played: int, dealer: int) -> Ints:
    state = _blank(rules).copy()
    state[f.SCORES : f.SCORES + len(scores)] = scores
    # At least one, since a stored game may have gone on after today's rules would have ended it.
    state[f.HANDS_LEFT] = max(1, rules.hands - hands_played) if rules.hands else 0
    state[f.DEALER], state[f.TO_ACT] = dealer, rules.variant.left_of(dealer)
    return state


def dealt(deal: Deal, rules: Rules, scores: Sequence[int], hands_played: int) -> Ints:
    """A whole state, hidden cards included."""
    state = before_the_deal(rules, scores, hands_played, deal.dealer)
    index = _index(state[f.PACK])
    state[f.HELD : f.HELD + rules.players] = [mask_of(state, hand) for hand in deal.hands]
    state[f.KITTY] = mask_of(state, deal.kitty)
    _lay_piles(state, [(index[top], index[under]) for piles in deal.piles for under, top in piles])
    return state


def as_known(known: Knowledge) -> Ints:
    """A state that holds only what one seat knows. The cards that it cannot see are nowhere."""
    state = before_the_deal(known.rules, known.scores, known.hands_played, known.auction.dealer)
    tricks, index = known.tricks, _index(state[f.PACK])
    for made in known.auction.calls:
        apply(state, BIDS.index(made.bid))
    if known.phase in (Phase.EXCHANGE, Phase.PLAY):
        _skip_discards(state, known, index)
    for played in tricks.plays:
        apply(state, _naming(index[played.card], played.suit))
    if known.contract and known.open_hand is not None:
        state[f.HELD + known.contract.seat] = mask_of(state, known.open_hand)
    state[f.HELD + known.seat] = mask_of(state, known.held)
    _lay_piles(state, _seen_piles(known, index))
    return state


def _skip_discards(state: Ints, known: Knowledge, index: dict[Card, int]) -> None:
    """Go past the exchanges that are over, with only the cards that this seat saw of them."""
    tricks, is_over = known.tricks, known.phase is Phase.PLAY
    while state[f.PHASE] == f.DISCARDING and (is_over or state[f.TO_ACT] != known.to_act):
        state[f.DISCARDS_LEFT] = 0
        nominate(state, SUITS.index(tricks.joker_suit) if tricks.joker_suit else NONE)
    state[f.DISCARDS] = mask_of(state, known.discards)
    state[f.PASSED_ON] = mask_of(state, known.passed if known.seat == state[f.BIDDER] else known.kitty)
    if is_over:
        call(state, index[tricks.called.card] if tricks.called else NONE)


def _seen_piles(known: Knowledge, index: dict[Card, int]) -> list[tuple[int, int]]:
    seen = []
    for seat, piles in enumerate(known.piles):
        on_table = next(
            (p.card for p in known.tricks.current if p.seat == seat and p.source == "piles"), None
        )
        for card, covered in piles:
            top = card or (on_table if covered else None)
            seen.append((index[top] if top else NONE, f.UNKNOWN if covered else NONE))
    return seen


def _lay_piles(state: Ints, piles: list[tuple[int, int]]) -> None:
    for pile, (top, under) in enumerate(piles):
        state[f.TOP + pile], state[f.UNDER + pile] = top, under
        if top != NONE:
            state[f.HELD + pile_place(pile)] |= 1 << top & ~int(state[f.PLAYED])


def actions_of(state: Ints, move: Move) -> list[int]:
    """The actions that make up a move in this state. A discard has several."""
    index = _index(state[f.PACK])
    if isinstance(move, Bid):
        return [BIDS.index(move)]
    if isinstance(move, Play):
        return [_naming(index[move.card], move.suit)]
    after, actions = state.copy(), [index[card] for card in move.cards]
    for action in actions:
        apply(after, action)
    if after[f.PHASE] == f.NOMINATING:
        actions.append(_naming(index[Card.JOKER], move.joker_suit) if move.joker_suit else NONE)
        apply(after, actions[-1])
    if after[f.PHASE] == f.CALLING:
        actions.append(index[move.call] if move.call else NONE)
    return actions


def move_of(state: Ints, actions: Sequence[int]) -> Move:
    """The reverse of `actions_of`."""
    pack = PACKS[state[f.PACK]]
    if state[f.PHASE] == f.BIDDING:
        return BIDS[actions[0]]
    suit = next((SUITS[action // f.NAMING - 1] for action in actions if action >= f.NAMING), None)
    if state[f.PHASE] == f.PLAYING:
        return Play(pack[actions[0] % f.NAMING], suit)
    size = state[f.KITTY_SIZE]
    called = next((pack[action] for action in actions[size:] if 0 <= action < f.NAMING), None)
    return Discard(tuple(pack[action] for action in actions[:size]), suit, called)


def mask_of(state: Ints, cards: Iterable[Card]) -> int:
    index = _index(state[f.PACK])
    return sum(1 << index[card] for card in cards)


def _naming(card: int, suit: Suit | None) -> int:
    return card + f.NAMING * (SUITS.index(suit) + 1 if suit else 0)


@cache
def _index(pack: int) -> dict[Card, int]:
    return {card: index for index, card in enumerate(PACKS[pack])}
