import pytest

from fivehundred_cli.errors import Problem
from fivehundred_cli.plain.arguments import read_seat, read_settings, read_two_seats
from fivehundred_cli.words.language import t
from fivehundred_server.protocol.catalogue import SETTINGS
from fivehundred_words import either


@pytest.mark.parametrize(
    ("typed", "settings", "rules"),
    [
        ("Private rated RELAXED", {"private": True, "rated": True, "pace": "relaxed"}, []),
        ("public hints", {"private": False, "hints": True}, []),
        ("take-backs = Yes, spectators=off", {"take_backs": True, "spectators": False}, []),
        ("takebacks=no hints=auto", {"take_backs": False, "hints": "auto"}, []),
        ('clock=60s name="Friday night"', {"turn_seconds": 60, "name": "Friday night"}, []),
        ("australian pace=instant slam=no", {"pace": "instant"}, ["australian", "slam=no"]),
        ("australian, no misere private", {"private": True}, ["australian", "no misere"]),
        ("open misere=off, slam: no hints", {"hints": True}, ["open misere=off", "slam=no"]),
        (
            "no clock, No take backs spectators: no",
            {"turn_seconds": 0, "take_backs": False, "spectators": False},
            [],
        ),
        (
            "Privée, cotée détendu chrono = 30",
            {"private": True, "rated": True, "pace": "relaxed", "turn_seconds": 30},
            [],
        ),
        (
            "nom=« Soirée privée » sans reprises de coup, sans chelem",
            {"name": "Soirée privée", "take_backs": False},
            ["sans chelem"],
        ),
        (
            "call=https://a.example/Private?x=1,2, rated",
            {"call_link": "https://a.example/Private?x=1,2", "rated": True},
            [],
        ),
        ("call link: none", {"call_link": ""}, []),
        ("private 1 day", {"private": True, "slow": True, "turn_seconds": 86_400}, []),
        ("chrono = 1.5 Jours", {"slow": True, "turn_seconds": 129_600}, []),
        ("clock=12h 5 players", {"slow": True, "turn_seconds": 43_200}, ["5 players"]),
        ('name: "no hints = fun: yes"', {"name": "no hints = fun: yes"}, []),
    ],
)
def test_settings_are_told_from_house_rules(typed, settings, rules):
    assert read_settings(typed, SETTINGS) == (settings, ", ".join(rules))


def test_a_setting_can_be_typed_as_soon_as_it_is_published():
    published = [{"name": "felt", "choices": [{"value": "green"}, {"value": "blue"}]}]
    assert read_settings("blue", published) == read_settings("felt=Blue", published) == ({"felt": "blue"}, "")
    with pytest.raises(Problem, match=t.lobby.can_be(name="felt", choices=either(["green", "blue"]))):
        read_settings("felt=red", published)


def test_a_link_to_rules_is_left_as_it_is():
    link = "https://cards.test/rules?name=Private+Ryan&rules=classic,slam:false"
    assert read_settings(f"{link} rated", SETTINGS) == ({"rated": True}, link)


@pytest.mark.parametrize(
    ("typed", "seats"),
    [("e s", [1, 2]), ("sam and Sam (2)", [1, 2]), ("Sam (2), west", [2, 3]), ("Sam (2)", [0, 2])],
)
def test_two_seats_by_name_or_point(typed, seats):
    view = {"seats": [{"name": "Ada"}, {"name": "Sam"}, {"name": "Sam (2)"}, None]}
    view["settings"] = {"seat_names": ["North", "East", "South", "West"]}
    assert read_two_seats(typed, view, 0) == seats


@pytest.mark.parametrize("typed", ["South-east", "south east", "SE", "2"])
def test_a_seat_is_read_by_the_tables_own_names(typed):
    view = {"seats": [None] * 3, "settings": {"seat_names": ["North", "South-east", "South-west"]}}
    assert read_seat(typed, view) == 1
