"""A decision as the networks take it: which network, the candidates, and their features."""

from ..fast import fields as f
from ..fast.primitives import Floats, Ints
from ..fast.terms import is_misere, is_misere_for_two
from .bid_features import describe_auction
from .bidding_conventions import candidate_bids
from .card_features import describe_cards
from .card_filters import candidate_cards
from .double_misere import as_single_misere
from .visible_cards import visible_to_mover

POSITION_WIDTH, ROW_WIDTH, MOST_CANDIDATES = 256, 80, 28
# A network for each kind of decision, so that a rare kind is not drowned by a common one.
HEADS = ("auction", "exchange", "play", "misere")
AUCTION, EXCHANGE, PLAY, MISERE_PLAY, FINISHED = range(5)


def head_of(state: Ints) -> int:
    phase = state[f.PHASE]
    if phase == f.PLAYING:
        return MISERE_PLAY if is_misere(state) else PLAY
    return AUCTION if phase == f.BIDDING else FINISHED if phase > f.PLAYING else EXCHANGE


def candidates(state: Ints, actions: Ints) -> int:
    if state[f.PHASE] == f.BIDDING:
        return candidate_bids(state, actions)
    return candidate_cards(state, visible_to_mover(state), actions)


def describe(state: Ints, actions: Ints, position: Floats, rows: Floats) -> None:
    """Fill in the features, which must start at zero."""
    if state[f.PHASE] == f.BIDDING:
        describe_auction(state, actions, position, rows)
    else:
        seen = as_single_misere(state) if is_misere_for_two(state) else state
        describe_cards(seen, visible_to_mover(seen), actions, position, rows)
