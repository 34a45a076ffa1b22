from dataclasses import asdict, fields
from random import Random

import pytest

from fivehundred import InvalidRules, Rules
from fivehundred.notation import quoted
from fivehundred.options import OPTIONS, PRESETS
from fivehundred_words import either, m
from fivehundred_words.languages import LANGUAGES
from tests.engine.positions import refused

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


NEEDS = {
    "inkles": "auction=one_round",
    "teams": "players=6",
    "target": "hands=4",
    "raise_to": "last_raise=yes",
}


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
        "Australie, sans chelem, huit brasses",
        "règles australiennes; chelem\u00a0: non; durée\u00a0: 8",
        "variante=australie, pas de chelem et 8 brasses au plus",
        "«\u00a0australian\u00a0»，chelem＝non, 8 hands",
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
        ("québec, chelem=non", Rules.of("quebec", slam=False)),
        ("les règles du Québec avec misère en tout temps", Rules.of("quebec", misere="any")),
        ("Nouvelle-Zélande, 5 joueurs", Rules.of("new_zealand", players=5)),
        ("sans misère", Rules(misere="off")),
        ("pas de grosse misère, une brasse", Rules(open_misere="off", hands=1)),
        ("un seul tour d'encheres, signaux", Rules(auction="one_round", inkles=True)),
        ("sans atout = non, chat 5, objectif 1000", Rules(no_trumps=False, kitty=5, target=1000)),
    ],
)
def test_rules_as_people_say_them(text, rules):
    assert Rules.parse(text) == rules


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_that_the_screens_show_can_be_typed(language):
    for preset in PRESETS:
        assert Rules.parse(preset.label.text(language)) == Rules.of(preset.name)
    for option in OPTIONS:
        for choice in option.choices:
            label = choice.label.text(language)
            value = choice.value if isinstance(choice.value, bool) else label
            for text in (label, f"{option.title.text(language)}: {value}"):
                assert (
                    getattr(Rules.parse(f"{NEEDS.get(option.name, '')}, {text}"), option.name) == choice.value
                )


def test_no_text_is_classic():
    assert Rules.parse("") == Rules()


def test_no_turns_off_what_is_turned_off_by_off():
    assert Rules.parse("misere=no, open_misere=no, hands=off") == Rules(misere="off", open_misere="off")


def test_the_advice_for_no_limit_of_hands_can_be_typed():
    assert Rules.parse("hands=null") == Rules()


def test_differences_from_classic_are_in_words():
    assert Rules().differences == ()
    assert Rules(slam=False, hands=3).differences == (
        m.option.slam_label(value=False),
        m.option.hands_label(value=3),
    )


@pytest.mark.parametrize(
    ("text", "id", "quotes"),
    [
        ("canadian", "no_such_rule", {"typed": "canadian"}),
        ("austrailian, no slam", "no_such_preset", {"typed": "austrailian"}),
        ("preset=Canadian", "no_such_preset", {"typed": "Canadian"}),
        ("australian, no misre", "misspelt_option", {"typed": "misre", "like": m.option.misere()}),
        ("chlem=non", "misspelt_option", {"typed": "chlem", "like": m.option.slam()}),
        ("open misere valu=330", "misspelt_option", {"like": m.option.open_misere_value()}),
        ("no jokers", "unknown_option", {"typed": "jokers"}),
        ("jokers=2", "unknown_option", {"typed": "jokers"}),
        ("slam no inkles", "two_meanings", {}),
        ("misere no slam", "two_meanings", {}),
        ("misere", "needs_value", {"option": "misere"}),
        ("avec misère", "needs_value", {"option": "misère"}),
        ("open misere: yes", "needs_value", {"option": "open misere"}),
        ("open misere value", "needs_value", {"option": "open misere value"}),
        ("sans atout", "needs_value", {"option": "sans atout"}),
        ("slam=", "needs_value", {"option": "slam"}),
        ("no kitty", "cannot_be_off", {"option": "kitty"}),
        ("sans chat", "cannot_be_off", {"option": "chat"}),
        ("no slam=yes", "off_and_value", {"typed": "no slam=yes"}),
        ("=no", "no_option_named", {}),
        ("open misere value=405", "wrong_value", {"option": "open misere value", "typed": "405"}),
        ("Misère: after eight", "wrong_value", {"option": "Misère", "typed": "after eight"}),
        ("slam=perhaps hands=8", "wrong_value", {"option": "slam", "typed": "perhaps"}),
        ("7 joueurs", "wrong_value", {"option": "joueurs", "typed": "7"}),
        *((f"hands={count}", "wrong_value", {"typed": count}) for count in ("-1", "1.5", "0", "101")),
        ("kitty=four", "wrong_value", {"option": "kitty", "typed": "four"}),
        pytest.param("slam " * 401, "too_many_words", {}, id="flood"),
        ("american australian", "two_presets", {}),
    ],
)
def test_nonsense_is_refused_in_the_words_that_were_typed(text, id, quotes):
    with pytest.raises(InvalidRules) as raised:
        Rules.parse(text)
    message = raised.value.message
    assert message.id == f"error.{id}"
    for name, words in quotes.items():
        assert message.arguments[name] == m.form.quoted(value=words)


def test_a_wrong_value_is_told_what_the_option_takes():
    typed = m.error.wrong_value(option=quoted("chat"), typed=quoted("4"), choices=either("356"))
    with refused(typed, InvalidRules):
        Rules.parse("chat=4")
    with refused(
        m.error.wrong_value(option="slam", typed="null", choices=either(["true", "false"])), InvalidRules
    ):
        Rules.from_dict({"slam": None})


def test_no_jumble_of_words_raises_anything_but_a_clear_error():
    random, kinds = Random(5), set()
    words = [
        "no",
        "sans",
        "pas",
        "de",
        "=",
        ",",
        "misère",
        "open",
        "slam",
        "preset",
        "8",
        "joueurs",
        "oui",
        "zz",
    ]
    for _ in range(300):
        try:
            Rules.parse(" ".join(random.choices(words, k=random.randint(1, 4))))
        except InvalidRules as error:
            kinds.add(error.message.id)
            assert str(quoted("")) not in str(error)
    assert len(kinds) > 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"inkles": True}, m.error.inkles_and_auction()),
        ({"preset": "american", "minimum_bid": 7}, m.error.inkles_and_minimum_bid()),
        ({"preset": "american", "all_pass": "dealer_bids"}, m.error.inkles_and_all_pass()),
        ({"all_pass": "no_trumps", "no_trumps": False}, m.error.all_pass_and_no_trumps()),
        ({"preset": "australian", "kitty": 6}, m.error.nomination_and_kitty()),
        ({"teams": 3}, m.error.teams_and_players()),
        ({"players": 5, "kitty": 5}, m.error.kitty_and_players(players=5)),
        ({"target": "none"}, m.error.target_and_hands()),
        ({"failed": "to_defenders", "win": "contract"}, m.error.failed_and_win()),
    ],
)
def test_options_that_conflict_are_refused(options, message):
    with refused(message, InvalidRules):
        Rules.from_dict(options)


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
