"""`novice`, the bot for beginners. It bids roughly and counts no cards, except in a misère."""

from random import Random

from fivehundred_words import m

from ..bids import Bid
from ..cards import Card, Suit
from ..errors import IllegalMove
from ..hand import Phase
from ..knowledge import Knowledge
from ..moves import Discard, Move, Play
from .heuristics.calling import choose_call
from .heuristics.hand_strength import (
    expected_tricks,
    fits_no_trumps,
    has_suit,
    has_support,
    misere_nerve,
    misere_risk,
    strength,
)
from .heuristics.memory import Memory, allies
from .heuristics.suits import SUITS, by_suit
from .steady.bidding import settled, wins_game
from .steady.misere import play_in_misere

# In tricks: how far it misjudges a hand either way, and how much it holds back.
_MISJUDGES, _CAUTION = 0.8, 0.3
# In tricks: how far it stretches to open where bidding starts at seven, lest many hands be thrown in.
_TO_OPEN_HIGH = 0.5
_RAISES_WITH = 3.0
_MOST_MISERE_RISK = 2.5
_LEFT_BOWER, _ACE = 16, 14


class Novice:
    """Bids one step at a time on a rough count, and plays each trick as if it were the first."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def choose(self, knowledge: Knowledge) -> Move:
        if knowledge.to_act != knowledge.seat:
            raise IllegalMove(m.error.not_to_act())
        if knowledge.phase is Phase.AUCTION:
            return settled(knowledge, self._bid(knowledge))
        if knowledge.phase is Phase.EXCHANGE:
            return _discard(knowledge)
        if knowledge.tricks.is_misere:
            # A careless card in a misère ends the hand, and looks absurd. So here it takes care.
            return play_in_misere(Memory(knowledge))
        return Play(_follow(knowledge)) if knowledge.tricks.current else self._lead(knowledge)

    def _bid(self, known: Knowledge) -> Bid:
        held, contract, team = known.held, known.auction.contract, allies(known)
        ours = contract is not None and contract.seat in (known.seat, *team)
        if contract and ours and wins_game(known, contract.seat, contract.bid):
            return Bid.PASS
        if contract and ours and contract.bid.is_misere:
            gains = known.rules.value_of(Bid.DOUBLE_MISERE) > known.rules.value_of(contract.bid)
            return _if_low_enough(known, Bid.DOUBLE_MISERE) if gains else Bid.PASS
        error = self._random.uniform(-_MISJUDGES, _MISJUDGES) - _CAUTION
        if known.rules.minimum_bid > 6 and contract is None:
            error += _TO_OPEN_HIGH
        strains: list[Suit | None] = [suit for suit in SUITS if has_suit(held, suit)]
        if fits_no_trumps(held):
            strains.append(None)
        worth = {trumps: expected_tricks(known, trumps) + error for trumps in strains}
        partners = [call.bid for call in known.auction.calls if call.seat in team and call.bid.tricks]
        for bid in partners:
            if not has_support(held, bid.trumps):
                worth.pop(bid.trumps, None)
            elif bid is partners[0] and strength(held, bid.trumps) + error >= _RAISES_WITH:
                worth[bid.trumps] = max(worth.get(bid.trumps, 0), bid.tricks + 1)
        best = max(worth, key=worth.__getitem__, default=None)
        for bid in known.legal_bids:
            if 0 < bid.tricks <= min(9, worth.get(best, 0)) and bid.trumps is best:
                return bid
        return Bid.PASS if ours else _if_low_enough(known, Bid.MISERE)

    def _lead(self, known: Knowledge) -> Play:
        ranking, contract = known.tricks.ranking, known.contract
        suits = by_suit(known.legal_cards, ranking)
        trumps = suits[ranking.trumps] if ranking.trumps else []
        sides = [suits[suit] for suit in SUITS if suit is not ranking.trumps and suits[suit]]
        if trumps and contract and contract.seat == known.seat:
            first_rounds = len(known.tricks.completed) < 2
            if first_rounds or ranking.height(trumps[0]) >= _LEFT_BOWER:
                return Play(trumps[0])
        if not sides:
            return Play(trumps[0]) if trumps else Play(suits[None][0], known.joker_suits[0])
        aces = [cards[0] for cards in sides if ranking.height(cards[0]) >= _ACE]
        cards = self._random.choice(sides)
        return Play(aces[0] if aces else cards[0] if cards[0].rank == _ACE - 1 else cards[-1])


def _if_low_enough(known: Knowledge, misere: Bid) -> Bid:
    if misere not in known.legal_bids:
        return Bid.PASS
    most = _MOST_MISERE_RISK * misere_nerve(known.rules, misere)
    return misere if misere_risk(known.held, known.rules) <= most else Bid.PASS


def _discard(known: Knowledge) -> Discard:
    """The lowest side cards, or in a misère the highest, with no thought for emptying a suit."""
    cards = sorted(known.held, key=lambda card: _size(known, card))
    if known.tricks.is_misere:
        cards.reverse()
    discards = tuple(cards[: known.rules.kitty])
    return Discard(discards, call=choose_call(Memory(known), discards))


def _follow(known: Knowledge) -> Card:
    ranking, trick = known.tricks.ranking, known.tricks.current
    led, best = ranking.suit_led(trick), ranking.winning(trick)
    cards = sorted(known.legal_cards, key=lambda card: _size(known, card))
    winners = [card for card in cards if ranking.strength(card, led) > ranking.strength(best.card, led)]
    if best.seat in (known.seat, *allies(known)):
        return next((card for card in cards if card not in winners), cards[0])
    if not winners:
        return cards[0]
    # It takes a trick with an ace when it can, and otherwise as cheaply as it sees.
    has_ace = (
        len(trick) < len(known.tricks.order(trick[0].seat)) - 1
        and winners[-1].rank == _ACE
        and ranking.suit_of(winners[-1]) is led
    )
    return winners[-1] if has_ace else winners[0]


def _size(known: Knowledge, card: Card) -> tuple[bool, float]:
    ranking = known.tricks.ranking
    return (ranking.suit_of(card) is ranking.trumps, ranking.height(card))
