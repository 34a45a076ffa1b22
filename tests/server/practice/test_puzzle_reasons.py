"""Each sentence of a puzzle's reason is a claim, and is held here to the engine and the solver.

What it states must follow from what the seat can see. What it says may happen must happen, with perfect play,
on a deal that fits what the seat can see, and on which the answer succeeds and the wrong move fails.
"""

from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import pytest

from fivehundred import Bid, Card, Discard, Phase, Play, Suit
from fivehundred.bots import Steady
from fivehundred.bots.solver import Solver
from fivehundred.knowledge import Knowledge
from fivehundred.scoring import is_made
from fivehundred_server.practice.puzzle_book import THEMES, book
from tests.engine.bots.reasons.conditions import CONDITIONS
from tests.engine.bots.reasons.truth import Truth
from tests.server.practice.seats import Seat

pytestmark = pytest.mark.slow

# A freak deal must not be enough, so only the first few on which the choice matters are tried.
DEALS, TELLING_DEALS = 300, 10
solver = cache(Solver)


class Answered(Seat):
    """A puzzle, with one of the moves that answer it."""

    def __init__(self, puzzle, answer):
        super().__init__(puzzle.game)
        self.answer, self.answers, self.random = answer, puzzle.ranked[0][0], Random(puzzle.id)
        self.reasons = puzzle.reasons(answer)
        self.wrong = [moves[0] for moves, _ in puzzle.ranked[1:]]
        self.contractor, self.bid = self.hand.auction.contract
        self.is_declaring = self.contractor in (self.number, self.partner)
        if isinstance(answer, Discard):
            self.kept = [card for card in self.held if card not in answer.cards]
        elif isinstance(answer, Play):
            self.card = answer.card

    def may(self, happen, rival=None):
        """Whether `happen(right, wrong)` holds of the tricks after the answer and after a wrong move.

        `rival` is the wrong card, or picks the wrong moves.
        """
        wrong = [Play(Card(rival))] if isinstance(rival, str) else list(filter(rival, self.wrong))
        return any(
            happen(self.played_out(right), self.played_out(after))
            for right, failures in islice(self.telling(wrong), TELLING_DEALS)
            for after in failures
        )

    def telling(self, wrong):
        """For each deal on which it matters, the hand after the answer, and after the moves that fail."""
        for hand in self.deals():
            if not self.succeeds(right := hand.apply(self.answer)):
                continue
            if failures := [after for after in map(hand.apply, wrong) if not self.succeeds(after)]:
                yield right, failures

    def deals(self):
        """The real one, and then others, each a few swaps of hidden cards from the last."""
        hand = self.hand
        places = [list(cards) for cards in (*hand.held, hand.discards)]
        hidden = [
            (p, i) for p, cards in enumerate(places) for i, card in enumerate(cards) if card in self.unseen
        ]
        voids = [*map(self.tricks.renounced, range(4)), ()]
        for _ in range(DEALS):
            yield replace(hand, held=tuple(map(tuple, places[:4])))
            for _ in hidden:
                (one, i), (other, j) = self.random.sample(hidden, 2)
                first, second = places[one][i], places[other][j]
                if self.suit_of(first) not in voids[other] and self.suit_of(second) not in voids[one]:
                    places[one][i], places[other][j] = second, first

    def may_end(self, bid, made):
        """Whether this bid, if it stands, is `made` or not with perfect play, on one of the first deals."""
        for hand in islice(self.deals(), TELLING_DEALS):
            hand = hand.apply(Bid(bid))
            while hand.phase is Phase.AUCTION:
                hand = hand.apply(Bid.PASS)
            hand = hand.apply(Steady().choose(Knowledge.of(hand, self.number, (0, 0), 0)))
            solver().set_up(hand.tricks, self.number, self.number, hand.held)
            needed = Bid(bid).tricks
            if (solver().tricks(None, needed - 1, needed, needed) >= needed) == made:
                return True
        return False

    def succeeds(self, hand):
        if hand.ended_by:
            return is_made(hand.rules, hand.contract, hand.tricks_won) == self.is_declaring
        needed = 1 if self.bid.is_misere else self.bid.tricks - hand.tricks.won[self.contractor % 2]
        solver().set_up(hand.tricks, hand.to_act, self.contractor, hand.held)
        return (
            needed < 1 or solver().tricks(None, needed - 1, needed, needed) >= needed
        ) == self.is_declaring

    def played_out(self, hand):
        """This trick and the rest, with perfect play by all."""
        while not hand.ended_by:
            plays = self._plays(hand)
            if len(plays) > 1:
                solver().set_up(hand.tricks, hand.to_act, self.contractor, hand.held)
                best = solver().tricks()
                low, high = max(0, best - 1), best + 1
                plays = [next(play for play in plays if solver().tricks(play, low, high, best) == best)]
            hand = hand.apply(plays[0])
        return hand.tricks.completed[len(self.tricks.completed) :]

    def _plays(self, hand):
        """In any order, except that a misère's contractor who is doomed still ducks while they can."""
        tricks, seat = hand.tricks, hand.to_act
        suits = tricks.joker_suits(seat, hand.held[seat]) or [None]
        plays = [
            Play(card, suit) for card in hand.legal_cards for suit in (suits if card.is_joker else [None])
        ]
        self.random.shuffle(plays)
        if self.bid.is_misere and seat == self.contractor:
            led, strength = self.ranking.suit_led(tricks.current), self.ranking.strength
            top = max((strength(played.card, led) for played in tricks.current), default=0)
            plays.sort(
                key=lambda play: (
                    (0, -play.card.rank) if strength(play.card, led) < top else (1, play.card.rank)
                )
            )
        return plays

    def winning_card(self, trick):
        return self.ranking.winning(trick.plays).card

    def wins(self, card, tricks):
        return card in map(self.winning_card, tricks)

    def taken(self, suit, tricks, *seats):
        return sum(t.winner in seats and self.suit_of(self.winning_card(t)) == suit for t in tricks)

    def trumpers(self, tricks):
        """The seat and the suit led, for each trick that is won by trumping."""
        leads = [(trick, self.ranking.suit_led(trick.plays)) for trick in tricks]
        return [(t.winner, led) for t, led in leads if self.suit_of(self.winning_card(t)) is not led]

    def is_caught(self, suit, tricks):
        """Whether the misère ends on a lead of this suit."""
        return tricks[-1].winner == self.contractor and self.ranking.suit_led(tricks[-1].plays) == suit

    @property
    def left_bower(self):
        return Card(f"J{self.trumps.same_colour}")

    def succeeds_with(self, more):
        """Whether so many more tricks for this side are enough."""
        ours = self.tricks.won[self.number % 2] + more
        won = (10 - ours, ours) if self.number % 2 else (ours, 10 - ours)
        return is_made(self.game.rules, self.hand.contract, won) == self.is_declaring


def card_of(seat, trick):
    return next(played.card for played in trick.plays if played.seat == seat)


CLAIMS = {}


def claim(theme):
    def register(condition):
        CLAIMS[f"puzzle.{condition.__name__}"] = theme, condition

    return register


@claim("bower")
def left_bower(at, bower, suit):
    assert bower == at.left_bower and at.suit_of(bower) is at.trumps and Card(bower).suit == suit


@claim("bower")
def bower_beats(at, card, best):
    assert Play(at.left_bower) in at.answers and at.takes_the_lead(card)
    assert best == at.best.card and at.best.seat in at.opponents
    assert at.may(lambda *_: True)


@claim("bower")
def bower_is_higher(at, card, rival):
    assert Play(at.left_bower) in at.answers and at.outranks(card, rival) and at.takes_the_lead(rival)
    assert at.may(lambda right, wrong: at.wins(card, right[:1]) and wrong[0].winner in at.opponents, rival)


@claim("bower")
def cash_promoted(at, card, suit):
    assert not at.trick and at.suit_of(card) == suit and at.is_top(card)
    assert at.left_bower in at.unseen and Card(card).rank < at.left_bower.rank
    assert at.may(lambda right, wrong: at.wins(card, right[:1]) and not at.wins(card, wrong))


@claim("bower")
def trump_in_void(at, card, suit, best):
    assert at.led == suit and not at.of_suit(suit) and at.left_bower in at.held
    # The bower must matter: it looks like the suit that was led, or it is the only trump.
    assert at.left_bower.suit == suit or at.of_suit(at.trumps) == [at.left_bower]
    assert at.suit_of(card) is at.trumps and at.takes_the_lead(card)
    assert best == at.best.card and at.best.seat in at.opponents


@claim("discard")
def dangerous_suit(at, suit):
    put_away = at.of_suit(suit, at.answer.cards)
    assert at.bid.is_misere and put_away
    assert at.may(
        lambda _, wrong: wrong[-1].winner == at.number and at.winning_card(wrong[-1]) in put_away,
        lambda rival: not set(put_away) <= set(rival.cards),
    )


@claim("discard")
def guarded(at, high, count, suit):
    top, *guards = at.of_suit(suit, at.kept)
    assert (top, len(guards)) == (high, count) and guards[-1].rank <= 7
    assert at.may(lambda *_: True, lambda rival: high in rival.cards)


@claim("discard")
def voids(at, suits):
    assert set(suits) == {suit for suit in Suit if at.of_suit(suit) and not at.of_suit(suit, at.kept)}
    assert at.trumps not in (None, *suits)
    assert at.may(lambda right, _: any((at.number, suit) in at.trumpers(right) for suit in suits))


@claim("discard")
def keep_length(at, count, suit):
    assert count == len(at.of_suit(suit, at.kept)) > 1
    assert at.may(
        lambda right, wrong: at.taken(suit, right, at.number) > at.taken(suit, wrong, at.number),
        lambda rival: len(at.of_suit(suit, rival.cards)) > len(at.of_suit(suit, at.answer.cards)),
    )


def draws_trumps(at, card, count):
    assert not at.trick and at.is_declaring and at.suit_of(card) is at.trumps
    assert count == len(at.of_suit(at.trumps, at.unseen)) > 0


@claim("draw_trumps")
def draw_with_top(at, card, count):
    draws_trumps(at, card, count)
    assert at.is_top(card)


@claim("draw_trumps")
def draw_without_top(at, card, count, higher):
    draws_trumps(at, card, count)
    assert higher in at.unseen and at.outranks(higher, card)
    assert at.may(lambda right, _: at.wins(higher, right[:1]))


@claim("draw_trumps")
def or_be_trumped(at, rival):
    def ruffs(tricks):
        return sum(seat in at.opponents for seat, _ in at.trumpers(tricks))

    assert at.suit_of(rival) is not at.trumps
    assert at.may(lambda right, wrong: ruffs(wrong) > ruffs(right), rival)


@claim("duck")
def duck_a_round(at, card, rival, suit):
    def happen(right, wrong):
        ours = [at.taken(suit, tricks, at.number, at.partner) for tricks in (right, wrong)]
        return right[0].winner in at.opponents and ours[0] > ours[1]

    assert not at.trick and at.succeeds_with(len(at.held) - 1)
    assert at.is_top(rival) and at.outranks(rival, card)
    assert at.may(happen, rival)


def ducks(at, card, rival):
    assert at.best.seat in at.opponents and at.suit_of(card) is at.led
    assert at.takes_the_lead(rival) and not at.takes_the_lead(card)


@claim("duck")
def duck_for_later(at, card, rival):
    ducks(at, card, rival)
    assert at.may(lambda right, wrong: at.wins(rival, right) and wrong[0].winner in at.opponents, rival)


@claim("duck")
def duck_for_partner(at, card, rival, best):
    ducks(at, card, rival)
    assert best == at.best.card and at.partner in at.waiting
    assert at.may(lambda right, _: right[0].winner == at.partner and at.wins(rival, right), rival)


@claim("unblock")
def unblock(at, card, rival, suit):
    def happen(right, wrong):
        partners = [played.card for trick in right for played in trick.plays if played.seat == at.partner]
        partners += [
            played.card for played in at.trick if played.seat == at.partner and played.card not in partners
        ]
        is_longer = len(at.of_suit(suit, partners)) > len(at.of_suit(suit))
        is_blocked = at.taken(suit, wrong, at.partner) < at.taken(suit, right, at.partner)
        return is_longer and is_blocked and at.wins(card, wrong[1:])

    assert at.suit_of(card) == suit and at.outranks(card, rival)
    assert at.may(happen, rival)


@claim("unblock")
def unblock_partner(at, card, rival, suit):
    def happen(right, wrong):
        if right[0].winner != at.partner or not at.wins(rival, right[1:]):
            return False
        return wrong[1].winner == at.partner and at.suit_of(card_of(at.partner, wrong[2])) != suit

    assert not at.trick and at.suit_of(card) == suit and at.is_top(rival) and at.outranks(rival, card)
    assert at.may(happen, rival)


def is_caught_by(at, card, suit, tricks):
    """On a later trick, to which this card is played."""
    return len(tricks) > 1 and at.is_caught(suit, tricks) and card_of(at.number, tricks[-1]) == card


@claim("misere")
def keep_low(at, card, rival, seat, suit):
    assert at.led == suit and at.outranks(card, rival)
    assert at.may(lambda right, _: is_caught_by(at, rival, suit, right), rival)


@claim("misere")
def throw_other_suit(at, card, rival, seat, suit):
    assert at.suit_of(card) not in (at.led, suit) and at.suit_of(rival) == suit
    assert at.may(lambda right, _: is_caught_by(at, rival, suit, right), rival)


@claim("misere")
def draw_low_card(at, card, low, seat, suit):
    def happen(right, _):
        has_followed = at.outranks(card, card_of(seat, right[0]))
        return right[0].winner == at.number and has_followed and is_caught_by(at, low, suit, right)

    assert not at.trick and at.outranks(card, low) and at.may(happen)


@claim("misere")
def take_the_lead(at, card, seat, suit, low):
    def happen(right, _):
        is_led = right[-1].plays[0].seat == at.number
        return right[0].winner == at.number and is_led and is_caught_by(at, low, suit, right)

    assert at.trick and at.may(happen)


@claim("misere")
def let_partner_throw(at, card, led, seat, suit):
    assert not at.trick and at.suit_of(card) == led != suit
    assert at.may(
        lambda right, _: at.suit_of(card_of(at.partner, right[0])) != led and at.is_caught(suit, right)
    )


@claim("misere")
def lead_low(at, card, seat, suit):
    assert not at.trick and at.suit_of(card) == suit
    assert at.may(lambda right, _: at.is_caught(suit, right))


@claim("misere")
def none_lower(at, suit):
    assert at.suit_of(at.card) == suit and not any(at.outranks(at.card, other) for other in at.unseen)


@claim("misere")
def one_lower(at, lower):
    assert [other for other in at.unseen if at.outranks(at.card, other)] == [lower]


@claim("misere")
def open_cards(at, seat, cards):
    assert list(cards) == at.of_suit(at.suit_of(at.card), at.hand.open_hand) != []


@claim("misere")
def stay_under(at, card, seat, best):
    assert at.best[:2] == (seat, best) and at.outranks(best, card)


@claim("misere")
def stay_under_first(at, card, best, seat, suit, rival):
    def happen(_, wrong):
        slipped = card_of(seat, wrong[0])
        return at.outranks(rival, slipped) and at.outranks(slipped, best)

    assert best == at.best.card and at.led == suit and at.outranks(best, card) and seat in at.waiting
    assert at.may(happen, rival)


@claim("bid")
def worth_bidding(at, bid, percent, points):
    assert bid == at.answer and percent >= 60 and points == at.game.rules.value_of(at.answer)
    assert at.may_end(bid, made=True)


@claim("bid")
def too_high(at, bid, percent, points):
    assert bid in at.wrong and Bid(bid).tricks > at.answer.tricks and percent <= 40
    assert points == at.game.rules.value_of(Bid(bid)) and at.may_end(bid, made=False)


# JSON keeps no types.
AS_TYPED = {"bid": Bid, "suit": Suit, "honours": list}


def as_the_coach_says(name):
    """What a hand holds, for the answer, or if that is a pass for the bid that is too high."""

    def condition(at, **arguments):
        truth = Truth(at.game, [set()] * 4)
        truth.move = at.answer if at.answer.tricks else Bid(at.reasons[-1].arguments["bid"])
        given = {key: AS_TYPED.get(key, lambda same: same)(value) for key, value in arguments.items()}
        assert CONDITIONS[f"reason.{name}"](truth, **given)

    return "bid", condition


CLAIMS |= {
    f"reason.{name}": as_the_coach_says(name) for name in ("partner_bid", "trump_hand", "no_trump_hand")
}


def faults(puzzle):
    for answer in puzzle.ranked[0][0]:
        at = Answered(puzzle, answer)
        for reason in at.reasons:
            theme, condition = CLAIMS[reason.id]
            try:
                named = at.partner if theme == "bid" else at.contractor
                assert theme == puzzle.theme and reason.arguments.get("seat", named) == named
                condition(at, **reason.arguments)
            except AssertionError as error:
                yield f"{puzzle.id}, {answer}: {reason}\n{error}"


@pytest.mark.parametrize("theme", THEMES)
def test_every_sentence_is_true_of_every_move_that_answers_its_puzzle(theme):
    assert [fault for puzzle in book().values() if puzzle.theme == theme for fault in faults(puzzle)] == []


def test_every_prompt_counts_the_tricks_that_are_needed():
    for puzzle in book().values():
        if puzzle.theme == "bid":
            assert puzzle.game.scores == (0, 0)
            continue
        at, prompt = Answered(puzzle, puzzle.ranked[0][0][0]), puzzle.shown("Ada").prompt
        if not at.bid.is_misere and puzzle.theme != "discard":
            counts, prompt = prompt.arguments["first"].arguments, prompt.arguments["last"]
            needed = counts.get("needed", counts["left"])
            assert counts["left"] == 10 - len(at.tricks.completed) >= needed > 0
            assert at.succeeds_with(needed) and not at.succeeds_with(needed - 1)
        assert prompt.arguments["declaring"] == at.is_declaring
