"""A double misère, which no network was trained on, is shown to them as the single one that matters now."""

from ..fast import fields as f
from ..fast.primitives import Ints, Number, count
from ..fast.tables import MISERE_BID, NONE


def as_single_misere(state: Ints) -> Ints:
    """Each of the two plays as if alone, and a defender as if against one of them."""
    single, me = state.copy(), state[f.TO_ACT]
    single[f.BID], single[f.BIDDER] = MISERE_BID, _contractor_in_view(state)
    if me == state[f.BIDDER] and state[f.PHASE] == f.PLAYING:
        # No defender has what was passed, so it is as good as put away.
        single[f.DISCARDER], single[f.DISCARDS] = me, state[f.PASSED_ON]
    return single


def _contractor_in_view(state: Ints) -> Number:
    me, players = state[f.TO_ACT], state[f.PLAYERS]
    left, right = (me + 1) % players, (me + players - 1) % players
    if (me - state[f.BIDDER]) % state[f.SIDES] == 0:
        return me
    if state[f.LED] == NONE:
        return left if count(state[f.RENOUNCED + left]) <= count(state[f.RENOUNCED + right]) else right
    return right if state[f.BEST_PLACE] == right else left
