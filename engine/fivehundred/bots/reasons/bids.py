"""Why to make a bid, or to pass. These say what the hand holds, and leave its worth to the search."""

from collections.abc import Iterator

from fivehundred_words import Message, m

from ...bids import Bid
from ...cards import RANKS, Suit
from ...deal import HAND_SIZE
from ...knowledge import Knowledge
from ...moves import Call, Contract
from ...ranking import Ranking
from ...scoring import Tally, score
from ..fast import fields as f
from ..fast.tables import NO_TRUMPS, SUITS
from ..fast.translation import as_known
from ..heuristics.hand_strength import strength
from ..heuristics.suits import by_suit
from ..policy.bidding_conventions import stopped_suits, sure_tricks
from ..steady.bidding import is_inkle

_FEW_TRUMPS = 4


def why_bid(known: Knowledge, bid: Bid) -> Iterator[Message]:
    if bid is Bid.PASS:
        yield from _why_pass(known)
        return
    if bid is Bid.REDEAL:
        yield m.reason.weak_hand()
        return
    if Bid.PASS not in known.legal_bids:
        yield m.reason.must_bid()
    if bid.is_misere:
        yield from _why_misere(known, bid)
    elif _is_sure(known, bid):
        yield m.reason.sure_tricks(count=bid.tricks)
    else:
        if calls := [call for call in _partners_bids(known) if call.bid.trumps is bid.trumps]:
            yield m.reason.partner_bid(seat=calls[-1].seat, bid=calls[-1].bid)
        yield from _holding(known, bid.trumps)
    if is_inkle(known, bid):
        yield m.reason.inkle()
    elif threat := _threat(known):
        yield m.reason.stop_game(seat=threat.seat, bid=threat.bid)
    elif _wins_game(known, Contract(known.seat, bid)):
        yield m.reason.wins_game(bid=bid)


def _why_pass(known: Knowledge) -> Iterator[Message]:
    standing = known.auction.contract
    if standing is None or not _is_ours(known, standing.seat):
        yield from _why_not_outbid(known)
    elif standing.seat != known.seat and not known.rules.terms[standing.bid].partner_plays:
        yield m.reason.partner_misere(seat=standing.seat)
    elif standing.seat != known.seat and (threat := _threat(known)):
        yield m.reason.game_stopped(bid=standing.bid, seat=threat.seat, theirs=threat.bid)
    elif _wins_game(known, standing):
        yield m.reason.no_need_to_raise(bid=standing.bid)
    else:
        if standing.seat != known.seat:
            yield m.reason.leave_partner(seat=standing.seat, bid=standing.bid)
        elif known.rules.raise_to == "any":
            yield m.reason.leave_closed(bid=standing.bid)
        else:
            yield m.reason.leave_own(bid=standing.bid)
        if standing.bid.tricks:
            yield from _holding(known, standing.bid.trumps)


def _why_misere(known: Knowledge, bid: Bid) -> Iterator[Message]:
    terms = known.rules.terms[bid]
    if terms.partner_plays:
        yield m.reason.partner_bid(seat=known.rules.variant.partners_of(known.seat)[0], bid=Bid.MISERE)
    yield _low_cards(known)
    if not terms.exchanges:
        yield m.reason.no_kitty()


def _why_not_outbid(known: Knowledge) -> Iterator[Message]:
    if threat := _threat(known):
        yield m.reason.pass_risks_game(seat=threat.seat, bid=threat.bid)
    lengths = {suit: len(by_suit(known.held, Ranking.of(suit))[suit]) for suit in Suit}
    longest = max(Suit, key=lambda suit: (lengths[suit], strength(known.held, suit)))
    partners = _partners_bids(known)
    if not partners and lengths[longest] <= _FEW_TRUMPS:
        yield m.reason.no_long_suit(trumps=lengths[longest], aces=_aces(known, None))
        return
    trumps = partners[-1].bid.trumps if partners else longest
    yield from _holding(known, trumps)
    bids = [bid for bid in known.legal_bids if bid.tricks and bid.trumps is trumps]
    bids = [bid for bid in bids if not is_inkle(known, bid)]
    if bids and partners:
        yield m.reason.cheapest_raise(seat=partners[-1].seat, bid=bids[0])
    elif bids:
        yield m.reason.cheapest_bid(bid=bids[0])


def _holding(known: Knowledge, trumps: Suit | None) -> Iterator[Message]:
    aces = _aces(known, trumps)
    if trumps is None:
        state, jokers = as_known(known), [card for card in known.held if card.is_joker]
        stopped = stopped_suits(state, state[f.HELD + known.seat])
        yield m.reason.no_trump_hand(jokers=jokers, aces=aces, stopped=stopped)
        return
    ranking = Ranking.of(trumps)
    held = by_suit(known.held, ranking)[trumps]
    honours = [m.form.the(value=card) for card in held if card.is_joker]
    if bowers := [card for card in held if card.rank == RANKS["J"]]:
        which = "both" if len(bowers) > 1 else "right" if bowers[0].suit is trumps else "left"
        honours.append(m.reason.bowers(which=which))
    only = all(ranking.height(card) > RANKS["A"] for card in held)
    yield m.reason.trump_hand(suit=trumps, trumps=len(held), honours=honours, only=only, aces=aces)
    tops = [pile.card for pile in known.piles[known.seat] if pile.card] if known.piles else []
    if showing := len(by_suit(tops, ranking)[trumps]):
        yield m.reason.pile_trumps(suit=trumps, count=showing)


def _aces(known: Knowledge, trumps: Suit | None) -> int:
    return sum(card.rank == RANKS["A"] for card in known.held if card.suit is not trumps)


def _low_cards(known: Knowledge) -> Message:
    suits, pack = by_suit(known.held, Ranking.of()), by_suit(known.rules.pack, Ranking.of())
    held = [suit for suit in Suit if suits[suit]]
    low = sum(suits[suit][-1] in pack[suit][-2:] for suit in held)
    high = sum(card.rank >= RANKS["Q"] for card in known.held)
    return m.reason.misere_hand(low=low, all=low == len(held), high=high)


def _is_sure(known: Knowledge, bid: Bid) -> bool:
    """With piles nothing is, since a trump that lies face down cannot be drawn."""
    state, strain = as_known(known), SUITS.index(bid.trumps) if bid.trumps else NO_TRUMPS
    return not known.piles and sure_tricks(state, state[f.HELD + known.seat], strain) >= bid.tricks


def _partners_bids(known: Knowledge) -> list[Call]:
    partners = known.rules.variant.partners_of(known.seat)
    return [call for call in known.auction.calls if call.seat in partners and call.bid.tricks]


def _is_ours(known: Knowledge, seat: int) -> bool:
    return seat == known.seat or seat in known.rules.variant.partners_of(known.seat)


def _threat(known: Knowledge) -> Contract | None:
    """The opponents' highest bid, if making it would win them the game."""
    bids = [c for c in known.auction.calls if c.bid is not Bid.PASS and not _is_ours(known, c.seat)]
    if not bids or is_inkle(known, bids[-1].bid):
        return None
    contract = Contract(bids[-1].seat, bids[-1].bid)
    return contract if _wins_game(known, contract) else None


def _wins_game(known: Knowledge, contract: Contract) -> bool:
    """Whether just making it would, whoever takes the other tricks and whoever is called as partner."""
    if known.rules.target == "none":
        return False  # As in the daily deal and at a club night, it is the points that count.
    variant, taken = known.rules.variant, contract.bid.tricks
    side, sides = variant.side_of[contract.seat], range(len(variant.sides))
    may_call = variant.calls_partner and not contract.bid.is_misere
    for partner in (None, *(seat for seat in variant.seats if may_call and seat != contract.seat)):
        for rival in (other for other in sides if other not in (side, partner)):
            tricks = tuple({side: taken, rival: HAND_SIZE - taken}.get(each, 0) for each in sides)
            result = score(known.rules, Tally(contract, tricks, partner), known.scores, known.hands_played)
            if side not in result.winners:
                return False
    return True
