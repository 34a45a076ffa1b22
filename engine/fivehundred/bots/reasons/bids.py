"""Why to make a bid, or to pass."""

from ...bids import Bid
from ...cards import RANKS, Card, Suit
from ...knowledge import Knowledge
from ...ranking import Ranking
from ..fast import fields as f
from ..fast.tables import NO_TRUMPS, SUITS
from ..fast.translation import as_known
from ..heuristics.hand_strength import has_support, strength
from ..heuristics.suits import by_suit
from ..policy.bidding_conventions import stopped_suits, sure_tricks
from ..steady.bidding import is_inkle, wins_game
from .wording import counted, listed, number, one_of, outside_trumps


def why_bid(known: Knowledge, bid: Bid) -> str:
    if bid is Bid.PASS:
        return _why_pass(known)
    state, standing = as_known(known), known.auction.contract
    held = state[f.HELD + known.seat]
    if bid.is_misere:
        why = _low_cards(known)
    elif sure_tricks(state, held, SUITS.index(bid.trumps) if bid.trumps else NO_TRUMPS) >= bid.tricks:
        why = f"your own cards take {counted(bid.tricks, 'trick')}, however the others lie"
    else:
        why = f"you hold {_holding(known, bid.trumps)}"
        why += "" if bid.trumps else f", with {counted(stopped_suits(state, held), 'suit')} stopped"
        if _partner_bid(known, bid.trumps):
            why = f"partner bid {_name(bid.trumps)}, and {why}"
    if is_inkle(known, bid):
        return f"{why}. An inkle only shows that, and is never the contract"
    if standing and not _is_ours(known, standing.seat) and wins_game(known, standing.seat, standing.bid):
        return f"{why}. A pass would leave them {standing.bid.label} for the game"
    return f"{why}. Making it wins the game" if wins_game(known, known.seat, bid) else why


def _why_pass(known: Knowledge) -> str:
    standing = known.auction.contract
    if standing and standing.seat == known.seat:
        return f"the contract is yours, with {_holding(known, standing.bid.trumps)}: a raise is a risk"
    if standing and _is_ours(known, standing.seat):
        if standing.bid.is_misere:
            return "partner plays a misère alone, so your cards cannot spoil it"
        if wins_game(known, standing.seat, standing.bid):
            return f"partner's {standing.bid.label} is enough to win the game"
        trumps = standing.bid.trumps
        verdict = "too little for a trick more" if has_support(known.held, trumps) else "not enough to raise"
        return f"partner bid {_name(trumps)}, and you hold {_holding(known, trumps)}: {verdict}"
    supported = [suit for suit in Suit if _partner_bid(known, suit) and has_support(known.held, suit)]
    best = max(supported or Suit, key=lambda suit: strength(known.held, suit))
    cheapest = next((bid for bid in known.legal_bids if bid.trumps is best), None)
    if cheapest is None:
        return f"your best suit is {best.label}, and no bid in it is left"
    return f"{_holding(known, best)}: too little for {cheapest.label}"


def _holding(known: Knowledge, trumps: Suit | None) -> str:
    suits = by_suit(known.held, Ranking.of(trumps))
    aces = sum(card.rank == RANKS["A"] for card in known.held if card.suit is not trumps)
    jokers = [card for card in known.held if card.is_joker]
    honours = ["both jokers"] if len(jokers) == 2 else [f"the {card.label}" for card in jokers]
    if trumps is None:
        return listed([*honours, counted(aces, "ace")])
    right, left = (Card(f"J{suit}") in known.held for suit in (trumps, trumps.same_colour))
    honours += ["both bowers"] if right and left else ["the right bower"] * right + ["the left bower"] * left
    held = counted(len(suits[trumps]), one_of(trumps)) + (f" with {listed(honours)}" if honours else "")
    return f"{held}, and {outside_trumps(aces, 'ace')}"


def _low_cards(known: Knowledge) -> str:
    suits, pack = by_suit(known.held, Ranking.of()), by_suit(known.rules.pack, Ranking.of())
    held = [suit for suit in Suit if suits[suit]]
    safe = sum(suits[suit][-1] in pack[suit][-2:] for suit in held)
    high = counted(sum(card.rank >= RANKS["Q"] for card in known.held), "card")
    guarded = f"{number(safe)} of your {counted(len(held), 'suit')}"
    return f"you hold one of the two lowest cards in {guarded}, and {high} above a jack"


def _partner_bid(known: Knowledge, trumps: Suit | None) -> bool:
    partners = known.rules.variant.partners_of(known.seat)
    return any(
        seat in partners and bid.tricks and bid.trumps is trumps for seat, bid, _ in known.auction.calls
    )


def _is_ours(known: Knowledge, seat: int) -> bool:
    return seat == known.seat or seat in known.rules.variant.partners_of(known.seat)


def _name(trumps: Suit | None) -> str:
    return trumps.label if trumps else "no-trumps"
