"""A whole game, as an immutable value: every change gives a new one, or an error."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from fivehundred_words import m

from .bids import Bid
from .cards import Card
from .deal import Deal
from .errors import IllegalMove
from .hand import EndedBy, Hand, Phase
from .knowledge import Knowledge
from .moves import Discard, Move, Play
from .rules import Rules
from .scoring import Outcome, Result, dealer_after, score
from .tricks import fast_replace
from .variants import BySide

# Looking up an enum's member is slow, and this one is asked for at every card.
_PLAY = Phase.PLAY


class ScoredHand(NamedTuple):
    """A line of the score sheet."""

    hand: Hand
    result: Result


@dataclass(frozen=True)
class Game:
    """A game so far.

    `hand` is the hand in play, or the last one until the next deal. `sheet` has those that ended.
    `scores` are by side. With more than two sides there may be several `winners`, and `winner` is the first.
    """

    rules: Rules = field(default_factory=Rules)
    scores: BySide = ()
    hand: Hand | None = None
    sheet: tuple[ScoredHand, ...] = ()
    outcome: Outcome | None = None
    winner: int | None = None
    winners: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if not self.scores:
            object.__setattr__(self, "scores", self.rules.variant.zeros)
        if self.winner is not None and not self.winners:
            object.__setattr__(self, "winners", (self.winner,))

    @cached_property
    def phase(self) -> Phase:
        if self.outcome:
            return Phase.OVER
        return self.hand.phase if self.hand else Phase.WAITING

    @cached_property
    def to_act(self) -> int | None:
        return self.hand.to_act if self.hand else None

    @property
    def next_dealer(self) -> int | None:
        """The seat that deals next. None before the first deal, when anyone may."""
        if (hand := self.hand) is None:
            return None
        return dealer_after(self.rules, hand.deal.dealer, thrown_in=hand.ended_by == "passes")

    @property
    def hands_played(self) -> int:
        """How many of `rules.hands` have gone."""
        return sum(counts_as_played(self.rules, line.hand.ended_by) for line in self.sheet)

    def deal(self, deal: Deal) -> Game:
        self._check_not_over()
        if self.to_act is not None:
            raise IllegalMove(m.error.hand_in_play())
        return self._with(Hand.dealt(deal, self.rules))

    def apply(self, move: Move | Card, *, by: str | None = None) -> Game:
        """Make the move of the player to act. `by` notes that someone else made it for them."""
        if isinstance(move, Play) and self.phase is _PLAY:
            hand = self.hand.play(self.to_act, move, by)  # type: ignore[union-attr, arg-type]
            return self._with(hand) if hand.ended_by else fast_replace(self, hand=hand, to_act=hand.to_act)
        if isinstance(move, Card):
            return self.apply(Play(move), by=by)
        if not isinstance(move, Play | Bid | Discard):
            raise TypeError(f"{move!r} is not a move. Read text with Bid.parse or Card.parse.")
        return self._with(self._hand_in_play().apply(move, by))

    def knowledge(self, seat: int) -> Knowledge:
        if self.hand is None:
            raise IllegalMove(m.error.not_dealt())
        if seat not in self.rules.variant.seats:
            raise IllegalMove(m.error.no_such_seat(last=self.rules.players - 1))
        return Knowledge.of(self.hand, seat, self.scores, self.hands_played)

    def legal_moves(self) -> tuple[Move, ...]:
        if self.to_act is None:
            return ()
        known = self.knowledge(self.to_act)
        if known.phase is Phase.AUCTION:
            return known.legal_bids
        suits = known.joker_suits
        if known.phase is Phase.EXCHANGE:
            calls = (None, *known.legal_calls)
            return tuple(
                Discard(cards, suit, call)
                for cards in combinations(known.held, self.rules.kitty)
                if set(known.must_discard).issubset(cards)
                for suit in (None, *(() if Card.JOKER in cards else suits))
                for call in calls
            )
        return tuple(
            Play(card, suit)
            for card in known.legal_cards
            for suit in (suits if suits and card.is_joker else (None,))
        )

    def claim(self, seat: int) -> Game:
        """End the hand on an accepted claim: `seat`'s side wins the rest, or in a misère loses it."""
        return self._with(self._hand_in_play().claim(seat))

    def take_back(self, seat: int) -> Game:
        """Go back to just before `seat`'s last move in this hand."""
        return self._with(self._hand_in_play().take_back(seat))

    def concede(self, team: int) -> Game:
        if len(self.scores) > 2:
            raise IllegalMove(m.error.too_many_sides_to_concede())
        if team not in (0, 1):
            raise IllegalMove(m.error.no_such_team())
        return self._cut_short("concession", "conceded", (1 - team,))

    def abandon(self) -> Game:
        return self._cut_short("abandonment", "abandoned", ())

    def stop(self) -> Game:
        """End the game early, as when time is up. A hand in play is not scored, and the higher score wins."""
        leaders = tuple(side for side, total in enumerate(self.scores) if total == max(self.scores))
        return self._cut_short("abandonment", *(("won", leaders) if len(leaders) == 1 else ("tied", ())))

    def corrected(self, scores: BySide) -> Game:
        """A finished game with other final scores, of which the highest wins."""
        return replace(self, scores=scores, outcome=None, winner=None, winners=()).stop()

    def _check_not_over(self) -> None:
        if self.outcome:
            raise IllegalMove(m.error.game_over())

    def _hand_in_play(self) -> Hand:
        self._check_not_over()
        if self.hand is None or self.hand.ended_by:
            raise IllegalMove(m.error.between_hands())
        return self.hand

    def _with(self, hand: Hand) -> Game:
        if hand.ended_by is None:
            return fast_replace(self, hand=hand, phase=hand.phase, to_act=hand.to_act)
        return with_result(self, hand, score(self.rules, hand.tally, self.scores, self.hands_played))

    def _cut_short(self, ended_by: EndedBy, outcome: Outcome, winners: tuple[int, ...]) -> Game:
        self._check_not_over()
        if self.hand is None or self.hand.ended_by:
            return replace(self, outcome=outcome, winner=winners[0] if winners else None, winners=winners)
        return with_result(
            self, self.hand.ended(ended_by), Result(self.rules.variant.zeros, self.scores, outcome, winners)
        )


def counts_as_played(rules: Rules, ended_by: str | None) -> bool:
    """Whether a hand that ended in this way is one of `rules.hands`."""
    return ended_by in ("play", "claim") or (ended_by == "passes" and rules.thrown_in == "counts")


def with_result(game: Game, hand: Hand, result: Result) -> Game:
    """Add a finished hand to the score sheet, taking `result` as given.

    This is how a stored result is believed, even if the hand would be scored differently today.
    """
    sheet = (*game.sheet, ScoredHand(hand, result))
    return Game(game.rules, result.scores, hand, sheet, result.outcome, result.winner, result.winners)
