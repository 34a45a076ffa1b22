"""The play of the cards: all that is public about it, and what may be played."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from .cards import Card, Suit
from .errors import IllegalMove
from .moves import CalledCard, Contract, Place, Play, Played, Source, Trick
from .ranking import Ranking
from .rules import Rules
from .variants import BySide, Variant

# Looking up an enum's member is slow, and these are asked for at every card.
_JOKER, _LOW_JOKER = Card.JOKER, Card.LOW_JOKER
_NAMEABLE = {
    "unled": "a suit that has not been led",
    "led": "a suit that has been led before",
    "not_renounced": "a suit that you have never failed to follow",
}


@dataclass(frozen=True, slots=True)
class Tricks:
    """The tricks of one hand. It holds no hidden card, so anyone may be given it."""

    rules: Rules
    contract: Contract | None = None
    joker_suit: Suit | None = None
    completed: tuple[Trick, ...] = ()
    current: tuple[Played, ...] = ()
    won: BySide = ()
    called: CalledCard | None = None

    def __post_init__(self) -> None:
        if not self.won:
            object.__setattr__(self, "won", self.rules.variant.zeros)

    @property
    def ranking(self) -> Ranking:
        return Ranking.of(self.contract.bid.trumps if self.contract else None, self.joker_suit)

    @property
    def is_misere(self) -> bool:
        return self.contract is not None and self.contract.bid.is_misere

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that sit out: the partners of a misère's contractor."""
        contract = self.contract
        return self.rules.variant.partners_of(contract.seat) if contract and contract.bid.is_misere else ()

    @property
    def sitting_out(self) -> int | None:
        """The first of `out`, which with four players is all of it."""
        return out[0] if (out := self.out) else None

    @property
    def partner(self) -> int | None:
        """The holder of the called card, once it has been played."""
        return self.called.partner if self.called else None

    @property
    def plays(self) -> tuple[Played, ...]:
        return (*(played for trick in self.completed for played in trick.plays), *self.current)

    @property
    def next_place(self) -> Place | None:
        """Who plays next, and from where. None before the first lead, which the auction decides."""
        if current := self.current:
            return self.order(current[0].seat, current[0].source)[len(current)]
        if not self.completed:
            return None
        last = self.completed[-1]
        return Place(
            last.winner, self.ranking.winning(last.plays).source if self.rules.variant.piles else "hand"
        )

    @property
    def source(self) -> Source:
        """Where the next card comes from."""
        place = self.next_place if self.rules.variant.piles else None
        return place.source if place else "hand"

    def order(self, leader: int, source: Source = "hand") -> tuple[Place, ...]:
        """The places that play to a trick which is led from this one, in turn."""
        alone = self.contract.seat if self.contract and self.contract.bid.is_misere else None
        return _order(self.rules.variant, leader, source, alone)

    def player_after(self, seat: int) -> int:
        """The next seat to the left that is not sitting out."""
        following = self.rules.variant.left_of(seat)
        return self.player_after(following) if following in self.out else following

    def renounced(self, seat: int, source: Source = "hand") -> set[Suit]:
        """The suits that a seat has failed to follow from one place."""
        ranking = self.ranking
        return {
            led
            for plays in (*(trick.plays for trick in self.completed), self.current)
            for played in plays[1:]
            if played.seat == seat and played.source == source and (led := ranking.suit_led(plays))
            if ranking.suit_of(played.card) is not led
        }

    def nominations(self, held: tuple[Card, ...]) -> tuple[Suit, ...]:
        """The suits that a contractor could give the joker with the discard."""
        return tuple(Suit) if self.rules.joker_nomination and self._suitless(held) else ()

    def calls(self, seen: tuple[Card, ...]) -> tuple[Card, ...]:
        """The cards that a contractor who has seen these could call."""
        if not self.rules.variant.calls_partner or self.is_misere:
            return ()
        ranking = self.ranking
        plain = (card for card in self.rules.pack if card not in seen and not card.is_joker)
        return ranking.sorted(card for card in plain if ranking.height(card) == card.rank)

    def unnameable(self, seat: int) -> set[Suit]:
        """The suits that a joker led by this seat may not name."""
        rule = self.rules.joker_lead
        if rule in ("unled", "led"):
            leads = (*(trick.plays for trick in self.completed), self.current)
            led_before = {led for plays in leads if (led := self.ranking.suit_led(plays))}
            return led_before if rule == "unled" else set(Suit) - led_before
        return self.renounced(seat, self.source) if rule == "not_renounced" else set()

    def joker_suits(self, seat: int, held: tuple[Card, ...]) -> tuple[Suit, ...]:
        """The suits that a seat could name by leading a joker from these cards now."""
        if self.current or not (jokers := self._suitless(held)):
            return ()
        barred = self.unnameable(seat)
        suits = tuple(suit for suit in Suit if suit not in barred)
        return suits or (tuple(Suit) if len(held) == len(jokers) else ())

    def legal_cards(self, seat: int, held: tuple[Card, ...]) -> tuple[Card, ...]:
        """Which of `held` may be played. They are the cards of the place that plays next."""
        jokers = self._suitless(held)
        if not self.current:
            return _without(held, jokers) if jokers and not self.joker_suits(seat, held) else held
        ranking, rule = self.ranking, self.rules.joker_follow
        led = ranking.suit_led(self.current)
        if following := tuple([card for card in held if ranking.suit_of(card) is led]):
            return jokers + following if jokers and rule == "any" else following
        if jokers and self.rules.joker_forced and self.is_misere:
            return jokers
        if jokers and rule == "not_renounced" and led in self.renounced(seat, self.source):
            return _without(held, jokers) or held
        return held

    def check(self, seat: int, held: tuple[Card, ...], play: Play) -> None:
        """Raise `IllegalMove`, with the rule, unless a seat that plays from `held` may make `play`."""
        if play.card not in held:
            raise IllegalMove(self._not_held(play.card))
        legal = self.legal_cards(seat, held)
        if play.card not in legal:
            raise IllegalMove(self._why_not(play.card, legal))
        suits = self.joker_suits(seat, held) if play.card.is_joker else ()
        if play.suit is None and suits:
            raise IllegalMove("The joker has no suit of its own here. Name the suit that the others follow.")
        if play.suit is not None and not suits:
            raise IllegalMove("A suit is named only when a joker that has none is led.")
        if play.suit is not None and play.suit not in suits:
            choices = " or ".join(suit.label for suit in suits)
            raise IllegalMove(f"A led joker must name {_NAMEABLE[self.rules.joker_lead]}: {choices}.")

    def after(self, played: Played) -> Tricks:
        current, completed, won, called = (*self.current, played), self.completed, self.won, self.called
        if called and played.card is called.card:
            called = CalledCard(called.card, played.seat)
        if len(current) == len(self.order(current[0].seat, current[0].source)):
            winner = self.ranking.winning(current).seat
            side = self.rules.variant.side_of[winner]
            won = (*won[:side], won[side] + 1, *won[side + 1 :])
            current, completed = (), (*completed, Trick(current, winner))
        return Tricks(self.rules, self.contract, self.joker_suit, completed, current, won, called)

    def _suitless(self, held: tuple[Card, ...]) -> tuple[Card, ...]:
        if _JOKER not in held and _LOW_JOKER not in held:
            return ()
        ranking = self.ranking
        return tuple(card for card in (_JOKER, _LOW_JOKER) if card in held and ranking.suit_of(card) is None)

    def _not_held(self, card: Card) -> str:
        if not self.rules.variant.piles:
            return f"You do not hold the {card.label}."
        if self.source == "piles":
            return f"You play from your piles now, and the {card.label} is not on top of one."
        return f"You play from your hand now, and the {card.label} is not in it."

    def _why_not(self, card: Card, legal: tuple[Card, ...]) -> str:
        ranking = self.ranking
        led = ranking.suit_led(self.current)
        if led is None:
            nameable = _NAMEABLE[self.rules.joker_lead]
            return f"A led joker must name {nameable}. None is left, so lead another card."
        if ranking.suit_of(legal[-1]) is None:
            return f"You have no {led.label}, and in a misère you must then play the joker."
        if ranking.suit_of(legal[-1]) is not led:
            return f"You have already failed to follow {led.label}, so the joker cannot be played to them."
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


@cache
def _order(variant: Variant, leader: int, source: Source, alone: int | None) -> tuple[Place, ...]:
    seats = [(leader + step) % len(variant.seats) for step in variant.seats]
    other: Source = "piles" if source == "hand" else "hand"
    places = [
        Place(seat, each) for each in ((source, other) if variant.piles else (source,)) for seat in seats
    ]
    if alone is None:
        return tuple(places)
    # A misère is played from the contractor's hand, and from no other place of their side's.
    return tuple(p for p in places if variant.side_of[p.seat] != variant.side_of[alone] or p == Place(alone))


def _without(held: tuple[Card, ...], jokers: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(card for card in held if card not in jokers)
