import pytest

from fivehundred_cli.errors import Problem
from fivehundred_cli.plain.arguments import read_settings
from fivehundred_server.protocol.catalogue import SETTINGS


@pytest.mark.parametrize(
    ("typed", "settings", "rules"),
    [
        ("Private rated RELAXED", {"private": True, "rated": True, "pace": "relaxed"}, []),
        ("public hints", {"private": False, "hints": True}, []),
        ("take-backs = Yes, spectators=off", {"take_backs": True, "spectators": False}, []),
        ("takebacks=no hints=auto", {"take_backs": False, "hints": "auto"}, []),
        ('clock=60s name="Friday night"', {"turn_seconds": 60, "name": "Friday night"}, []),
        ("australian pace=instant slam=no", {"pace": "instant"}, ["australian", "slam=no"]),
    ],
)
def test_settings_are_told_from_house_rules(typed, settings, rules):
    assert read_settings(typed, SETTINGS) == (settings, rules)


def test_a_setting_can_be_typed_as_soon_as_it_is_published():
    published = [{"name": "felt", "choices": [{"value": "green"}, {"value": "blue"}]}]
    assert read_settings("blue", published) == read_settings("felt=Blue", published) == ({"felt": "blue"}, [])
    with pytest.raises(Problem, match="felt can be green or blue"):
        read_settings("felt=red", published)
