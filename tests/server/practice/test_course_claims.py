"""What each message of the course says, as a condition on every position and move for which it is said.

`s` is the situation. The figures and cards that a message takes as arguments are in `s.said`.
"""

from dataclasses import replace

import pytest

from fivehundred import Bid, Card, Play, Suit, cards
from fivehundred.ranking import Ranking
from fivehundred.scoring import Tally, is_made, score
from fivehundred_server.practice.course import steps
from fivehundred_server.practice.exercise import parse_move
from fivehundred_server.protocol.exercises import Attempt
from tests.server.practice.seats import Seat

JOKER, ACE, KING, JACK = Card.JOKER, 14, 13, 11


class Situation(Seat):
    def __init__(self, step, move, message):
        super().__init__(step.game)
        self.rules, self.right, self.move, self.said = step.game.rules, step.right, move, message.arguments
        self.answer = step.right[0]
        self.card = move.card if isinstance(move, Play) else None
        self.ranks = [card.rank for card in self.held if card is not JOKER]
        self.end = step.game.apply(move)
        for written in step.script.then.split() if move in step.right else ():
            self.end = self.end.apply(parse_move(self.end.phase, written))

    @property
    def wins(self):
        return self.takes_the_lead(self.card)

    @property
    def winners(self):
        """The legal cards that would take the lead, from the top."""
        return [card for card in self.ranking.sorted(self.hand.legal_cards) if self.takes_the_lead(card)]

    @property
    def is_void(self):
        return not self.of_suit(self.led)

    @property
    def is_trump(self):
        return self.suit_of(self.card) is self.trumps

    @property
    def last_trick(self):
        return self.end.hand.tricks.completed[-1]

    @property
    def all_followed(self):
        return self.last_trick.winner == 0 and len({self.suit_of(p.card) for p in self.last_trick.plays}) == 1

    @property
    def order(self):
        return self.of_suit(self.trumps, self.rules.pack)

    def trumps_with(self, suit):
        return [card for card in self.held if Ranking.of(suit).suit_of(card) is suit]

    @property
    def best_suit(self):
        (most, suit), (second, _), *_ = sorted(((len(self.trumps_with(s)), s) for s in Suit), reverse=True)
        return suit if most > second else None

    def holds(self, *, aces=0, kings=0):
        """The joker, and at least these."""
        return JOKER in self.held and self.ranks.count(ACE) >= aces and self.ranks.count(KING) >= kings

    def value(self, bid):
        return self.rules.value_of(bid)

    def lowest_bid(self, fits):
        return next(bid for bid in self.game.legal_moves() if bid.trumps is self.best_suit and fits(bid))

    def wins_the_game(self, bid):
        """If it is made with no trick over."""
        contract = self.game.apply(bid).hand.auction.contract
        tally = Tally(contract, (bid.tricks, 10 - bid.tricks))
        return score(self.rules, tally, self.game.scores, 0).winners == (0,)

    def throws(self, fits):
        return any(map(fits, self.move.cards))

    def is_kept_by_rule(self, card):
        return self.suit_of(card) is self.trumps or card.rank >= KING


def outbids_by_tricks_and_then_by_suit(rules):
    suits = (Suit.SPADES, Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)
    bids = [bid for bid in rules.ladder if bid.trumps]
    return bids == sorted(bids, key=lambda bid: (bid.tricks, suits.index(bid.trumps)))


def fails_and_would_lose_the_game_at_the_floor(s):
    hand, value = s.end.hand, s.value(s.hand.contract.bid)
    at_the_floor = score(s.rules, hand.tally, (0, value - s.said["target"]), 0)
    return s.end.scores[1] == -value and at_the_floor.winners == (0,)


def leads_the_joker_naming_any_suit(s):
    return replace(s.tricks, current=()).joker_suits(0, s.held) == tuple(Suit)


TRICKS = {
    "follow_suit": lambda s: s.right == list(s.game.legal_moves()) and s.suit_of(s.card) is s.led,
    "highest_wins": lambda s: (
        s.last_trick.winner == s.best.seat and min(c.rank for c in s.rules.pack if c is not JOKER) == 4
    ),
    "throw_lowest": lambda s: s.is_void and not s.winners and s.card.rank == min(s.ranks),
    "keep_high_cards": lambda s: not s.winners,
    "ace_off_suit": lambda s: s.card.rank == ACE and not s.wins,
    "not_lowest": lambda s: s.card.rank > min(s.ranks),
    "beat_the_best": lambda s: [s.card] == s.winners and not s.waiting,
    "tricks_are_shared": lambda s: (s.card.rank, s.best.card.rank) == (KING, KING - 1) and s.wins,
    "lead_highest": lambda s: (
        s.tricks.completed[-1].winner == 0 and list(filter(s.is_top, s.held)) == [s.card]
    ),
    "all_followed": lambda s: s.all_followed,
    "not_highest": lambda s: not s.is_top(s.card),
    "lower": lambda s: s.outranks(s.best.card, s.card) and not s.wins,
    "could_win": lambda s: s.wins and s.waiting,
    "not_led": lambda s: s.card.suit is not s.led and not s.wins,
    "not_led_or_trumps": lambda s: s.card.suit not in (s.led, s.trumps) and not s.wins,
}
TRUMPS = {
    "follow_despite_trumps": lambda s: s.card is s.of_suit(s.led)[-1],
    "trumps_wait": lambda s: s.of_suit(s.trumps) and not s.of_suit(s.trumps, s.hand.legal_cards),
    "lose_lower": lambda s: s.outranks(s.card, s.answer.card) and len(s.of_suit(s.led)) == 2 and not s.wins,
    "trump_low": lambda s: s.is_void and s.best == s.trick[0] and s.card is s.winners[-1] and not s.waiting,
    "smallest_trump": lambda s: s.card is s.order[-1] and s.best.card.rank == ACE and s.wins,
    "lower_trump_wins": lambda s: s.card in s.winners[:-1] and not s.waiting,
    "bower_changes_suit": lambda s: (
        (jack := s.said["left_bower"]) in s.of_suit(s.trumps) and jack.suit is s.led is not s.trumps
    ),
    "only_real_card": lambda s: s.of_suit(s.led) == [s.card],
    "win_with_bower": lambda s: (
        s.order[1:3] == [s.said["right_bower"], s.said["left_bower"]] and s.card.rank == JACK and s.wins
    ),
    "bower_beats_ace": lambda s: s.card is s.order[2] and s.best.card is s.order[3] and s.wins,
    "joker_is_no_bower": lambda s: s.card is JOKER and s.wins,
    "lead_joker": lambda s: s.order[1] in s.unseen and s.card is s.order[0] and not s.trick,
    "order_of_trumps": lambda s: s.order[:8] == list(cards("JK JH JD AH KH QH TH 9H")),
    "low_trump": lambda s: s.is_trump and s.card.rank < 10,
    "no_trump_at_all": lambda s: not s.is_trump and s.of_suit(s.trumps, s.unseen),
}
BIDDING = {
    "pass_when_weak": lambda s: s.move is Bid.PASS and max(len(s.trumps_with(suit)) for suit in Suit) < 4,
    "when_to_bid": lambda s: s.end.apply(Bid("6S")).apply(Bid("6C")).apply(Bid("6D")).to_act != 0,
    "misere_with_honours": lambda s: s.move.is_misere and {ACE, KING} <= set(s.ranks),
    "too_weak": lambda s: (
        JOKER not in s.held and JACK not in s.ranks and max(len(s.trumps_with(suit)) for suit in Suit) == 3
    ),
    "bid_six": lambda s: (s.move.tricks, s.move.trumps) == (6, s.best_suit),
    "outbid": lambda s: (
        JOKER in s.held
        and s.said["trump_count"] == len(s.trumps_with(s.move.trumps))
        and s.end.hand.auction.standing.seat == s.said["next"]
    ),
    "too_good_for_pass": lambda s: (
        s.move is Bid.PASS and s.holds(aces=2) and Card(f"J{s.best_suit}") in s.held
    ),
    "start_at_six": lambda s: s.move.trumps is s.best_suit and s.move.tricks > 6,
    "misere_with_winners": lambda s: s.move.is_misere and s.holds(aces=2),
    "choose_a_suit": lambda s: s.move.tricks and not s.move.trumps,
    "fewer_trumps": lambda s: (
        1 < s.said["trump_count"] == len(s.trumps_with(s.move.trumps)) < len(s.trumps_with(s.said["trumps"]))
    ),
    "bid_higher": lambda s: outbids_by_tricks_and_then_by_suit(s.rules) and s.move is s.lowest_bid(bool),
    "your_contract": lambda s: s.end.hand.contract == (0, s.move) and s.said["value"] == s.value(s.move),
    "pass_gives_contract": lambda s: (
        s.end.hand.contract.seat == s.said["bidder"]
        and s.end.hand.contract.bid.trumps is Suit.SPADES
        and s.answer.tricks == 7
    ),
    "more_than_needed": lambda s: s.move.trumps is s.best_suit and s.move.tricks > s.answer.tricks,
    "beats_in_other_suit": lambda s: s.move is not Bid.PASS and s.move.trumps is not s.best_suit,
}
KITTY = {
    "discard": lambda s: set(s.move.cards) == {card for card in s.held if not s.is_kept_by_rule(card)},
    "void": lambda s: (
        s.said["trump_count"] == len(s.of_suit(s.trumps, kept := s.end.hand.held[0]))
        and not s.of_suit(Suit.DIAMONDS, kept)
    ),
    "keep_left_bower": lambda s: s.said["left_bower"] is s.of_suit(s.trumps)[2] is s.order[2] in s.move.cards,
    "keep_high_trump": lambda s: s.throws(lambda card: card in s.order[:4]),
    "keep_low_trump": lambda s: s.throws(lambda card: card in s.order[7:]),
    "keep_honour": lambda s: s.throws(lambda card: card.rank in (ACE, KING) and card not in s.order),
    "draw_trumps": lambda s: (
        Card("AS") in s.of_suit(Suit.SPADES)
        and s.right == [Play(card) for card in s.of_suit(s.trumps) if s.is_top(card)]
    ),
    "drawn": lambda s: s.is_trump and s.all_followed,
    "higher_trumps_out": lambda s: (
        s.said["top_trump"] in s.unseen and s.outranks(s.said["top_trump"], s.card)
    ),
    "lead_a_trump": lambda s: not s.is_trump,
}
SCORING = {
    "last_card": lambda s: (
        len(s.held) == 1
        and (s.said["promised"], s.said["won"]) == (s.hand.contract.bid.tricks, s.tricks.won[0])
    ),
    "made": lambda s: (
        s.end.scores == (s.said["value"], s.said["trick_points"] * s.end.hand.tricks_won[1])
        and s.end.hand.tricks_won[0] > s.hand.contract.bid.tricks + 1
    ),
    "beat_contract": lambda s: (
        is_made(s.rules, s.hand.contract, (won := s.said["won"], 10 - won))
        and not is_made(s.rules, s.hand.contract, (won + 1, 9 - won))
        and s.winners == [s.card]
    ),
    "failed": fails_and_would_lose_the_game_at_the_floor,
    "bid_to_win": lambda s: s.rules.win == "any" and s.move is s.lowest_bid(s.wins_the_game),
    "enough": lambda s: s.said["total"] == s.game.scores[0] + s.value(s.move) and s.wins_the_game(s.move),
    "not_enough": lambda s: s.said["total"] == s.game.scores[0] + s.value(s.move) < s.rules.target,
    "more_than_enough": lambda s: s.wins_the_game(s.move) and s.move.tricks > s.answer.tricks,
    "pass_misses_game": lambda s: (
        s.move is Bid.PASS and s.said["needed"] + s.game.scores[0] == s.rules.target
    ),
    "enough_in_your_suit": lambda s: (
        s.move.trumps is not s.best_suit
        and s.answer is s.lowest_bid(lambda bid: s.value(bid) >= s.said["needed"])
    ),
}
NO_TRUMPS = {
    "bid_no_trumps": lambda s: (
        s.holds(aces=2, kings=2) and max(len(s.trumps_with(suit)) for suit in Suit) < 5
    ),
    "no_trumps_value": lambda s: all(
        s.value(s.move) > s.value(Bid(f"{s.move.tricks}{suit}")) for suit in Suit
    ),
    "honours_too_good": lambda s: s.move is Bid.PASS and s.holds(aces=3, kings=2),
    "too_many_tricks": lambda s: not s.move.trumps and s.move.tricks > 7 and sum(map(s.is_top, s.held)) == 6,
    "no_long_suit": lambda s: (
        1 < s.said["trump_count"] == len(s.trumps_with(s.move.trumps)) < 5
        and len({card.suit for card in s.held if card is not JOKER and card.rank >= KING}) == 3
    ),
    "no_bowers": lambda s: s.winners == [s.card] and JACK in [card.rank for card in s.hand.legal_cards],
    "highest_led_wins": lambda s: not s.trumps and s.is_top(s.card) and s.wins,
    "joker_when_void": lambda s: s.is_void and s.winners == [s.card] == [JOKER],
    "joker_wins": lambda s: s.wins and leads_the_joker_naming_any_suit(s),
}
MISERE = {
    "bid_misere": lambda s: (
        s.end.apply(Bid.PASS).apply(Bid.PASS).apply(Bid.PASS).hand.tricks.out == (s.partner,)
    ),
    "misere_value": lambda s: (
        (s.said["value"], s.said["open_misere"]) == (s.value(s.move), s.value(Bid("OMIS")))
    ),
    "low_cards_score": lambda s: s.move is Bid.PASS and s.said["misere"] == s.value(Bid.MISERE),
    "open_is_harder": lambda s: s.move is Bid.OPEN_MISERE,
    "cards_too_low": lambda s: s.move.tricks and JOKER not in s.held and max(s.ranks) == 10,
    "duck": lambda s: s.card is next(card for card in s.of_suit(s.led) if card not in s.winners),
    "ducking": lambda s: s.last_trick.winner != 0 and s.card is not s.of_suit(s.led)[-1],
    "duck_higher": lambda s: s.outranks(s.answer.card, s.card) and not s.wins,
    "throw_highest": lambda s: s.is_void and not s.winners and s.card.rank == max(s.ranks),
    "high_cards_are_danger": lambda s: s.tricks.is_misere and s.is_void,
    "throw_higher": lambda s: s.card.rank < max(s.ranks) and not s.wins,
}
PARTNER = {
    "partner_is_winning": lambda s: (
        s.is_void and s.best.seat == s.said["partner"] == s.partner and not s.waiting
    ),
    "partners_trick": lambda s: s.last_trick.winner == s.partner and s.card.rank < 10,
    "wasted_trump": lambda s: s.is_trump and s.best.seat == s.partner and not s.waiting,
    "wasted_high_card": lambda s: s.last_trick.winner == s.partner and s.card.rank > 10,
    "partner_is_losing": lambda s: (
        s.trick[0].seat == s.partner != s.best.seat
        and s.trick[0].card.rank < 8
        and s.waiting == [s.said["next"]]
    ),
    "play_high": lambda s: s.last_trick.winner == 0,
}
CLAIMS = TRICKS | TRUMPS | BIDDING | KITTY | SCORING | NO_TRUMPS | MISERE | PARTNER


@pytest.mark.parametrize("step", steps().values(), ids=lambda step: step.id)
def test_all_that_a_step_says_is_true_of_its_position(step):
    moves = [Attempt.of(move).move for move in step.game.legal_moves()]
    said = [(move, step.judge(move, "Ada").reason) for move in moves]
    for move, message in [(step.right[0], step.shown_to("Ada").prompt), *said]:
        holds = CLAIMS[message.id.removeprefix("course.")]
        assert holds(Situation(step, move, message)), f"{move}: {message}"
    assert {message.id for _, message in said} == {step.script.why, *step.script.wrong.values()}
