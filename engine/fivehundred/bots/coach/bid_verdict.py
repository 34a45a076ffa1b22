"""The reason in a bid's verdict. It speaks of the score, or of a partner, only where that bore on it.

To find out, the bids are weighed again with the score level, and with nothing known of the partner's hand.
"""

from math import hypot

import numpy as np

from fivehundred_words import Message, m, sentences

from ...bids import Bid
from ...deal import HAND_SIZE
from ...knowledge import Knowledge
from ...moves import Call, Contract, Move
from ...scoring import Tally, score
from ..fast import fields as f
from ..fast.play import apply
from ..fast.primitives import Ints
from ..fast.translation import actions_of, as_known, before_the_deal, move_of
from ..policy.plans import Plan, likeliest_plans
from ..reasons import reason_for
from ..reasons.bids import why_bid
from ..search.batches import WORTH
from ..search.playouts import Goal, Playouts
from ..search.verdict import Gain, Verdict

_DEALS = 128
# The share of a loss that is left without something that bears on it, and without what decides it.
_BEARS, _DECIDES = 2 / 3, 1 / 3
_SURE = 2.0  # In standard errors.
OF_THE_SCORE = {
    f"reason.{name}"
    for name in ("wins_game", "stop_game", "pass_risks_game", "game_stopped", "no_need_to_raise")
}
OF_A_PARTNER = {"reason.partner_bid", "reason.cheapest_raise"}


def why_sound(known: Knowledge, move: Move) -> Message:
    """The score goes unsaid if the policy would make the same bid with the score level."""
    if not isinstance(move, Bid):
        return reason_for(known, move)
    said = list(why_bid(known, move))
    if any(each.id in OF_THE_SCORE for each in said):
        level = _level(as_known(known))
        if not any(known.scores) or move_of(level, likeliest_plans(level, 1)[0].actions) is move:
            said = _without(known, said, OF_THE_SCORE)
    return sentences(*said)


def why_better(known: Knowledge, better: Move, made: Move, loss: Gain, goal: Goal) -> Message:
    """`loss` is what `made` was found to lose."""
    if not (isinstance(better, Bid) and isinstance(made, Bid)):
        return reason_for(known, better)
    state, said, random = as_known(known), list(why_bid(known, better)), np.random.default_rng(0)
    by_score = by_partner = loss
    if any(known.scores) and not goal.for_points:
        by_score = _loss(Playouts(_level(state), random, goal), better, made)
    if call := _partners_call(known):
        by_partner = _loss(_Unheard(known, call.seat, random, goal), better, made)

    if by_score.mean >= _BEARS * loss.mean:
        said = _without(known, said, OF_THE_SCORE)
    elif _failure_loses_game(known, made) and not _failure_loses_game(known, better):
        said.append(m.coach.failure_loses_game(bid=made))
    if _decides(loss, by_score):
        own, *others = np.roll(known.scores, -known.rules.variant.side_of[known.seat]).tolist()
        said.append(
            m.coach.score_decides(ours=own, theirs=others[0] if len(others) == 1 else None, bid=better)
        )

    if by_partner.mean >= _BEARS * loss.mean:
        said = _without(known, said, OF_A_PARTNER)
    elif call and _decides(loss, by_partner):
        said = _without(known, said, {"reason.partner_bid"})
        said.append(m.coach.partner_decides(seat=call.seat, call=call.bid, bid=better))
    return sentences(*said)


def _decides(loss: Gain, without: Gain) -> bool:
    is_gone = without.mean <= min(_DECIDES * loss.mean, _SURE * without.error)
    return is_gone and loss.mean - without.mean > _SURE * hypot(loss.error, without.error)


def _without(known: Knowledge, said: list[Message], ids: set[str]) -> list[Message]:
    """Only a pass of the side's own contract has no other reason."""
    if rest := [each for each in said if each.id not in ids]:
        return rest
    standing = known.auction.contract
    assert standing is not None
    return [m.coach.leave_it(bid=standing.bid)]


def _level(state: Ints) -> Ints:
    level = state.copy()
    level[f.SCORES : f.SCORES + f.MOST_PLACES] = 0
    return level


def _loss(playouts: Playouts, better: Bid, made: Bid) -> Gain:
    plans = [Plan(tuple(actions_of(playouts.state, bid)), 0) for bid in (better, made)]
    outcomes = dict(zip(plans, playouts.outcomes(plans, _DEALS), strict=True))
    return Verdict(plans[0], outcomes).gain(plans[0], plans[1], WORTH)


def _partners_call(known: Knowledge) -> Call | None:
    """The latest bid by a partner, or else the latest pass."""
    partners = known.rules.variant.partners_of(known.seat)
    calls = [call for call in reversed(known.auction.calls) if call.seat in partners]
    return next((call for call in calls if call.bid is not Bid.PASS), calls[0] if calls else None)


class _Unheard(Playouts):
    """The auction as it stands, on deals that are imagined as if one seat had not spoken."""

    def __init__(self, known: Knowledge, seat: int, random: np.random.Generator, goal: Goal) -> None:
        heard = as_known(known)
        unheard = before_the_deal(known.rules, known.scores, known.hands_played, known.auction.dealer)
        for call in known.auction.calls:
            if call.seat != seat:
                unheard[f.TO_ACT], unheard[f.OUT] = call.seat, 0  # So that the passes cannot end it.
                apply(unheard, *actions_of(unheard, call.bid))
        unheard[f.TO_ACT], unheard[f.OUT] = known.seat, heard[f.OUT] & ~(1 << seat)
        unheard[f.HELD + known.seat] = heard[f.HELD + known.seat]
        super().__init__(heard, random, goal)
        self._unheard = Playouts(unheard, random, goal)

    def deals(self, count: int) -> Ints:
        imagined, cards = self._unheard.deals(count), [f.KITTY, *range(f.HELD, f.HELD + f.MOST_PLACES)]
        deals = np.tile(self.state, (len(imagined), 1))
        deals[:, cards] = imagined[:, cards]
        return deals


def _failure_loses_game(known: Knowledge, bid: Bid) -> bool:
    """Whether it would, by however many tricks and to whomever. A called partner would share the loss."""
    rules, variant = known.rules, known.rules.variant
    if bid not in rules.terms or rules.is_inkle(bid) or variant.calls_partner:
        return False
    side, sides = variant.side_of[known.seat], range(len(variant.sides))
    for taken in [1] if bid.is_misere else range(bid.tricks):
        for rival in (other for other in sides if other != side):
            tricks = tuple({side: taken, rival: HAND_SIZE - taken}.get(each, 0) for each in sides)
            result = score(rules, Tally(Contract(known.seat, bid), tricks), known.scores, known.hands_played)
            if not result.winners or side in result.winners:
                return False
    return True
