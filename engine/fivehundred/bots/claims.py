"""Proving a claim from what one seat knows.

A proof takes the worst case for every hidden hand, so it may miss a good claim but never passes a bad one.
"""

from dataclasses import dataclass, replace

from ..cards import Card, Suit
from ..hand import Phase
from ..knowledge import Knowledge
from .heuristics.memory import Memory
from .heuristics.suits import SUITS, BySuit, by_suit
from .open_ending import wins_open_ending


@dataclass(frozen=True, slots=True)
class _Holding:
    """The cards that a seat may hold, and the most that it may have of each suit."""

    cards: BySuit
    lengths: dict[Suit | None, int]
    is_known: bool

    def playable(self, led: Suit | None) -> list[Card]:
        if self.is_known and self.lengths[led]:
            return self.cards[led]
        return [card for suit, cards in self.cards.items() if self.lengths[suit] for card in cards]

    def after_following(self, led: Suit | None) -> "_Holding":
        return replace(self, lengths=self.lengths | {led: max(0, self.lengths[led] - 1)})


def is_proven(knowledge: Knowledge, claimer: int, shown: tuple[Card, ...]) -> bool:
    """Whether `claimer`'s team takes every trick left (in a misère, loses it) however the cards lie."""
    if knowledge.phase is not Phase.PLAY or knowledge.to_act is None:
        return False
    if knowledge.piles:
        return wins_open_ending(knowledge, claimer, shown)
    position, must_lose = _Position(Memory(knowledge), claimer, shown), knowledge.tricks.must_lose
    if not must_lose:
        return position.wins_all(knowledge.to_act)
    partners = (seat for seat in must_lose if seat != claimer)
    return claimer in must_lose and position.loses_all() and all(map(position.cannot_win, partners))


class _Position:
    def __init__(self, memory: Memory, claimer: int, shown: tuple[Card, ...]) -> None:
        self.memory, self.ranking = memory, memory.ranking
        self.claimer, self.shown = claimer, shown
        tricks, variant = memory.known.tricks, memory.known.rules.variant
        # Of two partners, one might have to overtake the other and lead a loser. So both count as opponents.
        partners = variant.partners_of(claimer)
        self.partner = partners[0] if len(partners) == 1 else None
        played = {played.seat for played in memory.trick}
        self.has_played = claimer in played
        seats = [seat for seat in variant.seats if seat not in (claimer, *tricks.out)]
        self.to_play = [seat for seat in seats if seat not in played]
        left = len(shown) + self.has_played
        self.others = {seat: self._holding(seat, left - (seat in played)) for seat in seats}

    def wins_all(self, to_act: int) -> bool:
        if self.memory.trick:
            return self._wins_from_mid_trick()
        return self._wins_from(to_act, self.shown, self.others)

    def loses_all(self) -> bool:
        if any(self.ranking.suit_of(card) is None for card in self.shown):
            return False
        trick = self.memory.trick
        if self.has_played:
            own = next(played.card for played in trick if played.seat == self.claimer)
            return self._is_overtaken(own, self.memory.led) and self._can_duck(self.shown)
        if not trick and self.memory.known.to_act != self.claimer:
            return self._can_duck(self.shown)
        return any(
            self._is_overtaken(card, self.memory.led or self.ranking.suit_of(card))
            and self._can_duck(_without(self.shown, card))
            for card in self.memory.known.tricks.legal_cards(self.claimer, self.shown)
        )

    def cannot_win(self, partner: int) -> bool:
        """Whether the hidden hand of a double misère is safe: a defender leads, and only higher cards."""
        known, height = self.memory.known, self.ranking.height
        if self.memory.trick or known.to_act in known.tricks.must_lose:
            return False
        defenders = [holding for seat, holding in self.others.items() if seat != partner]
        return not self.others[partner].cards[None] and all(
            height(card) <= height(theirs)
            for suit in SUITS
            for card in self.others[partner].cards[suit]
            for holding in defenders
            for theirs in holding.cards[suit]
        )

    def _holding(self, seat: int, count: int) -> _Holding:
        memory = self.memory
        is_known = seat == memory.known.seat
        cards = memory.mine
        if not is_known:
            cards = {
                suit: [] if suit in memory.voids[seat] else [c for c in unseen if c not in self.shown]
                for suit, unseen in memory.unseen.items()
            }
        return _Holding(cards, {suit: min(count, len(held)) for suit, held in cards.items()}, is_known)

    def _wins_from_mid_trick(self) -> bool:
        led, strength = self.memory.led, self.memory.strength
        best = self.ranking.winning(self.memory.trick)
        threats = {seat: self._threat(self.others[seat], led) for seat in self.to_play}
        others = {
            seat: holding.after_following(led) if seat in threats else holding
            for seat, holding in self.others.items()
        }

        def wins(winner: int, top: float, rest: tuple[Card, ...]) -> bool:
            leaders = {winner, *(seat for seat, threat in threats.items() if threat > top)}
            return leaders <= {self.claimer, self.partner} and all(
                self._wins_from(leader, rest, others) for leader in leaders
            )

        top = strength(best.card)
        if self.has_played:
            return wins(best.seat, top, self.shown)
        return any(
            wins(self.claimer if strength(card) > top else best.seat, max(top, strength(card)), rest)
            for card in self._following(self.shown, led)
            for rest in [_without(self.shown, card)]
        )

    def _wins_from(self, leader: int, held: tuple[Card, ...], others: dict[int, _Holding]) -> bool:
        opponents = [holding for seat, holding in others.items() if seat != self.partner]
        if not held or self._has_only_top_trumps(held, opponents):
            return True
        if any(holding.lengths[None] for holding in opponents):
            return False
        if leader == self.claimer:
            return self._cashes(held, others)
        return not others[leader].lengths[None] and all(
            self._gets_in(suit, held, others) for suit in SUITS if others[leader].lengths[suit]
        )

    def _has_only_top_trumps(self, held: tuple[Card, ...], opponents: list[_Holding]) -> bool:
        trumps, ranking = self.ranking.trumps, self.ranking
        if trumps is None or any(ranking.suit_of(card) is not trumps for card in held):
            return False
        lowest = min(map(ranking.height, held))
        return all(not h.lengths[trumps] or ranking.height(h.cards[trumps][0]) < lowest for h in opponents)

    def _gets_in(self, led: Suit, held: tuple[Card, ...], others: dict[int, _Holding]) -> bool:
        """Whether the claimer wins a trick that another leads, and then all the rest."""
        threat = max(self._threat(holding, led) for holding in others.values())
        winners = [card for card in self._following(held, led) if self.ranking.strength(card, led) > threat]
        after = {seat: holding.after_following(led) for seat, holding in others.items()}
        return bool(winners) and self._cashes(_without(held, min(winners, key=self.ranking.height)), after)

    def _cashes(self, held: tuple[Card, ...], others: dict[int, _Holding]) -> bool:
        """Whether the claimer, on lead, draws trumps, runs each suit, and plays a free joker last."""
        suits, height, trumps = by_suit(held, self.ranking), self.ranking.height, self.ranking.trumps
        for suit in SUITS:
            cards = suits[suit]
            if suit is trumps:
                rounds = max(
                    holding.lengths[suit] for seat, holding in others.items() if seat != self.partner
                )
                if len(cards) < min(rounds, len(held)):
                    return False
                cards = cards[:rounds]
            # The partner counts too: forced to overtake, they might have to lead a loser.
            for holding in others.values():
                contested = cards[: holding.lengths[suit]]
                if contested and height(contested[-1]) < height(holding.cards[suit][0]):
                    return False
        return True

    def _following(self, held: tuple[Card, ...], led: Suit | None) -> tuple[Card, ...]:
        if self.memory.known.rules.joker_follow == "not_renounced":
            held = tuple(card for card in held if self.ranking.suit_of(card)) or held
        return tuple(card for card in held if self.ranking.suit_of(card) is led) or held

    def _threat(self, holding: _Holding, led: Suit | None) -> float:
        return max((self.ranking.strength(card, led) for card in holding.playable(led)), default=0)

    def _is_overtaken(self, card: Card, led: Suit | None) -> bool:
        """Whether a card is under one on the table, or under all that a known hand can play."""
        strength = self.ranking.strength
        floors = [strength(played.card, led) for played in self.memory.trick]
        for seat in self.to_play:
            holding = self.others[seat]
            if holding.is_known and holding.lengths[led]:
                floors.append(strength(holding.cards[led][-1], led))
        return strength(card, led) < max(floors, default=0)

    def _can_duck(self, held: tuple[Card, ...]) -> bool:
        """Whether each suit has a card under their lowest, another under their next, and so on."""
        suits, height = by_suit(held, self.ranking), self.ranking.height
        for suit in SUITS:
            theirs = {height(card) for holding in self.others.values() for card in holding.cards[suit]}
            rounds = zip(reversed(suits[suit]), sorted(theirs), strict=False)
            if any(height(card) > other for card, other in rounds):
                return False
        return True


def _without(held: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    return tuple(other for other in held if other is not card)
