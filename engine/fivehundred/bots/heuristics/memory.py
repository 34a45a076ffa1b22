"""Card counting: the cards still out, and who has none of a suit."""

from ...cards import Card, Suit
from ...knowledge import Knowledge
from ...seats import SEATS, partner_of, team_of
from .suits import by_suit, rest_of_pack


class Memory:
    """One seat's view of the play. `unseen` includes cards that are out of play, such as others' discards."""

    def __init__(self, known: Knowledge) -> None:
        tricks = known.tricks
        self.known = known
        self.ranking = ranking = tricks.ranking
        self.trumps = ranking.trumps
        self.partner = partner_of(known.seat)
        self.opponents = [seat for seat in SEATS if team_of(seat) != team_of(known.seat)]
        self.trick = tricks.current
        self.led = ranking.suit_led(self.trick)
        self.legal = known.legal_cards
        self.mine = by_suit(known.held, ranking)
        self.voids: list[set[Suit | None]] = [set() for _ in SEATS]
        seen = [*known.held, *known.discards, *(known.open_hand or ())]
        for plays in (*(trick.plays for trick in tricks.completed), self.trick):
            led = ranking.suit_led(plays)
            for played in plays:
                seen.append(played.card)
                if (played.suit or ranking.suit_of(played.card)) is not led:
                    self.voids[played.seat].add(led)
        self.unseen = rest_of_pack(seen, known.rules.pack, ranking)
        done = {known.seat, tricks.sitting_out, *(played.seat for played in self.trick)}
        self.yet_to_play = [seat for seat in SEATS if seat not in done]

    def may_hold(self, seat: int, suit: Suit | None) -> bool:
        return bool(self.unseen[suit]) and suit not in self.voids[seat]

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

    def strength(self, card: Card) -> int:
        """A card's power in the trick on the table."""
        return self.ranking.strength(card, self.led)
