import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from fivehundred import Auction, Bid, Phase, Rules, Suit
from fivehundred.options import OPTIONS, PRESETS
from fivehundred.rulebook import describe, explain
from fivehundred.scoring import contracting_sides
from fivehundred_words import m
from fivehundred_words.languages import LANGUAGES
from tests.engine.positions import (
    EAST,
    NORTH,
    SLAM,
    auction,
    bid,
    play,
    play_out,
    playing,
    random_game,
    random_move,
    random_rules,
)


def sentences_of(rules):
    return [sentence for said in describe(rules).values() for sentence in said]


def ids_of(**options):
    return {sentence.id for sentence in sentences_of(Rules.of(**options))}


# These are told in words that depend on other options, or only by what they are worth.
COMPOSED = (
    "players",
    "target",
    "win",
    "last_raise",
    "misere_value",
    "misere_rank",
    "open_misere",
    "open_misere_value",
)
NEEDS = {
    "inkles": {"auction": "one_round"},
    "teams": {"players": 6},
    "thrown_in": {"hands": 4},
    "raise_to": {"last_raise": True},
}


def test_the_rules_say_what_was_chosen_and_nothing_else():
    for option in (option for option in OPTIONS if option.name not in COMPOSED):
        for choice in option.choices[1:]:
            said = sentences_of(Rules.of(**NEEDS.get(option.name, {}), **{option.name: choice.value}))
            assert [other for other in option.choices if other.description in said] == [choice]


@pytest.mark.parametrize(
    ("options", "unsaid"),
    [
        ({}, "rulebook.partner rulebook.piles rulebook.cap rulebook.low_joker option.thrown_in_help"),
        ({"misere": "off", "open_misere": "off"}, "rulebook.misere rulebook.worth rulebook.ranks_between"),
        ({"open_misere": "off"}, "option.open_hand_help"),
        ({"target": "none", "hands": 4}, "rulebook.win_on_points rulebook.fall"),
        ({"preset": "quebec"}, "rulebook.fall"),
        ({"preset": "new_zealand", "hands": 4}, "option.thrown_in_help"),
    ],
)
def test_the_rules_leave_out_what_cannot_happen_at_this_table(options, unsaid):
    assert ids_of(**options).isdisjoint(unsaid.split())


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("", m.rulebook.ranks_between(bid=Bid.MISERE, lower=Bid("7NT"), higher=Bid("8S"))),
        (
            "misere 130, misere by points",
            m.rulebook.ranks_between(bid=Bid.MISERE, lower=Bid("6NT"), higher=Bid("7S")),
        ),
        (
            "misere 130, misere by points, lowest bid 7",
            m.rulebook.ranks_at_end(bid=Bid.MISERE, highest=False),
        ),
        ("open misere highest", m.rulebook.ranks_at_end(bid=Bid.OPEN_MISERE, highest=True)),
    ],
)
def test_a_misere_is_placed_by_its_neighbours(typed, place):
    assert place in sentences_of(Rules.parse(typed))


def figures(sentence):
    """The numbers in its words, which every language must agree on."""
    texts = (re.sub(r"(?<=\d)[,\s](?=\d{3})", "", sentence.text(language)) for language in LANGUAGES)
    return set.intersection(*({int(number) for number in re.findall(r"\d+", text)} for text in texts))


def of_the_rules(rules, sentence):
    """Whether a sentence is true, where the pack, the seats and the ladder show it."""
    given, pack, ladder = sentence.arguments, rules.pack, rules.ladder
    value, of_tricks = given.get("value"), [bid for bid in ladder if bid.tricks]

    def below(bid):
        return [other for other in ladder[: ladder.index(bid)] if other.tricks]

    match sentence.id.partition(".")[2].removesuffix("_help"):
        case "aim" if rules.players != 6:
            yield rules.sides == (
                ((0, 2), (1, 3)) if rules.players == 4 else tuple(zip(range(rules.players)))
            )
        case "teams":
            yield rules.sides == (((0, 2, 4), (1, 3, 5)) if value == "2" else ((0, 3), (1, 4), (2, 5)))
        case "kitty":
            yield figures(sentence) == {len(pack)} and ("4S" in pack) == (value != "3")
            yield ("JL" in pack) == (value == "6")
        case "pack":
            ranks = "23456789TJQKA"[int(given["lowest"]) - 2 :]
            extras = ["11S", "11C", "11D", "11H", "12S", "12C", "12D", "12H", "13D", "13H"]
            listed = ["JK", *(rank + suit for rank in ranks for suit in Suit), *extras * given["has_elevens"]]
            yield sorted(listed) == sorted(pack) and given["cards"] == len(pack) and rules.kitty == 3
        case "minimum_bid":
            yield {bid.tricks for bid in of_tricks} == set(range(int(value), 11))
        case "order":
            strains = [*"SCDH", *["NT"] * given["no_trumps"]]
            yield of_tricks == [f"{n}{strain}" for n in range(rules.minimum_bid, 11) for strain in strains]
        case "ranks_between":
            in_order = [given["lower"], given["bid"], given["higher"]]
            yield list(ladder[ladder.index(given["lower"]) :][:3]) == in_order
        case "ranks_at_end":
            yield given["bid"] == ladder[-1 if given["highest"] else 0]
        case "double_misere" if value:
            (named,) = {Bid.parse(re.search(r"\d+[♠♥]", sentence.text(each))[0]) for each in LANGUAGES}
            yield below(Bid.DOUBLE_MISERE) == below(named)
        case "open_misere":
            yield "OMIS" not in ladder
        case "values":
            for each in of_tricks[of_tricks.index(given["bid"]) :]:
                steps = (
                    20 * "SCDHN".index(each.lstrip("0123456789")[0]),
                    100 * (each.tricks - given["bid"].tricks),
                )
                yield rules.value_of(each) == given["points"] + sum(steps) and {20, 100} < figures(sentence)


def of_the_auction(name, value, game, after):
    hand, bids = game.hand, game.legal_moves()
    seat, calls, standing, players = (
        hand.to_act,
        hand.auction.calls,
        hand.auction.standing,
        game.rules.players,
    )
    passed = {call.seat for call in calls if call.bid == "PASS"}
    is_raise, ends = bool(standing) and standing.seat == seat, after.phase is not Phase.AUCTION
    # Whether a winner has raised, which clears the passes.
    reopened = game.rules.raise_to == "any" and any(
        Auction(game.rules, hand.deal.dealer, calls[:made]).is_last_raise for made in range(len(calls))
    )
    is_redeal = after.hand.auction.calls[-1].bid == "REDEAL"
    match name, value:
        case "auction", None if not calls:
            yield seat == (hand.deal.dealer + 1) % players
        case "auction", "open" if not reopened:
            yield seat not in passed
        case "auction", "one_round":
            yield is_raise or all(call.seat != seat for call in calls)
        case "auction", "reentry" if ends and standing and not (is_raise or is_redeal):
            yield all(call.bid == "PASS" for call in after.hand.auction.calls[1 - players :])
        case "auction", "suit_change" if seat in passed and not reopened:
            suits = {(call.seat, call.bid.lstrip("0123456789")) for call in calls if call.bid != "PASS"}
            yield len(suits) > len({each for each, _ in suits})
        case "misere", "any" if not calls:
            yield "MIS" in bids
        case "misere", "after_seven" | "off" if "MIS" in bids or value == "off":
            yield "MIS" not in bids if value == "off" else standing.bid.tricks == 7
        case "open_misere_after", _ if "OMIS" in bids:
            yield standing.bid.tricks >= 7 or standing.bid.is_misere
        case "inkles", _:
            yield len(calls) < 2 or all(bid.tricks != 6 for bid in bids)
            yield not after.hand.contract or after.hand.contract.bid.tricks != 6
        case "double_misere", True if "DMIS" in bids:
            yield any(call[:2] == ((seat + 2) % 4, "MIS") for call in calls)
        case "raise_to", "same_suit" if is_raise:
            yield ends and all(bid.tricks and bid.trumps is standing.bid.trumps for bid in bids[1:])
        case "raise_to", "any" if is_raise:
            higher = game.rules.ladder[game.rules.ladder.index(standing.bid) + 1 :]
            yield {bid for bid in higher if bid.tricks} <= set(bids)
            if not ends:
                yield after.to_act == (seat + 1) % players
                yield bid(after, "PASS " * (players - 1)).phase is not Phase.AUCTION
        case "weak_hand", _:
            tops = [pile.top for pile in hand.deal.piles[seat]] if hand.deal.piles else []
            is_weak = not any(card[0] in "AKQJ" for card in (*hand.held[seat], *tops))
            yield ("REDEAL" in bids) == (is_weak and all(call.seat != seat for call in calls))
            yield not is_redeal or (after.hand.ended_by == "passes" and after.scores == game.scores)
        case "redealer", _ if after.hand.ended_by == "passes":
            yield after.next_dealer == hand.deal.dealer
        case "misere_kitty", _ if after.hand.tricks.is_misere:
            yield after.phase is Phase.PLAY and list(map(set, after.hand.held)) == list(
                map(set, hand.deal.hands)
            )
        case "all_pass", "dealer_bids" if len(passed) == players - 1 and not standing:
            yield seat == hand.deal.dealer and "PASS" not in bids
        case "all_pass", "redeal" if ends and not after.hand.contract:
            yield after.hand.ended_by == "passes" and after.scores == game.scores
        case "all_pass", "no_trumps" if ends and not (after.hand.contract or is_redeal):
            yield after.phase is Phase.PLAY and after.to_act == (hand.deal.dealer + 1) % players


def of_the_exchange(name, given, game, after):
    hand, known = game.hand, game.knowledge(game.to_act)
    bid = hand.contract.bid
    match name:
        case "deal":
            yield {len(cards) for cards in hand.deal.hands} == {10}
        case "exchange":
            yield len(hand.deal.kitty) == len(after.hand.discards) == given["kitty"]
        case "joker_nomination":
            may_keep = known.seat == hand.contract.seat and not known.must_discard
            yield bool(known.joker_suits) == (not bid.trumps and "JK" in known.held and may_keep)
        case "misere_joker" if bid.is_misere:
            yield set(known.must_discard) == {card for card in known.held if card.is_joker}
            yield not any(card.is_joker for card in after.hand.held[known.seat])
        case "double_misere" if bid == "DMIS" and not hand.discards:
            partner = (known.seat + 2) % 4
            yield after.to_act == partner and set(after.hand.discards) < set(after.hand.held[partner])
        case "partner" if not bid.is_misere:
            bowers = (f"J{bid.trumps}", f"J{bid.trumps.same_colour}") if bid.trumps else ()
            yield set(known.legal_calls) == set(game.rules.pack) - {"JK", *bowers, *known.held}
        case "play" if after.phase is Phase.PLAY:
            yield after.to_act == hand.contract.seat


def of_a_trick(name, given, game, after):
    """`after` has just completed it."""
    hand, trick = game.hand, after.hand.tricks.completed[-1]
    played, contract = {each.card: each for each in trick.plays}, hand.contract
    trumps = contract and contract.bid.trumps
    match name:
        case "play" if after.to_act is not None:
            yield after.to_act == trick.winner
        case "piles" if not hand.tricks.is_misere:
            first, other = trick.plays[0].source, trick.plays[2].source
            yield first != other and [each.source for each in trick.plays] == [first, first, other, other]
        case "trumps" if trumps:
            top = ["JK", *["JL"] * given["two_jokers"], f"J{trumps}", f"J{trumps.same_colour}"]
            if held := [card for card in (*top, *(rank + trumps for rank in "AKQ")) if card in played]:
                yield played[held[0]].seat == trick.winner
        case "no_trumps" if not trumps and "JK" in played and "value" not in given:
            yield played["JK"].seat == trick.winner or (given["nomination"] and bool(hand.tricks.joker_suit))
        case "low_joker" if not trumps and "JL" in played:
            yield played.get("JK", played["JL"]).seat == trick.winner
        case "double_misere" if contract and contract.bid == "DMIS":
            yield len(trick.plays) == 4 and (trick.winner % 2 != contract.seat % 2 or after.to_act is None)
        case "misere" if hand.tricks.is_misere and contract.bid != "DMIS" and "partners" in given:
            yield len(trick.plays) == (3 if given["has_piles"] else game.rules.players - given["partners"])
            yield trick.winner != contract.seat or after.to_act is None


def of_a_turn(name, value, game):
    """What may be played, and seen, without trumps."""
    hand, known = game.hand, game.knowledge(game.to_act)
    tricks, held, legal = hand.tricks, hand.playable(game.to_act), known.legal_cards
    if name == "open_hand" and hand.contract and hand.contract.bid == "OMIS":
        yield (hand.open_hand is not None) == (value == "before_lead" or bool(tricks.completed))
    if tricks.ranking.trumps or tricks.joker_suit or "JK" not in held or all(card.is_joker for card in held):
        return
    leads = [
        plays[0].suit or plays[0].card.suit
        for plays in (*(t.plays for t in tricks.completed), tricks.current)
        if plays
    ]
    renounced = tricks.renounced(game.to_act, tricks.source)
    is_void = bool(tricks.current) and all(card.suit != leads[-1] for card in held)
    is_forced = is_void and tricks.is_misere and game.rules.joker_forced
    match name:
        case "joker_lead" if not tricks.current:
            barred = {
                "any": set(),
                "unled": set(leads),
                "led": set(Suit) - set(leads),
                "not_renounced": renounced,
            }
            yield set(known.joker_suits) == set(Suit) - barred[value]
            yield ("JK" in legal) == bool(known.joker_suits)
        case "joker_follow" if tricks.current and not is_forced:
            may = {"any": True, "void": is_void, "not_renounced": is_void and leads[-1] not in renounced}
            yield ("JK" in legal) == may[value]
        case "joker_forced" if is_void and tricks.is_misere:
            yield all(card.is_joker for card in legal) == value


def of_the_score(name, sentence, game, after):
    (hand, result), rules, given = after.sheet[-1], game.rules, sentence.arguments
    value, contract, tricks, points = given.get("value"), hand.contract, hand.tricks_won, result.points
    ours = contracting_sides(rules, contract, hand.tricks.partner)
    others = [side for side in range(len(points)) if side not in ours]
    taken, gained = sum(tricks[side] for side in ours), sum(points[side] for side in ours)
    made = contract and (taken == 0 if contract.bid.is_misere else taken >= contract.bid.tricks)
    worth = rules.value_of(contract.bid) if contract else 0
    bonus = worth * (rules.failed == "to_defenders" and not made)
    is_capped = rules.win == "contract_capped"
    at_target = {side for side, total in enumerate(result.scores) if total >= given.get("target", 0)}
    leaders = {side for side, total in enumerate(result.scores) if total == max(result.scores)}
    match name:
        case "failed" if contract and taken < 10:
            yield gained == (worth if made else -worth if value == "subtract" else 0)
            yield made or value == "subtract" or all(points[side] >= worth for side in others)
        case "worth" if made and contract.bid == given["bid"]:
            yield gained == given["points"]
        case "slam_score" if made and taken == 10 and value == "plus_100":
            yield gained == worth + max(figures(sentence)) * (contract.bid.tricks < 10)
        case "slam" | "slam_score" if made and taken == 10:
            yield gained == max([worth, *figures(sentence)])
        case "partner" if len(ours) == 2:
            yield points[ours[0]] == points[ours[1]] and (given["can_lose"] or gained >= 0)
        case "trick_points" | "own_tricks" if contract and not is_capped:
            each = 10 * (value is not False and not contract.bid.is_misere)
            yield all(points[side] == bonus + each * tricks[side] for side in others)
        case "cap" if not bonus:
            yield all(result.scores[side] <= max(given["cap"], game.scores[side]) for side in others)
        case "win_on_points" if at_target and contract:
            yield set(result.winners) == (at_target & set(ours) or leaders)
        case "win_on_contract" if at_target and min(result.scores) > -given["target"] and not rules.hands:
            yield set(result.winners) == (at_target & set(ours) if made else set())
        case "fall" if min(result.scores) <= given["floor"]:
            yield set(result.winners) == leaders
        case "no_target":
            yield bool(result.outcome) == (after.hands_played == rules.hands)
        case "hands" if after.hands_played == value:
            yield result.outcome is not None
        case "thrown_in" if hand.ended_by == "passes":
            yield after.hands_played - game.hands_played == (value == "counts")


def of_a_move(sentence, game, after):
    name, given = sentence.id.partition(".")[2].removesuffix("_help"), sentence.arguments
    if game.phase is Phase.AUCTION:
        yield from of_the_auction(name, given.get("value"), game, after)
    elif game.phase is Phase.EXCHANGE:
        yield from of_the_exchange(name, given, game, after)
    elif game.phase is Phase.PLAY:
        if name in ("open_hand", "joker_lead", "joker_follow", "joker_forced"):
            yield from of_a_turn(name, given["value"], game)
        elif not after.hand.tricks.current:
            yield from of_a_trick(name, given, game, after)
    if len(after.sheet) > len(game.sheet):
        yield from of_the_score(name, sentence, game, after)


def ends_of_hands(random, game):
    """Random play makes few contracts and ends few games, so claim too, from scores near the end."""
    if game.phase is Phase.PLAY and game.hand.contract and len(game.hand.tricks.plays) in (0, 6):
        target = 1000 if game.rules.target == 1000 else 500
        lowest = 0 if game.rules.failed == "to_defenders" else 100 - target
        scores = tuple(random.choice((0, target - 40, target - 20, lowest)) for _ in game.scores)
        for seat in (game.hand.contract.seat, game.to_act):
            if not game.hand.why_no_claim(seat):
                before = replace(game, scores=scores)
                yield before, before.claim(seat)


def rare_move(random, game):
    """The first hand is a double misère or is passed out, where a rule turns on that."""
    if game.rules.double_misere and game.phase is Phase.AUCTION and not game.sheet:
        return next(
            (b for b in (Bid.DOUBLE_MISERE, Bid.MISERE) if b in game.legal_moves()), game.legal_moves()[0]
        )
    if game.rules.redealer == "same" and game.phase is Phase.AUCTION and not game.sheet:
        return game.legal_moves()[0]
    return random_move(random, game)


def test_each_sentence_of_the_rule_book_holds_in_play():
    random, checked, said = Random(23), Counter(), set()
    tables = [Rules.of(preset.name, players=players) for preset in PRESETS for players in range(2, 7)]
    tables += [Rules(double_misere=True, misere_joker="discarded"), Rules(redealer="same")]
    for rules in [*tables, *(random_rules(random) for _ in range(25))]:
        sentences = sentences_of(rules)
        games = list(random_game(random, rules, choose=rare_move))
        ends = [pair for game in games for pair in ends_of_hands(random, game)]
        for sentence in sentences:
            name = sentence.id.partition(".")[2].removesuffix("_help")
            verdicts = [
                *of_the_rules(rules, sentence),
                *(each for pair in pairwise(games) for each in of_a_move(sentence, *pair)),
                *(each for pair in ends for each in of_the_score(name, sentence, *pair)),
            ]
            assert all(verdicts), (str(sentence), rules.to_dict())
            checked[sentence.id] += len(verdicts)
            said.add(sentence.id)
    assert {id for id in said if not checked[id]} == {"option.no_trumps_help"}  # The order's check has it.


def for_tricks(tricks, cap=None):
    return m.scoring.tricks(tricks=tricks, each=10, cap=cap)


def contract(bid, tricks, slam=None):
    return m.scoring.contract(bid=bid, made=tricks >= Bid(bid).tricks, tricks=tricks, slam=slam, shared=False)


@pytest.mark.parametrize(
    ("game", "reasons"),
    [
        (play_out(playing("6H", north=SLAM)), (contract("6H", 10, slam=250), for_tricks(0))),
        (playing("9H").claim(NORTH), (contract("9H", 10), for_tricks(0))),
        (playing("7H").claim(EAST), (contract("7H", 0), for_tricks(10))),
        (
            playing("7H", Rules(win="contract_capped"), (0, 450)).claim(EAST),
            (contract("7H", 0), for_tricks(10, cap=490)),
        ),
        (
            playing("7H", Rules(win="contract_capped", failed="to_defenders", hands=2), (0, 450)).claim(EAST),
            (contract("7H", 0), m.scoring.defeated(bid="7H", tricks=for_tricks(10, cap=490))),
        ),
        (
            playing("7H", Rules(trick_points=False)).claim(EAST),
            (contract("7H", 0), m.scoring.no_trick_points()),
        ),
        (
            play(playing("MIS", north="AS", east="5S", west="6S"), "AS 5S 6S"),
            (m.scoring.misere_lost(bid="MIS", trick=1), m.scoring.none_against_misere()),
        ),
        (auction("PASS PASS PASS PASS"), (m.scoring.thrown_in(),) * 2),
        (playing("7H").concede(0), (m.scoring.not_played_out(),) * 2),
    ],
)
def test_each_score_has_its_reason(game, reasons):
    assert explain(game.sheet[-1]) == reasons


@pytest.mark.parametrize(
    ("options", "lowest"), [({}, "6S"), ({"minimum_bid": 7}, "7S"), ({"preset": "american"}, "7S")]
)
def test_values_are_told_from_the_lowest_bid_that_can_be_played(options, lowest):
    assert m.rulebook.values(bid=lowest, points=Rules().value_of(Bid(lowest))) in sentences_of(
        Rules.of(**options)
    )
