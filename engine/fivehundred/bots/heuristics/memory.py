"""Card counting: the cards still out, who has none of a suit, and who plays with whom."""

from ...cards import Card, Suit
from ...knowledge import Knowledge
from ...moves import Place, Played
from .suits import BySuit, by_suit, rest_of_pack


def allies(known: Knowledge) -> list[int]:
    """The other seats whose tricks this one is glad of. All who defend are allies, whatever their sides.

    Until a called card is played, only its holder knows the partner, and the rest take each for a defender.
    """
    variant, contract, seat = known.rules.variant, known.contract, known.seat
    if contract is None:
        return list(variant.partners_of(seat))
    partner = seat if known.is_called_partner else known.tricks.partner
    contractors = (contract.seat, *variant.partners_of(contract.seat), partner)
    ours = seat in contractors
    return [other for other in variant.seats if other != seat and (other in contractors) == ours]


class Memory:
    """One seat's view of the play. `unseen` includes cards that are out of play, such as others' discards.

    It also includes those passed in a double misère, which the partner may have kept, and no opponent has.

    With two players, each one's piles count as a further seat, which partners their hand. `seat` and `mine`
    are then the place that plays next, and `unseen` includes the tops of the opponent's piles.
    """

    def __init__(self, known: Knowledge) -> None:
        tricks, players = known.tricks, known.rules.players
        self.known = known
        self.ranking = ranking = tricks.ranking
        self.trumps = ranking.trumps
        self.seat = self.seat_of(Place(known.seat, tricks.source))
        seats, ours = range(players + len(known.piles)), (known.seat, *allies(known))
        self.partners = [seat for seat in seats if seat % players in ours and seat != self.seat]
        self.opponents = [seat for seat in seats if seat % players not in ours]
        self.trick = tricks.current
        self.led = ranking.suit_led(self.trick)
        self.legal = known.legal_cards
        self.mine = by_suit(known.playable, ranking)
        self.voids: list[set[Suit | None]] = [set() for _ in seats]
        self._face_up: dict[int, BySuit] = {}
        seen = [*known.held, *known.discards, *(known.open_hand or ())]
        if known.piles:
            tops = [[pile.card for pile in piles if pile.card] for piles in known.piles]
            self._face_up = {players + seat: by_suit(cards, ranking) for seat, cards in enumerate(tops)}
            self._face_up[known.seat] = by_suit(known.held, ranking)
            seen += tops[known.seat]
        joker_at_will = known.rules.joker_follow == "any"
        for plays in (*(trick.plays for trick in tricks.completed), self.trick):
            led = ranking.suit_led(plays)
            for played in plays:
                seen.append(played.card)
                suit = played.suit or ranking.suit_of(played.card)
                if suit is not led and (suit or not joker_at_will):
                    self.voids[self.seat_of(played)].add(led)
        self.unseen = rest_of_pack(seen, known.rules.pack, ranking)
        done = {self.seat, *tricks.out, *map(self.seat_of, self.trick)}
        self.yet_to_play = [seat for seat in seats if seat not in done]

    def seat_of(self, place: Place | Played) -> int:
        return place.seat if place.source == "hand" else place.seat + self.known.rules.players

    def may_hold(self, seat: int, suit: Suit | None) -> bool:
        if seat in self._face_up:
            return bool(self._face_up[seat][suit])
        cards = self.against(suit) if seat in self.opponents else self.unseen[suit]
        return bool(cards) and suit not in self.voids[seat]

    def against(self, suit: Suit | None) -> list[Card]:
        """The unseen cards of a suit, less those that this seat passed to its partner."""
        passed = self.known.passed
        return [card for card in self.unseen[suit] if card not in passed] if passed else self.unseen[suit]

    def partner_may_hold(self, suit: Suit | None) -> bool:
        return any(self.may_hold(seat, suit) for seat in self.partners)

    def may_beat(self, seat: int, card: Card) -> bool:
        """Whether a seat may hold a higher card of the same suit."""
        suit, height = self.ranking.suit_of(card), self.ranking.height
        cards = self._face_up.get(seat, self.unseen)[suit]
        return self.may_hold(seat, suit) and height(cards[0]) > height(card)

    def may_trump(self, seat: int) -> bool:
        return self.trumps is not None and self.may_hold(seat, self.trumps)

    def will_trump(self, seat: int, suit: Suit | None) -> bool:
        """Whether a seat is out of a side suit, and may still have a trump for it."""
        return suit is not self.trumps and not self.may_hold(seat, suit) and self.may_trump(seat)

    def above(self, card: Card) -> int:
        """How many unseen cards of its suit beat a card."""
        height = self.ranking.height
        return sum(height(other) > height(card) for other in self.unseen[self.ranking.suit_of(card)])

    def below(self, card: Card) -> int:
        return len(self.unseen[self.ranking.suit_of(card)]) - self.above(card)

    def is_master(self, card: Card) -> bool:
        return self.above(card) == 0

    def strength(self, card: Card) -> float:
        """A card's power in the trick on the table."""
        return self.ranking.strength(card, self.led)
