"""Each variant, played by `steady` and written out in `playthroughs/` for a player to follow.

A difference is a change to the rules or to `steady`, which every other bot is measured against. If it is
meant, write the files again with `python -m tests.engine.test_playthroughs`, and read their diff.
"""

from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from fivehundred import Bid, Card, Deal, Discard, Game, Phase, Play, Rules, Suit
from fivehundred.bots import Steady
from fivehundred.options import PRESETS

FOLDER = Path(__file__).with_name("playthroughs")


class Setup(NamedTuple):
    """North speaks first. With `bid`, North says that, and everyone then passes.

    With `joker`, North is dealt the joker, and keeps it. It is given that suit, or else it is led early.
    With `low`, North is dealt low cards. With `calls`, the first auction opens so, and `steady` goes on.
    """

    rules: str
    bid: str = ""
    joker: str = ""
    low: bool = False
    calls: str = ""


SETUPS = {
    **{preset.name: Setup(preset.name) for preset in PRESETS},
    "two_players": Setup("players=2, hands=2"),
    "three_players": Setup("players=3, hands=2"),
    "five_players": Setup("players=5, hands=2"),
    "six_players": Setup("players=6, hands=2"),
    "six_players_in_three_teams": Setup("players=6, teams=3, hands=2"),
    "misere": Setup("hands=1", "MIS"),
    "misere_for_two": Setup("players=2, hands=1", "MIS", low=True),
    "misere_for_six": Setup("players=6, hands=1", "MIS"),
    "open_misere": Setup("hands=1", "OMIS", low=True),
    "no_trumps_joker_led": Setup("australian, hands=1", "7NT", joker="led"),
    "no_trumps_joker_nominated": Setup("australian, hands=1", "7NT", joker="H"),
    "no_trumps_two_jokers": Setup("quebec, hands=1", "7NT", joker="led"),
    "nobody_bids": Setup("new_zealand, hands=1", "PASS"),
    "double_misere": Setup("double misere, hands=1", low=True, calls="MIS PASS DMIS PASS PASS"),
    "redeal": Setup("weak_hand=redeal, same dealer, hands=1", low=True, calls="REDEAL"),
    "reopened_auction": Setup("new_zealand, hands=1", calls="6C PASS PASS PASS 6D"),
}


def playthrough(setup):
    random, rules = Random(500), Rules.parse(setup.rules)
    game = Game(rules)
    yield f"Rules: {', '.join(map(str, rules.differences)) or 'classic'}"
    yield "After each move, in brackets, is all that was allowed."
    while not game.outcome:
        pack = random.sample(rules.pack, len(rules.pack))
        if setup.joker:
            pack.sort(key=lambda card: card is not Card.JOKER)
        if setup.low and not game.sheet:
            pack[:30] = sorted(pack[:30], key=lambda card: card.rank)
        if rules.double_misere:  # South has the next lowest.
            pack[10:20], pack[20:30] = pack[20:30], pack[10:20]
        game = game.deal(Deal.from_pack(pack, game.next_dealer if game.hand else rules.players - 1, rules))
        calls = [] if game.sheet else list(map(Bid, setup.calls.split()))
        yield from deal_lines(game)
        while game.to_act is not None:
            known = game.knowledge(game.to_act)
            move = calls.pop(0) if calls else choose(setup, known)
            game = game.apply(move)
            yield from move_lines(known, move, game.hand)
        hand, result = game.sheet[-1]
        yield ""
        yield f"  Tricks: {by_side(rules, hand.tricks_won)}"
        yield f"  Points: {by_side(rules, result.points)}"
        yield f"  Scores: {by_side(rules, result.scores)}"
    yield ""
    yield (
        f"Won by {', '.join(side_name(rules, side) for side in game.winners)}." if game.winners else "A tie."
    )


def choose(setup, known):
    if setup.bid and known.phase is Phase.AUCTION:
        return Bid.PASS if known.auction.calls else Bid(setup.bid)
    move = Steady().choose(known)
    if setup.joker and known.phase is Phase.EXCHANGE:
        return Discard(move.cards, None if setup.joker == "led" else Suit(setup.joker))
    if setup.joker and known.joker_suits and Card.JOKER in known.legal_cards:
        return Play(Card.JOKER, known.joker_suits[0])
    return move


def deal_lines(game):
    names, hand = game.rules.variant.seat_names, game.hand
    yield ""
    yield f"HAND {len(game.sheet) + 1}, dealt by {names[hand.deal.dealer]}"
    for name, held in zip(names, hand.held, strict=True):
        yield f"  {name:11}{spelt(held)}"
    for name, piles in zip(names, hand.deal.piles, strict=False):
        yield f"  {name}'s piles: {', '.join(f'{top.label} on {under.label}' for under, top in piles)}"
    yield f"  {'Kitty':11}{spelt(hand.deal.kitty)}"
    yield ""


def move_lines(known, move, after):
    names, tricks = known.rules.variant.seat_names, after.tricks
    name = names[known.seat]
    if known.phase is Phase.AUCTION:
        yield f"  {name:11}{move.label:11} [{bids_allowed(known)}]"
        if move is Bid.REDEAL:
            yield f"  {name} shows {spelt(known.held)}, and the hand is thrown in"
    elif known.phase is Phase.EXCHANGE and len(after.exchangers) > 1:
        yield ""
        verb = "passes" if after.phase is Phase.EXCHANGE else "discards"
        yield f"  {name} takes up {spelt(known.kitty)}, and {verb} {spelt(move.cards)}"
    elif known.phase is Phase.EXCHANGE:
        yield ""
        yield f"  {name} plays {known.contract.bid.label}, takes the kitty, and discards {spelt(move.cards)}"
        if move.joker_suit:
            yield f"  The joker is one of the {move.joker_suit.label}"
        if move.call:
            yield f"  {name} calls the {move.call.label}"
        for seat in tricks.out:
            yield f"  {names[seat]} sits out"
    else:
        if not known.tricks.current:
            yield ""
        card = move.card.label + (f" as {move.suit.symbol}" if move.suit else "")
        notes = " from the piles" if known.tricks.source == "piles" else ""
        if known.joker_suits:
            notes += f"; a joker as {' '.join(suit.symbol for suit in known.joker_suits)}"
        yield f"  {name:11}{card:11} [{spelt(known.legal_cards)}{notes}]"
        if tricks.partner != known.tricks.partner:
            yield f"  {name} is the partner"
        if not tricks.current:
            yield f"  Trick {len(tricks.completed)} to {names[tricks.completed[-1].winner]}"
    if after.open_hand and not known.open_hand:
        yield f"  {names[after.contract.seat]} shows {spelt(after.open_hand)}"


def bids_allowed(known):
    """A run of the ladder is written as its two ends."""
    ladder, runs = known.rules.ladder, []
    for bid in known.legal_bids:
        if runs and (runs[-1][-1], bid) in pairwise(ladder):
            runs[-1][1:] = [bid]
        else:
            runs.append([bid])
    return ", ".join(" to ".join(bid.label for bid in run) for run in runs)


def spelt(cards):
    return " ".join(card.label.replace(" ", "-") for card in cards)


def side_name(rules, side):
    return " & ".join(rules.variant.seat_names[seat] for seat in rules.sides[side])


def by_side(rules, numbers):
    return ", ".join(f"{side_name(rules, side)} {number}" for side, number in enumerate(numbers))


@pytest.mark.parametrize("name", SETUPS)
def test_it_goes_as_it_is_written(name):
    assert list(playthrough(SETUPS[name])) == (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()


if __name__ == "__main__":
    for name, setup in SETUPS.items():
        (FOLDER / f"{name}.txt").write_text("\n".join(playthrough(setup)) + "\n", "utf-8")
