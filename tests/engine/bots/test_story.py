"""A story is a claim about a hand, so each sentence is held to its condition in self-played hands.

`python -m tests.engine.bots.test_story HANDS` tries more of them, and times the stories.
"""

import json
import sys
from collections import Counter
from contextlib import suppress
from random import Random
from time import process_time
from typing import NamedTuple

from fivehundred import Bid, Deal, Discard, Game, IllegalMove, Phase, Rules, to_record
from fivehundred.bots import Expert, Steady
from fivehundred.bots.coach.story import story_of
from fivehundred.bots.solver import Solver, can_solve
from fivehundred.records.record import stored_hand
from fivehundred.records.review import from_stored, move_made, read_move, to_stored
from fivehundred.scoring import is_made
from fivehundred_server.archive.stories import told
from fivehundred_words import Message, m
from fivehundred_words.languages import LANGUAGES
from tests.engine.positions import play, playing, random_move, random_rules
from tests.server.archive.test_stories import HANDS

RULES = ["classic", "players=2", "classic", "players=3", "players=5", "double misere", "players=6", None]


def self_played(seed):
    """Steady's, with lapses. Some end by a claim or a concession."""
    random, typed = Random(seed), RULES[seed % len(RULES)]
    rules = Rules.parse(typed) if typed else random_rules(random)
    game, stop = Game(rules).deal(Deal.shuffled(random, rules)), random.randrange(8, 150)
    while game.to_act is not None:
        if len(game.hand.moves) == stop:
            with suppress(IllegalMove):
                return game.concede(game.to_act % 2) if random.random() < 0.4 else game.claim(game.to_act)
        lapses = random.random() < (0.3 if game.phase is Phase.EXCHANGE else 0.12)
        game = game.apply(
            random_move(random, game) if lapses else Steady().choose(game.knowledge(game.to_act))
        )
    return game


def makes(hand):
    return is_made(hand.rules, hand.contract, hand.tricks_won, hand.tricks.partner)


def is_ours(hand, seat):
    called, side_of = hand.tricks.called, hand.rules.variant.side_of
    return side_of[seat] == side_of[hand.contract.seat] or bool(
        called and called.card in hand.deal.hands[seat]
    )


def is_sure(game):
    """With open cards, against any defence. An ending is searched in the engine itself."""
    hand = game.hand
    if game.to_act is None:
        return makes(hand)
    if len(hand.tricks.completed) >= 8:
        choose = any if is_ours(hand, game.to_act) else all
        return choose(is_sure(game.apply(move)) for move in game.legal_moves())
    solver = Solver()
    solver.set_up(hand.tricks, game.to_act, hand.contract.seat, hand.held)
    if hand.tricks.is_misere:
        return solver.tricks() == 1
    return hand.tricks_won[hand.contract.seat % 2] + solver.tricks() >= hand.contract.bid.tricks


def by_the_bots(game):
    while game.to_act is not None:
        game = game.apply(Expert(think=0).choose(game.knowledge(game.to_act)))
    return makes(game.hand)


class Truth(NamedTuple):
    game: Game
    story: dict

    @property
    def hand(self):
        return self.game.hand

    @property
    def chance(self):
        return self.story["chance"]

    @property
    def line(self):
        return [read_move(each) for each in self.chance["line"]]

    @property
    def turn(self):
        return self.hand.moves[self.chance["step"] - 1]

    def after(self, steps, *moves):
        game = Game(self.game.rules).deal(self.hand.deal)
        for move in [*(move for _, move, _ in self.hand.moves[:steps]), *moves]:
            game = game.apply(move)
        return game

    def at_the_chance(self, *moves):
        return self.after(self.chance["step"] - 1, *moves)

    def at_the_lead(self):
        return self.after(len(self.hand.moves) - len(self.hand.tricks.plays))

    def name(self, seat):
        return self.game.rules.variant.seat_names[seat]

    def is_at(self, trick):
        return len(self.at_the_chance().hand.tricks.completed) + 1 == trick

    def works(self, proved):
        """A double misère's line begins with both discards."""
        opening = [self.line[0], *(move for move in self.line[1:] if isinstance(move, Discard))]
        return (
            is_sure(self.at_the_chance(*opening)) if proved else by_the_bots(self.at_the_chance(self.line[0]))
        )

    def is_turning_point(self, proved):
        if not proved:
            return not by_the_bots(self.after(self.chance["step"]))
        later = (self.after(steps) for steps in range(self.chance["step"], len(self.hand.moves) + 1))
        return not any(is_sure(game) for game in later if game.phase is Phase.PLAY)

    def is_instead(self, name, proved):
        seat, move, _ = self.turn
        is_other = move != self.line[0] and is_ours(self.hand, seat) and name == self.name(seat)
        return is_other and self.works(proved) and self.is_turning_point(proved)

    def stopped(self, claim):
        is_last = self.chance["step"] == len(self.hand.moves) + 1
        return is_last and self.hand.ended_by == ("claim" if claim else "concession")


def _card(move):
    return m.story.card(card=move.card, suit=move.suit)


def _outbid(t, name, bid):
    *_, rival, own = (call for call in t.hand.auction.calls if call.bid is not Bid.PASS)
    is_opponent = rival.seat not in (own.seat, *t.game.rules.variant.partners_of(own.seat))
    return is_opponent and (name, bid) == (t.name(rival.seat), rival.bid)


CONDITIONS = {
    "headline": lambda t, contract, cause: t.hand.ended_by == "concession" or not makes(t.hand),
    "contract": lambda t, bid, name: (bid, name) == (t.hand.contract.bid, t.name(t.hand.contract.seat)),
    "overbid": lambda t: t.story["made"] < t.story["deals"] / 2,
    "unlucky": lambda t: t.story["made"] >= 0.45 * t.story["deals"] > 0,
    "odds": lambda t, name, deals, percent: (
        t.hand.moves[t.story["step"] - 1][:2] == t.hand.contract
        and name == t.name(t.hand.contract.seat)
        and abs(percent / 100 - t.story["made"] / deals) < 0.006
    ),
    "outbid": _outbid,
    "no_line": lambda t: not is_sure(t.at_the_lead()),
    "no_line_found": lambda t: (
        not can_solve(t.game.rules) or t.after(len(t.hand.moves)).phase is Phase.EXCHANGE
    ),
    "slip": lambda t: not is_sure(t.at_the_lead()) and is_sure(t.at_the_chance()),
    "unproved": lambda t: not can_solve(t.game.rules),
    "lost_by_card": lambda t, proved, trick, card: (
        t.turn[1].card is card and t.is_at(trick) and proved == can_solve(t.game.rules)
    ),
    "lost_in_discard": lambda t, proved: isinstance(t.turn[1], Discard) and proved == can_solve(t.game.rules),
    "given_up": lambda t, claim, trick: t.stopped(claim) and t.is_at(trick),
    "still_there": lambda t, claim, proved: t.stopped(claim) and t.works(proved),
    "card": lambda t, card, suit: card in t.at_the_chance().hand.legal_cards,
    "other_card": lambda t, name, trick, made, better, proved, in_headline: (
        t.is_at(trick)
        and (made, better) == (_card(t.turn[1]), _card(t.line[0]))
        and t.is_instead(name, proved)
    ),
    "other_discard": lambda t, name, made, better, proved: (
        (made, better) == (move_made(t.turn[1])["label"], move_made(t.line[0])["label"])
        and t.is_instead(name, proved)
    ),
}


def claims(value):
    if not isinstance(value, Message):
        return []
    inner = [claim for argument in value.arguments.values() for claim in claims(argument)]
    return [value] * value.id.startswith("story.") + inner


def story_in(game):
    return story_of(stored_hand(to_record(game), 1), 0)


def hold(seeds):
    """Count each sentence's uses, and the CPU seconds that the stories took."""
    uses, seconds = Counter(), 0
    for seed in seeds:
        game = self_played(seed)
        started = process_time()
        story, hand = story_in(game), game.hand
        seconds += process_time() - started
        if hand.ended_by != "concession":
            assert bool(story) == bool(hand.contract and not makes(hand)), seed
        if not story:
            continue
        review = from_stored(json.loads(json.dumps(to_stored({"hand": 1, "decisions": [], "story": story}))))
        truth, words = Truth(game, review["story"]), told(to_record(game), review)
        if "chance" in story:
            end = truth.at_the_chance(*truth.line).hand
            assert end.ended_by == "play" and makes(end), seed
            uses["lines"] += 1
        for claim in claims(words["headline"]) + claims(words["text"]):
            name = claim.id.removeprefix("story.")
            assert CONDITIONS[name](truth, **claim.arguments), (
                seed,
                claim,
            )
            assert all("{" not in claim.text(language) for language in LANGUAGES)
            uses[name] += 1
    return uses, seconds


def test_every_sentence_is_reached_and_is_true_and_every_line_is_legal_and_makes():
    uses, _ = hold(range(40))
    assert set(uses) == {*CONDITIONS, "lines"}


def test_a_contract_is_lost_by_the_card_after_which_it_could_not_be_made():
    game = playing("10H", **HANDS)
    while game.to_act is not None:
        game = game.apply(game.legal_moves()[0]) if game.hand.tricks.plays else play(game, "AS 4H")
    story = story_in(game)
    assert (story["kind"], story["chance"]["step"], story["chance"]["shown"]) == ("lost", 6, "always")


def test_a_conceded_game_has_a_story_only_if_the_contractors_gave_up_or_were_already_down():
    game = playing("10H", **HANDS)
    assert story_in(game.concede(0))["chance"]["at"] == "end"
    assert story_in(game.concede(1)) is story_in(game.abandon()) is None
    down = play(game, "AS 4H")
    for _ in range(2):
        down = down.apply(down.legal_moves()[0])
    assert story_in(down.concede(1))["chance"]["at"] == story_in(down.abandon())["chance"]["at"] == "card"


if __name__ == "__main__":
    count = int(sys.argv[1])
    hold(range(8))  # To load what is compiled.
    counts, spent = hold(range(1000, 1000 + count))
    print(f"{counts['headline']} stories in {count} hands, at {1000 * spent / count:.0f} ms a hand: {counts}")
