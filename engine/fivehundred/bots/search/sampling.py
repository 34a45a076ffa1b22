"""Dealing the hidden cards in ways that fit what a seat knows and believes."""

import numpy as np

from ..fast import fields as f
from ..fast.play import has_piles
from ..fast.primitives import Floats, Ints, Number, count
from ..fast.tables import ABOVE, HIGH_JOKER, LAYOUTS_A_PACK, NO_TRUMPS, NOMINATED, STRAINS
from ..fast.terms import is_misere_for_two
from ..policy.bidding_conventions import named_first_by, shows
from ..policy.visible_cards import has_fixed_partners, is_shown
from .beliefs import ASIDE, whereabouts

_IMPOSSIBLE = -100.0
_PUT_ASIDE = f.MOST_PLACES
# People stray from what the networks expect, and from the conventions.
_LEAST_CHANCE, _STRAYING = 0.004, 0.1
# In log-odds: how much likelier a double misère's player is to hold a card, for each rank lower.
_LOWER_IN_A_DOUBLE_MISERE = 0.3
_SETTLING_SWAPS, _SWAPS_BETWEEN, _MOST_TRIES = 1500, 150, 40


def sample(state: Ints, hidden: Ints, beliefs: Floats, random: np.random.Generator, deals: Ints) -> int:
    """Fill `deals` with whole states, by a Metropolis walk that swaps two cards. Returns how many it made."""
    owners, at = np.full(len(hidden), _PUT_ASIDE), 0
    for seat in range(state[f.PLAYERS]):
        for _ in range(0 if is_shown(state, seat) else 10 - count(state[f.PLAYED_BY + seat])):
            owners[at] = seat
            at += 1
    odds, made = _log_odds(state, hidden, beliefs), 0
    for attempt in range(_MOST_TRIES * len(deals)):
        for _ in range((_SWAPS_BETWEEN if attempt else _SETTLING_SWAPS) * min(1, len(hidden))):
            one, other = int(random.random() * len(hidden)), int(random.random() * len(hidden))
            giver, taker = owners[one], owners[other]
            gain = odds[one, taker] + odds[other, giver] - odds[one, giver] - odds[other, taker]
            if gain >= 0 or random.random() < np.exp(gain):
                owners[one], owners[other] = taker, giver
        deal = deals[made]
        if _lay_out(state, hidden, owners, odds, random, deal) and random.random() < _fit_to_bids(deal):
            made += 1
            if made == len(deals):
                break
    return made


def _log_odds(state: Ints, hidden: Ints, beliefs: Floats) -> Floats:
    odds = np.zeros((len(hidden), _PUT_ASIDE + 1), np.float32)
    is_nominated = state[f.LAYOUT] % LAYOUTS_A_PACK >= NOMINATED
    for index, card in enumerate(hidden):
        is_held = card == state[f.CALLED] or (is_nominated and card == HIGH_JOKER[state[f.PACK]])
        odds[index, _PUT_ASIDE] = _IMPOSSIBLE if is_held else np.log(beliefs[index, ASIDE] + _LEAST_CHANCE)
        for seat in range(state[f.PLAYERS]):
            # A factor that is the same for all of a seat's cards cancels, so seats may share a whereabouts.
            believed = np.log(beliefs[index, whereabouts(state, seat)] + _LEAST_CHANCE)
            lacks = state[f.LACKS + seat]
            if is_misere_for_two(state) and (seat - state[f.BIDDER]) % state[f.SIDES] == 0:
                believed = _LOWER_IN_A_DOUBLE_MISERE * count(ABOVE[state[f.LAYOUT], card])
            else:
                lacks |= state[f.PASSED_ON]
            odds[index, seat] = _IMPOSSIBLE if lacks >> card & 1 else believed
    return odds


def _lay_out(
    state: Ints, hidden: Ints, owners: Ints, odds: Floats, random: np.random.Generator, deal: Ints
) -> bool:
    """Make `deal` the state with the cards where `owners` has them. False if that cannot be."""
    for field in range(len(state)):
        deal[field] = state[field]
    aside = 0
    for index, card in enumerate(hidden):
        if odds[index, owners[index]] == _IMPOSSIBLE:
            return False
        if owners[index] == _PUT_ASIDE:
            aside |= 1 << card
        else:
            deal[f.HELD + owners[index]] |= 1 << card
    for pile in range(f.PILES if has_piles(state) else 0):
        while deal[f.UNDER + pile] == f.UNKNOWN:
            card = hidden[int(random.random() * len(hidden))]
            if aside >> card & 1:
                deal[f.UNDER + pile] = card
                aside &= ~(1 << card)
    deal[f.KITTY if state[f.PHASE] == f.BIDDING else f.DISCARDS] |= aside
    return True


def _fit_to_bids(deal: Ints) -> Number:
    """The beliefs are card by card, and so miss that a bid promises a number of them."""
    fit = 1.0
    for seat in range(deal[f.PLAYERS] if has_fixed_partners(deal) else 0):
        dealt = deal[f.HELD + seat] | deal[f.PLAYED_BY + seat]
        for strain in range(0 if is_shown(deal, seat) else NO_TRUMPS):
            is_raise = named_first_by(deal, seat, strain) != seat
            if deal[f.HIGHEST + seat * STRAINS + strain] and not shows(deal, dealt, strain, is_raise, False):
                fit = _STRAYING
    return fit
