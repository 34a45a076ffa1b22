"""The moves that players complain of in a bot.

Each is judged from what the seat knew, with no hindsight, and with none of the bots' own reasoning. A
detector gives the moves that would offend in a position, or none where a good player might have a reason.
They are defined for four players only.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple

from ...bids import Bid
from ...cards import Card, Suit
from ...hand import Phase
from ...knowledge import Knowledge
from ...moves import Move, Play
from ...ranking import Ranking
from ...scoring import target_of
from ..four_seats import SEATS, partner_of, team_of

_ACE, _LEFT_BOWER = 14, 16


class Complaint(NamedTuple):
    label: str
    phase: Phase
    offending: Callable[[Knowledge], Collection[Bid | Card]]


def judge(known: Knowledge, move: Move) -> dict[str, bool]:
    """The complaints that this position gave a chance for, and whether the move earned each."""
    if known.rules.players != len(SEATS):
        return {}
    chosen = move.card if isinstance(move, Play) else move
    return {
        name: chosen in offending
        for name, complaint in COMPLAINTS.items()
        if complaint.phase is known.phase and (offending := complaint.offending(known))
    }


class _HiddenCards:
    """What is certain about the cards that a seat cannot see."""

    def __init__(self, known: Knowledge) -> None:
        self.tricks, self.ranking = known.tricks, known.tricks.ranking
        played = (played.card for played in known.tricks.plays)
        self.hidden = set(known.rules.pack).difference(
            known.held, known.discards, known.open_hand or (), played
        )
        self.opponents = [seat for seat in SEATS if team_of(seat) != team_of(known.seat)]

    def may_hold(self, seat: int) -> set[Card]:
        renounced = self.tricks.renounced(seat)
        return {card for card in self.hidden if self.ranking.suit_of(card) not in renounced}

    def against_us(self) -> set[Card]:
        return {card for seat in self.opponents for card in self.may_hold(seat)}

    def over(self, card: Card, others: Collection[Card]) -> set[Card]:
        """Those of `others` that are higher in the same suit."""
        suit_of, height = self.ranking.suit_of, self.ranking.height
        return {other for other in others if suit_of(other) is suit_of(card) and height(other) > height(card)}


def _joker_in_misere(known: Knowledge) -> list[Card]:
    trick = known.tricks.current
    if not (len(known.tricks.must_lose) == 1 and len(trick) == 2 and Card.JOKER in known.legal_cards):
        return []
    partners = known.tricks.ranking.winning(trick).seat == partner_of(known.seat)
    # A joker kept to the last trick would win it for certain, and the lead is worth having to beat the hand.
    has_reason = len(known.held) <= 2 or _beating_leads(known)
    return [Card.JOKER] if partners and len(known.legal_cards) > 1 and not has_reason else []


def _beating_leads(known: Knowledge) -> list[Card]:
    """Leads that the open hand must overtake, and that the partner cannot be forced to win."""
    if not known.open_hand or (known.contract and known.contract.seat == known.seat):
        return []
    hidden = _HiddenCards(known)
    suit_of, partners = hidden.ranking.suit_of, hidden.may_hold(partner_of(known.seat))
    if Card.JOKER in known.open_hand or (known.rules.joker_forced and Card.JOKER in partners):
        return []
    leads = []
    for card in known.held:
        theirs = {other for other in known.open_hand if suit_of(other) is suit_of(card)}
        must_overtake = theirs and hidden.over(card, theirs) == theirs
        if must_overtake and not any(hidden.over(other, partners) for other in theirs):
            leads.append(card)
    return leads


def _open_misere_lead(known: Knowledge) -> list[Card]:
    if known.tricks.current or not _beating_leads(known):
        return []
    shown = {card.suit for card in known.open_hand or ()}
    return [card for card in known.legal_cards if card.suit and card.suit not in shown]


def _partners_winner(known: Knowledge) -> list[Card]:
    trick, ranking = known.tricks.current, known.tricks.ranking
    if known.tricks.is_misere or len(trick) < 2 or ranking.winning(trick) != trick[-2]:
        return []
    led, legal = ranking.suit_led(trick), known.legal_cards
    to_beat = ranking.strength(trick[-2].card, led)
    over = [card for card in legal if ranking.strength(card, led) > to_beat]
    under = [card for card in legal if card not in over]
    if not over or not under:
        return []
    hidden = _HiddenCards(known)
    last = hidden.may_hold(known.tricks.player_after(known.seat)) if len(trick) == 2 else ()
    if any(ranking.strength(card, led) > to_beat for card in last):
        return []
    return [card for card in over if not _has_reason_to_overtake(known, hidden, card, under)]


def _has_reason_to_overtake(known: Knowledge, hidden: _HiddenCards, card: Card, under: list[Card]) -> bool:
    """Whether the card is no better than the one kept, or the seat needs the lead to cash winners."""
    suit_of, theirs = hidden.ranking.suit_of, hidden.against_us()
    if all(
        suit_of(low) is suit_of(card) and hidden.over(low, theirs) == hidden.over(card, theirs)
        for low in under
    ):
        return True
    left = [kept for kept in known.held if kept is not card]
    winners = sum(not hidden.over(kept, theirs) for kept in left)
    return winners == len(left) or (winners >= 2 and hidden.ranking.trumps is None)


def _low_trump_lead(known: Knowledge) -> list[Card]:
    contract, ranking = known.contract, known.tricks.ranking
    if known.tricks.current or not (contract and contract.seat == known.seat and ranking.trumps):
        return []
    hidden = _HiddenCards(known)
    theirs = hidden.against_us()
    trumps = [card for card in known.held if ranking.suit_of(card) is ranking.trumps]
    low = [card for card in trumps if hidden.over(card, theirs)]
    return low if len(trumps) - len(low) >= 2 else []


def _named_first_by(known: Knowledge) -> dict[Suit | None, int]:
    """Which of the team first bid each suit, or no-trumps."""
    ours = (call for call in reversed(known.auction.calls) if team_of(call.seat) == team_of(known.seat))
    return {call.bid.trumps: call.seat for call in ours if call.bid.tricks}


def _raise_without_support(known: Knowledge) -> list[Bid]:
    def supports(trumps: Suit | None) -> bool:
        ranking = Ranking.of(trumps)
        if trumps is None:
            return any(card.rank >= _ACE for card in known.held)
        heights = [ranking.height(card) for card in known.held if ranking.suit_of(card) is trumps]
        return len(heights) >= 3 or max(heights, default=0) >= _LEFT_BOWER

    named = _named_first_by(known)
    unsupported = [trumps for trumps, seat in named.items() if seat != known.seat and not supports(trumps)]
    return [bid for bid in known.legal_bids if bid.tricks and bid.trumps in unsupported]


def _would_go_out(known: Knowledge, team: int) -> bool:
    contract = known.auction.contract
    if contract is None or team_of(contract.seat) != team:
        return False
    return known.scores[team] + known.rules.value_of(contract.bid) >= target_of(known.rules)


def _ten_without_joker(known: Knowledge) -> list[Bid]:
    if Card.JOKER in known.held:
        return []
    legal, standing = known.legal_bids, known.auction.standing
    # Over a nine that would win the game, ten may be the only sacrifice left.
    if standing and standing.bid.tricks >= 9 and _would_go_out(known, 1 - team_of(known.seat)):
        return []
    return [bid for bid in legal if bid.tricks == 10]


def _unfit_no_trumps(known: Knowledge) -> list[Bid]:
    if _named_first_by(known).get(None, known.seat) != known.seat:
        return []
    suits = [[card.rank for card in known.held if card.suit is suit] for suit in Suit]
    # An ace stops a suit alone, a king with one guard, a queen with two, and so on.
    stopped = sum(max(ranks, default=0) + len(ranks) > _ACE for ranks in suits) + (Card.JOKER in known.held)
    if stopped >= 3 and any(card.rank >= _ACE for card in known.held):
        return []
    return [bid for bid in known.legal_bids if bid.tricks and bid.trumps is None]


def _overbid_of_winning_bid(known: Knowledge) -> list[Bid]:
    contract = known.auction.contract
    if contract and contract.seat != known.seat and _would_go_out(known, team_of(known.seat)):
        return [bid for bid in known.legal_bids if bid.is_contract]
    return []


COMPLAINTS = {
    "joker_in_misere": Complaint("Joker on partner's trick in a misère", Phase.PLAY, _joker_in_misere),
    "open_misere_lead": Complaint("Lead that lets an open misère off", Phase.PLAY, _open_misere_lead),
    "partners_winner": Complaint("Taking partner's sure winner", Phase.PLAY, _partners_winner),
    "low_trump_lead": Complaint("Low trump led, holding the top two", Phase.PLAY, _low_trump_lead),
    "raise_without_support": Complaint("Raise without support", Phase.AUCTION, _raise_without_support),
    "ten_without_joker": Complaint("Ten without the joker", Phase.AUCTION, _ten_without_joker),
    "unfit_no_trumps": Complaint("No-trumps on an unfit hand", Phase.AUCTION, _unfit_no_trumps),
    "overbid_of_winning_bid": Complaint(
        "Overbidding partner's winning bid", Phase.AUCTION, _overbid_of_winning_bid
    ),
}
