"""Which cards each place may hold, and so what may beat a card."""

from collections.abc import Iterable

from ...cards import Card, Suit
from ...knowledge import Knowledge
from ...moves import Place, Played
from ..heuristics.memory import Memory, allies
from ..heuristics.suits import by_suit


class Position:
    """What the seat to act can tell. A place's `cards` are all that it may have, and exact if it is `shown`.

    While the called card is hidden, `rivals` has all who may be opponents, and `partners` only the certain.
    """

    def __init__(self, known: Knowledge) -> None:
        memory, tricks = Memory(known), known.tricks
        self.known, self.ranking, self.trumps = known, tricks.ranking, tricks.ranking.trumps
        self.place, self.led = Place(known.seat, tricks.source), memory.led
        self.mine = by_suit(known.playable, self.ranking)
        self.legal = sorted(known.legal_cards, key=memory.strength)
        self.shown = _shown(known)
        face_up = {card for cards in self.shown.values() for card in cards}
        self.unseen = [card for cards in memory.unseen.values() for card in cards if card not in face_up]
        lead = tricks.current[0] if tricks.current else self.place
        order = tricks.order(lead.seat, lead.source)
        self.cards = {
            place: self._hidden(place.seat, memory.voids[place.seat]) for place in order
        } | self.shown
        self.later = order[len(tricks.current) + 1 :]
        ours = (known.seat, *_certain_allies(known))
        self.partners = [place for place in order if place.seat in ours and place != self.place]
        self.rivals = [place for place in order if place.seat not in ours]

    @property
    def best(self) -> Played:
        return self.ranking.winning(self.known.tricks.current)

    def held_by(self, places: Iterable[Place], suit: Suit | None) -> list[Card]:
        """The cards of a suit that any of these may have, from the top down."""
        cards = {card for place in places for card in self.cards[place] if self.ranking.suit_of(card) is suit}
        return list(self.ranking.sorted(cards))

    def out(self, suit: Suit | None) -> list[Card]:
        """The cards of a suit that the rivals may have, those face down in their piles included."""
        piles = self.known.piles[1 - self.known.seat] if self.known.piles else ()
        covered = self.unseen if any(pile.covered for pile in piles) else []
        cards = {*self.held_by(self.rivals, suit), *(c for c in covered if self.ranking.suit_of(c) is suit)}
        return list(self.ranking.sorted(cards))

    def above(self, card: Card, cards: Iterable[Card]) -> list[Card]:
        return [other for other in cards if self.ranking.height(other) > self.ranking.height(card)]

    def below(self, card: Card, cards: Iterable[Card]) -> list[Card]:
        return [other for other in cards if self.ranking.height(other) < self.ranking.height(card)]

    def is_top(self, card: Card) -> bool:
        return not self.above(card, self.out(self.ranking.suit_of(card)))

    def beats(self, card: Card, other: Card) -> bool:
        """In the trick on the table, or else in one to which `other` is led."""
        led = self.led or self.ranking.suit_of(other)
        return self.ranking.strength(card, led) > self.ranking.strength(other, led)

    def threats(self, card: Card) -> list[Card]:
        """The cards with which a rival who is still to play may beat this one, from the weakest up."""
        led = self.led or self.ranking.suit_of(card)
        places = (place for place in self.later if place in self.rivals)
        found = {other for place in places for other in self._playable(place, led) if self.beats(other, card)}
        return sorted(found, key=lambda other: self.ranking.strength(other, led))

    def can_trump(self, place: Place, suit: Suit) -> bool:
        """Whether a place is known to have none of a suit, and may have a trump."""
        return bool(self.trumps and not self.held_by([place], suit) and self.held_by([place], self.trumps))

    def uncovers(self, card: Card) -> bool:
        return any(pile.covered for piles in self.known.piles for pile in piles if pile.card is card)

    def _hidden(self, seat: int, voids: set[Suit | None]) -> list[Card]:
        tricks = self.known.tricks
        had_to_play_joker = voids and tricks.is_misere and tricks.rules.joker_forced
        if had_to_play_joker and not any(each.card.is_joker for each in tricks.plays if each.seat == seat):
            voids = voids | {None}
        elsewhere = () if seat in tricks.must_lose else self.known.passed
        return [c for c in self.unseen if self.ranking.suit_of(c) not in voids and c not in elsewhere]

    def _playable(self, place: Place, led: Suit | None) -> list[Card]:
        cards, rule = self.cards[place], self.known.rules.joker_follow
        if place not in self.shown:
            return cards
        jokers = self.held_by([place], None)
        if following := self.held_by([place], led):
            return following + jokers if rule == "any" else following
        if rule == "not_renounced" and led in self.known.tricks.renounced(*place):
            return [card for card in cards if card not in jokers] or cards
        return cards


def _shown(known: Knowledge) -> dict[Place, list[Card]]:
    shown = {Place(known.seat): list(known.held)}
    for seat, piles in enumerate(known.piles):
        shown[Place(seat, "piles")] = [pile.card for pile in piles if pile.card]
    if known.contract and known.open_hand is not None:
        shown[Place(known.contract.seat)] = list(known.open_hand)
    return shown


def _certain_allies(known: Knowledge) -> list[int]:
    called = known.tricks.called
    return [] if called and called.partner is None and not known.is_called_partner else allies(known)
