"""`steady`'s bidding: a bid shows a suit, and a raise shows support."""

from ...bids import Bid
from ...cards import Card, Suit
from ...knowledge import Knowledge
from ...scoring import TRICK_POINTS, Tally, score, target_of
from ..heuristics.hand_strength import (
    expected_tricks,
    fits_no_trumps,
    has_suit,
    has_support,
    least_bad_bid,
    misere_nerve,
    misere_risk,
    strength,
)
from ..heuristics.suits import SUITS

_MOST_RISK = {Bid.MISERE: 4.5, Bid.OPEN_MISERE: 1.5, Bid.DOUBLE_MISERE: 4.5}
_MORE_RISK_TO_COMPETE = {Bid.MISERE: 2.0, Bid.OPEN_MISERE: 0.0, Bid.DOUBLE_MISERE: 1.0}
# Its moves were frozen when it took an open misère at any of these values for one at 500.
_AS_500 = (330, 430, 520)
# Tricks in hand that a bid needs beyond its number. The higher the bid, the more a failure costs.
_MARGINS = {6: 0.0, 7: 0.0, 8: 0.1, 9: 0.2, 10: 0.3}
_INKLE_MARGIN = -0.2
# A partner's bid has already counted on this much from our hand.
_COUNTED_ON = 2.3
_PARTNER_HAS_VALUES = 0.2
_OUTBID = 0.3
# Passing lets the others score, so a contract that is no better than evens is still worth taking from them.
_TO_COMPETE = 0.6
_TO_SAVE_THE_GAME = 1.8
_TO_WIN_THE_GAME = 0.4
_NEAR_LOSING = 0.4
_LAST_CHANCE = 0.4
# How far the first and the last to speak stretch to open, lest the hand be thrown in. By players and teams.
_TO_OPEN = {
    (2, 2): (1.1, 1.4),
    (3, 2): (0.6, 1.3),
    (5, 2): (0.2, 0.9),
    (6, 2): (0.2, 1.0),
    (6, 3): (0.5, 1.4),
}


def choose_bid(known: Knowledge) -> Bid:
    return settled(known, _free_choice(known))


def settled(known: Knowledge, wanted: Bid) -> Bid:
    """The call that a bot wants, unless a redeal is better or it may not pass."""
    legal = known.legal_bids
    if Bid.REDEAL in legal and _wants_redeal(known, wanted):
        return Bid.REDEAL
    return wanted if wanted in legal else least_bad_bid(known)


def _wants_redeal(known: Knowledge, wanted: Bid) -> bool:
    """A weak hand is worth keeping only for a misère, a very long suit, or a fit with the partner's bid."""
    rules, contract = known.rules, known.auction.contract
    thrown_in = score(rules, Tally(None, rules.variant.zeros), known.scores, known.hands_played)
    if thrown_in.outcome:
        return rules.variant.side_of[known.seat] in thrown_in.winners or thrown_in.outcome == "tied"
    if wanted.is_misere:
        return False
    if contract and contract.seat in _team(known):
        return not (contract.bid.is_misere or has_support(known.held, contract.bid.trumps))
    return wanted is Bid.PASS or expected_tricks(known, wanted.trumps) < wanted.tricks


def _free_choice(known: Knowledge) -> Bid:
    contract = known.auction.contract
    ours = contract is not None and contract.seat in _team(known)
    if contract and ours and wins_game(known, contract.seat, contract.bid):
        return Bid.PASS
    if contract and ours and contract.bid.is_misere:
        double = _misere(known, tuple(bid for bid in known.legal_bids if bid is Bid.DOUBLE_MISERE))
        return double if _worth(known, double) > _worth(known, contract.bid) else Bid.PASS
    # An inkle is a message, which is wasted without a partner.
    legal = tuple(bid for bid in known.legal_bids if len(_team(known)) > 1 or not is_inkle(known, bid))
    expected = _expectations(known)
    spare = {
        bid: expected[bid.trumps] - bid.tricks - _margin(known, bid)
        for bid in legal
        if bid.tricks and bid.trumps in expected and (bid.tricks < 10 or Card.JOKER in known.held)
    }
    sound = [bid for bid in spare if spare[bid] >= 0]
    if contract and ours:
        # Taking a partner out of their suit is worth it only for a higher number of tricks.
        sound = [bid for bid in sound if bid.tricks > contract.bid.tricks]
    if winning := [bid for bid in sound if wins_game(known, known.seat, bid) and not is_inkle(known, bid)]:
        return max(winning, key=spare.__getitem__)
    best = max(sound, key=lambda bid: (bid.tricks, spare[bid]), default=Bid.PASS)
    misere = _misere(known, legal)
    kept = contract.bid if contract and ours else Bid.PASS
    if _worth(known, misere) > max(_worth(known, best), _worth(known, kept)):
        return misere
    if best is Bid.PASS and not ours:
        stretched = (bid for bid in spare if spare[bid] + _boldness(known, bid) >= 0)
        return max(stretched, key=spare.__getitem__, default=Bid.PASS)
    return best


def _expectations(known: Knowledge) -> dict[Suit | None, float]:
    """The tricks that the team should take, for each choice of trumps that this hand may bid."""
    held, calls = known.held, [call for call in known.auction.calls if call.bid.tricks]
    partners = [call.bid for call in calls if call.seat in known.rules.variant.partners_of(known.seat)]
    mine = {call.bid.trumps for call in calls if call.seat == known.seat}
    theirs = {call.bid.trumps for call in calls if call.seat not in _team(known)}
    strains: list[Suit | None] = [suit for suit in SUITS if has_suit(held, suit)]
    if fits_no_trumps(held):
        strains.append(None)
    expected = {
        trumps: expected_tricks(known, trumps)
        + _PARTNER_HAS_VALUES * bool(partners)
        - _OUTBID * (bool(theirs) + 2 * (trumps in theirs))
        for trumps in strains
    }
    for bid in partners:
        first = next(call for call in calls if call.bid.trumps is bid.trumps and call.seat in _team(known))
        if first.seat == known.seat:
            # Their raise has counted our cards already, so we go one higher only with plenty to spare.
            extra = expected_tricks(known, bid.trumps) - first.bid.tricks
            expected[bid.trumps] = bid.tricks + extra
        elif has_support(held, bid.trumps) and bid.trumps not in mine:
            expected[bid.trumps] = bid.tricks + 0.4 + strength(held, bid.trumps) - _COUNTED_ON
        else:
            expected.pop(bid.trumps, None)
    return expected


def _margin(known: Knowledge, bid: Bid) -> float:
    if is_inkle(known, bid):
        return _INKLE_MARGIN
    for_the_game = _TO_WIN_THE_GAME * wins_game(known, known.seat, bid)
    return _MARGINS[bid.tricks] + _NEAR_LOSING * _loses_game(known, bid) - for_the_game


def _boldness(known: Knowledge, bid: Bid) -> float:
    """How far to stretch for `bid`, in tricks, when none is sound and the contract is not ours."""
    contract = known.auction.contract
    if contract and wins_game(known, contract.seat, contract.bid):
        # A sacrifice buys another hand, unless its failure would end the game too.
        theirs = _score(known, contract.seat) + TRICK_POINTS * (11 - bid.tricks)
        creep_out = known.rules.win == "any" and known.rules.trick_points and theirs >= target_of(known.rules)
        return _TO_SAVE_THE_GAME / (2 if creep_out or _loses_game(known, bid) else 1)
    if _loses_game(known, bid):
        return 0
    if contract:
        return _TO_COMPETE
    if to_open := _TO_OPEN.get((known.rules.players, known.rules.teams)):
        first, last = to_open
        return first + (last - first) * min(1, len(known.auction.calls) / (known.rules.players - 1))
    return _LAST_CHANCE * any(
        call.seat in known.rules.variant.partners_of(known.seat) for call in known.auction.calls
    )


def _misere(known: Knowledge, legal: tuple[Bid, ...]) -> Bid:
    offered = [bid for bid in legal if bid.is_misere]
    risk = misere_risk(known.held, known.rules) if offered else 0
    contract = known.auction.contract
    competing = contract is not None and contract.seat not in _team(known)
    safe = [
        bid
        for bid in offered
        if risk <= (_MOST_RISK[bid] + competing * _MORE_RISK_TO_COMPETE[bid]) * misere_nerve(known.rules, bid)
    ]
    if Bid.MISERE in safe and wins_game(known, known.seat, Bid.MISERE):
        return Bid.MISERE
    return max(safe, key=lambda bid: _worth(known, bid), default=Bid.PASS)


def _worth(known: Knowledge, bid: Bid) -> int:
    value = known.rules.value_of(bid)
    return 500 if bid is Bid.OPEN_MISERE and value in _AS_500 else value


def _team(known: Knowledge) -> tuple[int, ...]:
    return (known.seat, *known.rules.variant.partners_of(known.seat))


def _score(known: Knowledge, seat: int) -> int:
    return known.scores[known.rules.variant.side_of[seat]]


def _stake(known: Knowledge, bid: Bid) -> int:
    """What a contractor stands to gain or lose. A called partner takes half."""
    is_shared = known.rules.variant.calls_partner and not bid.is_misere
    return known.rules.value_of(bid) // (2 if is_shared else 1)


def is_inkle(known: Knowledge, bid: Bid) -> bool:
    return known.rules.inkles and bid.tricks == 6


def wins_game(known: Knowledge, seat: int, bid: Bid) -> bool:
    """Whether making `bid` would win the game for a seat's team."""
    after = _score(known, seat) + _stake(known, bid)
    if known.rules.hands == known.hands_played + 1:
        conceded = 0 if bid.is_misere or not known.rules.trick_points else 10 * (10 - bid.tricks)
        team = known.rules.variant.side_of[seat]
        rival = max(total for side, total in enumerate(known.scores) if side != team)
        return after >= target_of(known.rules) or after > rival + conceded
    return after >= target_of(known.rules)


def _loses_game(known: Knowledge, bid: Bid) -> bool:
    rules = known.rules
    if rules.failed == "to_defenders":
        rivals = (_score(known, seat) for seat in rules.variant.seats if seat not in _team(known))
        return rules.win == "any" and max(rivals) + rules.value_of(bid) >= target_of(rules)
    return _score(known, known.seat) - _stake(known, bid) <= -target_of(rules)
