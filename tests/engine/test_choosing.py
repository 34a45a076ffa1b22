"""Choosing rules: which options apply, and rules as a sheet, a change or a link has them."""

from dataclasses import replace
from random import Random

import pytest

from fivehundred import InvalidRules, Rules
from fivehundred.options import GROUPS, OPTIONS, PRESETS
from fivehundred_words import m
from tests.engine.positions import random_game, random_rules, refused

BY_NAME = {option.name: option for option in OPTIONS}
IN_ORDER = [name for group in GROUPS for name in group.options]


def test_each_option_is_in_one_group_and_after_those_that_could_change_it():
    assert sorted(IN_ORDER) == sorted(BY_NAME)
    for option in OPTIONS:
        for name, values in (item for condition in option.unless for item in condition.items()):
            assert all(map(BY_NAME[name].choice, values))
            assert not BY_NAME[name].unless or IN_ORDER.index(name) < IN_ORDER.index(option.name)


def test_a_preset_sets_only_what_applies():
    for preset in PRESETS:
        assert all(BY_NAME[name].applies(Rules.of(preset.name).to_dict()) for name in preset.options)


def playthrough(seed, rules):
    return [
        (game.to_act, game.next_dealer, game.scores, game.outcome, game.legal_moves(), game.hand.held)
        for game in random_game(Random(seed), rules, hands=2)
    ]


@pytest.mark.parametrize("option", [each for each in OPTIONS if each.unless], ids=lambda each: each.name)
def test_an_option_that_does_not_apply_changes_no_game(option):
    for seed, condition in enumerate(option.unless * 3):
        random = Random(f"{option.name} {seed}")
        fixed = {name: random.choice(values) for name, values in condition.items()}
        if "kitty" in fixed:
            fixed["players"] = 4
        rules = random_rules(random, **fixed, **{option.name: option.classic})
        try:
            other = replace(rules, **{option.name: random.choice(option.choices[1:]).value})
        except InvalidRules:
            continue
        assert playthrough(seed, other) == playthrough(seed, rules)
        assert other.differences == rules.differences


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("misère 150 open misère 250", {"misere_value": 150, "open_misere_value": 250}),
        ("Nullo: 150 points. Double nullo (500).", {"misere_value": 150, "double_misere": True}),
        ("no kitty in misere, slam +100", {"misere_kitty": False, "slam_score": "plus_100"}),
        ("redeal with no ace, no face; same dealer", {"weak_hand": "redeal", "redealer": "same"}),
        ("game to 1,000 points and the winner can raise", {"target": 1000, "last_raise": True}),
        ("winner can raise to any bid", {"last_raise": True, "raise_to": "any"}),
        ("open misere 330 by points", {"open_misere_value": 330, "open_misere": "by_points"}),
        (
            "misere130, both by points",
            {"misere_value": 130, "misere_rank": "by_points", "open_misere": "by_points"},
        ),
        ("3-handed, stick the dealer", {"players": 3, "all_pass": "dealer_bids"}),
        ("• 5 card widow\n• must bid to win", {"kitty": 5, "win": "contract"}),
        ("misère à 150, grosse misère 250", {"misere_value": 150, "open_misere_value": 250}),
        ("pas de chat en misère, même brasseur", {"misere_kitty": False, "redealer": "same"}),
        ("partie de 1\u00a0000 points, le gagnant peut relancer", {"target": 1000, "last_raise": True}),
    ],
)
def test_rules_as_a_sheet_has_them(text, options):
    assert Rules.parse(text) == Rules(**options)


@pytest.mark.parametrize(
    ("text", "name", "typed"),
    [
        ("misere 135", "misere_value", "135"),
        ("no slam, open nullo = 2000", "open_misere_value", "2000"),
        ("partie en 750", "target", "750"),
    ],
)
def test_a_number_out_of_range_names_its_option(text, name, typed):
    with pytest.raises(InvalidRules) as raised:
        Rules.parse(text)
    said = raised.value.message.arguments
    assert (said["option"], said["typed"]) == tuple(
        m.form.quoted(value=v) for v in (BY_NAME[name].title, typed)
    )


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("no slam", "no misere", "no slam, no misere"),
        ("no slam, 6 players, 3 teams", "québec", "quebec, 6 players, 3 teams"),
        ("new zealand", "no last raise", "new zealand, no last raise"),
        ("new zealand, no last raise", "last raise", "new zealand"),
        ("double nullo", "5 players", "5 players"),
        ("quebec, 5 players", "4 players", "quebec"),
        (
            "quebec, 5 players, nominate the joker",
            "no slam",
            "quebec, 5 players, nominate the joker, no slam",
        ),
    ],
)
def test_a_change_puts_back_what_stops_applying(before, change, after):
    assert Rules.parse(before).changed(change) == Rules.parse(after)


def test_a_change_that_cannot_apply_is_refused():
    with refused(m.error.double_misere_and_players(), InvalidRules):
        Rules(players=5).changed("double nullo")


def test_any_rules_go_through_a_link_and_the_punctuation_after_it():
    for seed, after in enumerate(["", ".", ").", ">", "!", "&utm_source=chat", "#top"] * 5):
        rules = replace(random_rules(Random(seed)), preset=PRESETS[seed % len(PRESETS)].name)
        assert Rules.parse(f"https://cards.test/rules?name=No+slam&rules={rules.to_text()}{after}") == rules
    with refused(m.error.link_without_rules(), InvalidRules):
        Rules.parse("https://cards.test/t/abcd")


def test_a_profile_from_before_raise_to_keeps_its_raise_in_the_same_suit():
    stored = Rules.of("new_zealand").to_dict()
    del stored["raise_to"], stored["kitty"]
    assert Rules.from_dict(stored).raise_to == "same_suit"
