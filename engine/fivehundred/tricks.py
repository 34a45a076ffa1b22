"""The play of the cards: all that is public about it, and what may be played."""

from __future__ import annotations

from dataclasses import dataclass

from .cards import Card, Suit
from .errors import IllegalMove
from .moves import Contract, Play, Played, Trick
from .ranking import Ranking
from .rules import Rules
from .seats import SEATS, ByTeam, left_of, partner_of, team_of

_JOKER = Card.JOKER  # Looking up an enum's member is slow, and this is asked at every card.


@dataclass(frozen=True, slots=True)
class Tricks:
    """The tricks of one hand. It holds no hidden card, so anyone may be given it."""

    rules: Rules
    contract: Contract | None = None
    joker_suit: Suit | None = None
    completed: tuple[Trick, ...] = ()
    current: tuple[Played, ...] = ()
    won: ByTeam = (0, 0)

    @property
    def ranking(self) -> Ranking:
        return Ranking.of(self.contract.bid.trumps if self.contract else None, self.joker_suit)

    @property
    def sitting_out(self) -> int | None:
        """The partner of a misère's contractor."""
        return partner_of(self.contract.seat) if self.contract and self.contract.bid.is_misere else None

    @property
    def plays(self) -> tuple[Played, ...]:
        return (*(played for trick in self.completed for played in trick.plays), *self.current)

    def player_after(self, seat: int) -> int:
        following = left_of(seat)
        return left_of(following) if following == self.sitting_out else following

    def renounced(self, seat: int) -> set[Suit]:
        """The suits that a seat has failed to follow, and so has none of."""
        ranking = self.ranking
        return {
            led
            for plays in (*(trick.plays for trick in self.completed), self.current)
            for played in plays[1:]
            if played.seat == seat and (led := ranking.suit_led(plays))
            if ranking.suit_of(played.card) is not led
        }

    def nominations(self, held: tuple[Card, ...]) -> tuple[Suit, ...]:
        """The suits that a contractor could give the joker with the discard."""
        return tuple(Suit) if self.rules.joker_nomination and self._has_suitless_joker(held) else ()

    def unnameable(self, seat: int) -> set[Suit]:
        """The suits that a joker led by this seat may no longer name."""
        if self.rules.joker_lead == "unled":
            leads = (*(trick.plays for trick in self.completed), self.current)
            return {led for plays in leads if (led := self.ranking.suit_led(plays))}
        return self.renounced(seat) if self.rules.joker_lead == "not_renounced" else set()

    def joker_suits(self, seat: int, held: tuple[Card, ...]) -> tuple[Suit, ...]:
        """The suits that a seat could name by leading the joker now."""
        if self.current or not self._has_suitless_joker(held):
            return ()
        barred = self.unnameable(seat)
        suits = tuple(suit for suit in Suit if suit not in barred)
        return suits or (tuple(Suit) if len(held) == 1 else ())

    def legal_cards(self, seat: int, held: tuple[Card, ...]) -> tuple[Card, ...]:
        if not self.current:
            if self._has_suitless_joker(held) and not self.joker_suits(seat, held):
                return tuple(card for card in held if card is not Card.JOKER)
            return held
        ranking = self.ranking
        led = ranking.suit_led(self.current)
        if following := tuple([card for card in held if ranking.suit_of(card) is led]):
            return following
        if self.rules.joker_forced and self.sitting_out is not None and self._has_suitless_joker(held):
            return (Card.JOKER,)
        return held

    def check(self, seat: int, held: tuple[Card, ...], play: Play) -> None:
        """Raise `IllegalMove`, with the rule, unless a seat that holds `held` may make `play`."""
        if play.card not in held:
            raise IllegalMove(f"You do not hold the {play.card.label}.")
        legal = self.legal_cards(seat, held)
        if play.card not in legal:
            raise IllegalMove(self._why_not(play.card, legal))
        suits = self.joker_suits(seat, held) if play.card is _JOKER else ()
        if play.suit is None and suits:
            raise IllegalMove("The joker has no suit of its own here. Name the suit that the others follow.")
        if play.suit is not None and not suits:
            raise IllegalMove("A suit is named only when a joker that has none is led.")
        if play.suit is not None and play.suit not in suits:
            choices = " or ".join(suit.label for suit in suits)
            raise IllegalMove(f"A led joker must name {self._nameable()}: {choices}.")

    def after(self, played: Played) -> Tricks:
        current, completed, won = (*self.current, played), self.completed, self.won
        if len(current) == len(SEATS) - (self.sitting_out is not None):
            winner = self.ranking.winning(current).seat
            won = (won[0] + (team_of(winner) == 0), won[1] + (team_of(winner) == 1))
            current, completed = (), (*completed, Trick(current, winner))
        return Tricks(self.rules, self.contract, self.joker_suit, completed, current, won)

    def _has_suitless_joker(self, held: tuple[Card, ...]) -> bool:
        return _JOKER in held and self.ranking.suit_of(_JOKER) is None

    def _nameable(self) -> str:
        if self.rules.joker_lead == "unled":
            return "a suit that has not been led"
        return "a suit that you have never failed to follow"

    def _why_not(self, card: Card, legal: tuple[Card, ...]) -> str:
        ranking = self.ranking
        led = ranking.suit_led(self.current)
        if led is None:
            return f"A led joker must name {self._nameable()}. None is left, so lead another card."
        if ranking.suit_of(legal[0]) is None:
            return f"You have no {led.label}, and in a misère you must then play the joker."
        rule = f"You must follow {led.label}"
        if ranking.suit_of(card) is None:
            return f"{rule}: without trumps, the joker may be played only when you cannot."
        # The surprise is nearly always a card that does not count as the suit printed on it.
        for surprise in (card, self.current[0].card, *legal):
            suit = ranking.suit_of(surprise)
            if suit is not None and suit is not surprise.suit:
                counts_as = "a trump" if suit is ranking.trumps else f"one of the {suit.label}"
                return f"{rule}: the {surprise.label} is {counts_as} in this hand."
        return f"{rule} while you have any."
