from itertools import combinations

import pytest

from fivehundred_cli.plain.director_commands import DIRECTING
from fivehundred_cli.plain.input_loop import _COMMANDS
from fivehundred_cli.plain.registry import find, fold, spellings
from fivehundred_cli.plain.table_commands import stand_in
from fivehundred_cli.plain.tournament_commands import TOURNAMENT
from fivehundred_cli.words import language
from fivehundred_words.languages import LANGUAGES
from fivehundred_words.typed import terms


@pytest.mark.parametrize("tag", LANGUAGES)
def test_no_two_commands_share_a_name(tag, monkeypatch):
    """But a tournament's command may take the place of a table's that has its English name."""
    monkeypatch.setattr(language, "_language", tag)
    in_a_tournament = [*TOURNAMENT, *DIRECTING]
    for one, other in combinations([*_COMMANDS, *in_a_tournament], 2):
        in_english = [set(map(fold, str(each.names).split(","))) for each in (one, other)]
        if not (one in _COMMANDS and other in in_a_tournament and set.intersection(*in_english)):
            assert not spellings(one.names) & spellings(other.names)


@pytest.mark.parametrize("tag", LANGUAGES)
def test_no_command_is_named_as_a_move_is(tag, monkeypatch):
    monkeypatch.setattr(language, "_language", tag)
    names = {name for each in (*_COMMANDS, *TOURNAMENT, *DIRECTING) for name in spellings(each.names)}
    assert set(filter(terms, names)) == {"n"}  # It is no, and answers a question about no trumps too.


@pytest.mark.parametrize("line", ["remplaçant Zoé", "REMPLACANT  Zoé", "/standin Zoé", "Stand in Zoé"])
def test_a_command_is_found_in_the_readers_language_or_in_english(line, monkeypatch):
    monkeypatch.setattr(language, "_language", "fr")
    command, rest = find(line, _COMMANDS)
    assert (command.handler, rest) == (stand_in, "Zoé")
    assert command.help.startswith("remplaçant [PLACE]")
