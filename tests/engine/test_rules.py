from dataclasses import asdict, fields

import pytest

from fivehundred import InvalidRules, Rules
from fivehundred.options import OPTIONS

CLASSIC = {
    "preset": "classic", "misere": "any", "open_misere": "below_nine", "win": "any", "joker_lead": "any",
    "joker_nomination": False, "joker_forced": False, "kitty": 3, "auction": "open", "inkles": False,
    "last_raise": False, "all_pass": "redeal", "slam": True, "trick_points": True, "hands": None,
}  # fmt: skip


def test_the_presets():
    assert Rules() == Rules(**CLASSIC)
    assert Rules.of("australian").to_dict() == Rules().to_dict() | {
        "preset": "australian", "misere": "after_seven", "open_misere": "below_ten_hearts", "win": "contract",
        "joker_lead": "unled", "joker_nomination": True, "joker_forced": True,
    }  # fmt: skip
    assert Rules.of("american").to_dict() == Rules().to_dict() | {
        "preset": "american", "open_misere": "off", "joker_lead": "not_renounced", "kitty": 5,
        "auction": "one_round", "inkles": True,
    }  # fmt: skip


def test_every_option_is_published_with_the_classic_choice_first():
    published = {option.name: option.choices[0].value for option in OPTIONS}
    assert {"preset": "classic", **published} == {field.name: field.default for field in fields(Rules)}


NEEDS = {"inkles": "auction=one_round", "teams": "players=6", "target": "hands=4"}


def test_every_choice_can_be_typed_and_stored():
    for option in OPTIONS:
        for choice in option.choices:
            rules = Rules.parse(f"{NEEDS.get(option.name, '')} {option.name}={choice.value}")
            assert getattr(rules, option.name) == choice.value
            assert Rules.from_dict(rules.to_dict()) == rules


@pytest.mark.parametrize(
    "text",
    [
        "australian, slam=no, hands=8",
        " Australian  SLAM = off,hands=8\r\n",
        "\ufeffaustralian, slam=no, hands=8",
        "hands=8 slam=false preset=australian",
        "australian misère=after-seven slam=no hands=8",
        "Australian rules, no slam, 8 hands.",
        "australian; slam: no; hands: eight",
        "'australian' without slam and at most 8 hands",
        "australian\nmisere after seven\nslam off\nhands 08",
        "australian, slam=yes, hands=8, slam=no",
        "australian mise\u0300re=after_seven slam=no hands=8",
    ],
)
def test_rules_as_people_type_them(text):
    assert Rules.parse(text) == Rules.of("australian", slam=False, hands=8)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("australian, no misere", Rules.of("australian", misere="off")),
        ("open misere=off", Rules(open_misere="off")),
        ("no open misère", Rules(open_misere="off")),
        ("auction=open misere=off", Rules(misere="off")),
        ("last raise no misere", Rules(last_raise=True, misere="off")),
        ("5 card kitty, all pass: no trumps", Rules(kitty=5, all_pass="no_trumps")),
    ],
)
def test_rules_as_people_say_them(text, rules):
    assert Rules.parse(text) == rules


def test_the_words_that_the_screens_show_can_be_typed():
    for option in OPTIONS:
        for choice in option.choices:
            assert (
                getattr(Rules.parse(f"{NEEDS.get(option.name, '')}, {choice.label}"), option.name)
                == choice.value
            )


def test_no_text_is_classic():
    assert Rules.parse("") == Rules()


def test_no_turns_off_what_is_turned_off_by_off():
    assert Rules.parse("misere=no, open_misere=no, hands=off") == Rules(misere="off", open_misere="off")


def test_the_advice_for_no_limit_of_hands_can_be_typed():
    assert Rules.parse("hands=null") == Rules()


def test_differences_from_classic_are_in_words():
    assert Rules().differences == ()
    assert Rules(slam=False, hands=3).differences == ("no slam bonus", "at most 3 hands")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("canadian", "no preset or option 'canadian'. The presets are classic, australian, american"),
        ("austrailian, no slam", "no preset 'austrailian'. Choose classic"),
        ("preset=canadian", "no preset 'canadian'"),
        ("australian, no misre", "no option 'misre'. Did you mean misere"),
        ("no jokers", "no option 'jokers'"),
        ("slam no inkles", "could mean slam=.* or else slam=.*Put commas"),
        ("misere no slam", "could mean .*misere=off.*Put commas"),
        ("misere", "misere can be played in more than one way. Choose any or after_seven or off"),
        ("open misere: yes", "open_misere can be played in more than one way"),
        ("no kitty", "kitty cannot be turned off"),
        ("slam=", "slam needs a value"),
        ("=no", "name must come before"),
        ("hands=-1", "hands cannot be -1"),
        ("hands=1.5", "hands cannot be '1.5'"),
        pytest.param("slam " * 401, "at most 400 words", id="flood"),
        ("american australian", "one preset"),
        ("jokers=2", "no option 'jokers'"),
        ("kitty=4", "kitty cannot be 4. Choose 3 or 5"),
        ("slam=perhaps", "slam cannot be 'perhaps'. Choose yes or no."),
        ("hands=0", "from 1 to 100"),
        ("hands=101", "from 1 to 100"),
        ("inkles=yes", "Inkles need a one-round auction"),
        ("minimum_bid=8", "minimum_bid cannot be 8. Choose 6 or 7"),
        ("american minimum_bid=7", "set minimum_bid to 6, or turn inkles off"),
        ("american auction=open", "Inkles need a one-round auction"),
    ],
)
def test_nonsense_is_refused_with_the_reason(text, message):
    with pytest.raises(InvalidRules, match=message):
        Rules.parse(text)


@pytest.mark.parametrize(
    "given", [{"slam": 1}, {"hands": True}, {"kitty": 3.0}, {"preset": []}, {"win": None}]
)
def test_a_value_of_the_wrong_type_is_refused(given):
    with pytest.raises(InvalidRules):
        Rules.from_dict(given)


def test_partners_share_a_score():
    assert Rules().sides == ((0, 2), (1, 3))


def test_rules_that_were_stored_without_some_options_are_spelt_in_full():
    assert Rules.from_dict(CLASSIC).to_dict() == asdict(Rules())
