import pytest

from fivehundred_cli.words import language
from fivehundred_cli.words.table import find_seat, narrate
from fivehundred_words import m

VIEW = {"seats": [{"name": "Ada"}, {"name": "{0}\x1b[31m"}]}


def test_an_event_is_the_servers_sentence_or_else_ours_with_the_seats_names():
    assert narrate({"type": "ready", "seat": 0, "text": "Told"}, VIEW) == "Told"
    assert narrate({"type": "trick_won", "seat": 1}, VIEW) == str(m.event.trick_won(seat=0).naming(["{0}"]))
    assert narrate({"type": "from_a_later_version", "id": 1}, VIEW) is None


@pytest.mark.parametrize("typed", ["Sud-Ouest", "sud ouest", "SO", "south-west", "southwest", "sw", "3"])
def test_a_seat_is_found_in_the_readers_language_or_in_english(typed, monkeypatch):
    monkeypatch.setattr(language, "_language", "fr")
    assert find_seat(typed, ["Nord", "Sud-Est", "Sud-Ouest"]) == 2
