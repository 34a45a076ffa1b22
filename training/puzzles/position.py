"""A decision as its seat knows it, and the moves that differ in it."""

from functools import cached_property
from itertools import combinations

from fivehundred import Card, Discard, Hand, Knowledge, Move, Phase, Play, Suit
from fivehundred.bots import Novice, Steady
from fivehundred.bots.fast.primitives import Ints
from fivehundred.bots.fast.translation import as_known
from fivehundred.bots.heuristics.memory import Memory


class Position:
    """Only the first sieve and the data file read `hand`, which has the hidden cards."""

    def __init__(self, hand: Hand) -> None:
        """In the auction, `contract` is the bid that stands."""
        assert hand.to_act is not None and hand.auction.contract is not None
        self.hand, self.seat, self.contract = hand, hand.to_act, hand.auction.contract
        self.known = Knowledge.of(hand, self.seat, (0, 0), 0)
        self.partner = (self.seat + 2) % 4
        self.is_declaring = self.contract.seat in (self.seat, self.partner)
        self.is_discard = hand.phase is Phase.EXCHANGE
        self.ranking = hand.tricks.ranking

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.known)

    @cached_property
    def state(self) -> Ints:
        return as_known(self.known)

    @cached_property
    def alike(self) -> dict[Move, list[Move]]:
        """Every legal move, grouped with those that play exactly as it does, under the first of them."""
        known, groups = self.known, dict[object, list[Move]]()
        if known.phase is Phase.AUCTION:
            return {bid: [bid] for bid in known.legal_bids}
        if self.is_discard:
            for cards in combinations(known.held, known.rules.kitty):
                groups.setdefault(tuple(map(self._run_of, cards)), []).append(Discard(cards))
        for card in known.legal_cards:
            suits: tuple[Suit | None, ...] = (card.is_joker and known.joker_suits) or (None,)
            for suit in suits:
                groups.setdefault((self._run_of(card), suit), []).append(Play(card, suit))
        return {moves[0]: moves for moves in groups.values()}

    def _run_of(self, card: Card) -> tuple[Suit | None, int]:
        """Two cards touch when none that is unseen, shown by an opponent or on the table lies between."""
        suit, height = self.ranking.suit_of(card), self.ranking.height
        shown = (*(played.card for played in self.known.tricks.current), *(self.known.open_hand or ()))
        others = [
            each for each in shown if self.ranking.suit_of(each) is suit and each not in self.known.held
        ]
        return suit, self.memory.above(card) + sum(height(each) > height(card) for each in others)

    def group_of(self, move: Move) -> Move:
        if isinstance(move, Discard):
            move = Discard(self.ranking.sorted(move.cards))
        return next(first for first, moves in self.alike.items() if move in moves)

    @cached_property
    def natural(self) -> list[Move]:
        """What `steady` and `novice` would do."""
        return [self.group_of(bot.choose(self.known)) for bot in (Steady(), Novice(0))]

    @property
    def can_spare_a_trick(self) -> bool:
        """Whether this seat's side may lose one more, and still make or beat a contract for tricks."""
        promised, lost = self.contract.bid.tricks, self.known.tricks.won[1 - self.seat % 2]
        return lost < (10 - promised if self.is_declaring else promised - 1)
