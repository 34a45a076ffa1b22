"""The play of the cards: all that is public about it, and what may be played."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import TypeVar

from fivehundred_words import Message, either, m

from .cards import Card, Suit
from .contracts import TRICKS, Terms
from .errors import IllegalMove
from .moves import CalledCard, Contract, Place, Play, Played, Source, Trick
from .ranking import Ranking
from .rules import Rules
from .variants import BySide, Variant

_Value = TypeVar("_Value")
_new, _set = object.__new__, object.__setattr__


def fast_replace(value: _Value, **changes: object) -> _Value:
    """`dataclasses.replace` without running `__init__`, which would be a third of a card's cost.

    Cached properties are copied too, so `changes` must have each that the change outdates.
    """
    new = _new(value.__class__)
    _set(new, "__dict__", value.__dict__ | changes)
    return new


@dataclass(frozen=True)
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

    def __getstate__(self) -> dict[str, object]:
        """Pickle the fields alone: the cached tables are large, and every process has its own."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking.of(self.contract.bid.trumps if self.contract else None, self.joker_suit)

    @cached_property
    def terms(self) -> Terms | None:
        return self.rules.terms[self.contract.bid] if self.contract else None

    @cached_property
    def is_misere(self) -> bool:
        return self.terms is not None and self.terms.is_misere

    @cached_property
    def _alone(self) -> int | None:
        """A contractor who plays with no help from their side."""
        return self.contract.seat if self.contract and self.terms and not self.terms.partner_plays else None

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that sit out: the partners of a misère's contractor."""
        return () if self._alone is None else self.rules.variant.partners_of(self._alone)

    @property
    def must_lose(self) -> tuple[int, ...]:
        """The seats that play a misère: its contractor, and in a double one the partner."""
        if not (self.contract and self.is_misere):
            return ()
        partners = self.rules.variant.partners_of(self.contract.seat)
        return (self.contract.seat, *(seat for seat in partners if seat not in self.out))

    @property
    def sitting_out(self) -> int | None:
        """The first of `out`, which with four players is all of it."""
        return out[0] if (out := self.out) else None

    @property
    def partner(self) -> int | None:
        """The holder of the called card, once it has been played."""
        return self.called.partner if self.called else None

    @property
    def is_over(self) -> bool:
        """Whether every trick has been played, or a misère's side has taken one."""
        if self.is_misere and self.contract and self.won[self.rules.variant.side_of[self.contract.seat]]:
            return True
        return len(self.completed) == TRICKS

    @property
    def plays(self) -> tuple[Played, ...]:
        return (*(played for trick in self.completed for played in trick.plays), *self.current)

    @cached_property
    def next_place(self) -> Place | None:
        """Who plays next, and from where. None before the first lead, which the auction decides."""
        if current := self.current:
            return self.order(current[0].seat, current[0].source)[len(current)]
        if not self.completed:
            return None
        best = self.ranking.winning(self.completed[-1].plays)
        return Place(best.seat, best.source)

    @property
    def source(self) -> Source:
        """Where the next card comes from."""
        return self.next_place.source if self.next_place else "hand"

    def order(self, leader: int, source: Source = "hand") -> tuple[Place, ...]:
        """The places that play to a trick which is led from this one, in turn."""
        return self._orders[source][leader]

    @cached_property
    def _orders(self) -> dict[Source, list[tuple[Place, ...]]]:
        return _orders(self.rules.variant, self._alone)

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

    def must_go(self, held: tuple[Card, ...]) -> tuple[Card, ...]:
        """The cards that a discard has to include."""
        return self._suitless(held) if self.terms and self.terms.jokers_go else ()

    def nominations(self, held: tuple[Card, ...], seat: int | None = None) -> tuple[Suit, ...]:
        """The suits that the contractor, or whoever has this seat, could give the joker with the discard."""
        may = self.rules.joker_nomination and self.contract and seat in (None, self.contract.seat)
        return tuple(Suit) if may and self._suitless(held) and not self.must_go(held) else ()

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
        ranking = self.ranking
        jokers = ranking.suitless and self._suitless(held)
        if not self.current:
            return _without(held, jokers) if jokers and not self.joker_suits(seat, held) else held
        lead = self.current[0]
        following = tuple(filter(ranking.followers[lead.suit or lead.card].__contains__, held))
        if not jokers:
            return following or held
        rule = self.rules.joker_follow
        if following:
            return jokers + following if rule == "any" else following
        if self.rules.joker_forced and self.is_misere:
            return jokers
        if rule == "not_renounced" and ranking.suit_led(self.current) in self.renounced(seat, self.source):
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
            raise IllegalMove(m.error.name_a_suit())
        if play.suit is not None and not suits:
            raise IllegalMove(m.error.suit_not_wanted())
        if play.suit is not None and play.suit not in suits:
            choices = either(m.form.many(value=suit) for suit in suits)
            raise IllegalMove(m.error.suit_not_nameable(rule=self.rules.joker_lead, suits=choices))

    def after(self, played: Played) -> Tricks:
        if self.called and self.called == (played.card, None):
            return fast_replace(self, called=CalledCard(played.card, played.seat)).after(played)
        current = (*self.current, played)
        lead = current[0]
        if waiting := self._orders[lead.source][lead.seat][len(current) :]:
            return fast_replace(self, current=current, next_place=waiting[0])
        best, won = self.ranking.winning(current), list(self.won)
        won[self.rules.variant.side_of[best.seat]] += 1
        return fast_replace(
            self,
            completed=(*self.completed, Trick(current, best.seat)),
            current=(),
            won=tuple(won),
            next_place=Place(best.seat, best.source),
        )

    def _suitless(self, held: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(filter(held.__contains__, self.ranking.suitless))

    def _not_held(self, card: Card) -> Message:
        if not self.rules.variant.piles:
            return m.error.not_held(card=card)
        return m.error.not_on_a_pile(card=card) if self.source == "piles" else m.error.not_in_hand(card=card)

    def _why_not(self, card: Card, legal: tuple[Card, ...]) -> Message:
        ranking = self.ranking
        led = ranking.suit_led(self.current)
        if led is None:
            return m.error.suit_not_nameable(rule=self.rules.joker_lead)
        if ranking.suit_of(legal[-1]) is None:
            return m.error.joker_forced(suit=led)
        if ranking.suit_of(legal[-1]) is not led:
            return m.error.joker_renounced(suit=led)
        if ranking.suit_of(card) is None:
            return m.error.follow_before_joker(suit=led)
        # The surprise is nearly always a card that does not count as the suit printed on it.
        for surprise in (card, self.current[0].card, *legal):
            suit = ranking.suit_of(surprise)
            if suit is not None and suit is not surprise.suit:
                if suit is ranking.trumps:
                    return m.error.follow_with_trump(suit=led, card=surprise)
                return m.error.follow_with_joker(suit=led, joker_suit=suit)
        return m.error.follow_suit(suit=led)


@cache
def _orders(variant: Variant, alone: int | None) -> dict[Source, list[tuple[Place, ...]]]:
    """The order of play, by where a trick is led from and by whom."""
    sources: tuple[Source, ...] = ("hand", "piles")
    return {source: [_order(variant, seat, source, alone) for seat in variant.seats] for source in sources}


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
