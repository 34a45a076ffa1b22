import json
from random import Random

import pytest
from msgspec.structs import replace

from fivehundred.bots.arena.lines import question, read_answer
from fivehundred.bots.protocol_adapter import command_for
from fivehundred_server.protocol import commands
from fivehundred_server.protocol.users import Person
from fivehundred_server.protocol.wording import worded
from fivehundred_server.tables import entries
from fivehundred_server.tables.model import creation
from fivehundred_server.tables.model.apply import apply
from fivehundred_server.tables.views import view
from tests.engine.positions import random_game, random_move, random_rules

ONLY_AT_A_TABLE = {
    *("turn", "deadline", "seats", "winner", "winners", "host", "settings", "set", "commitment"),
    *("offers", "warning"),
}


def full_table(rules):
    table = apply("table", None, "entry", creation.create(Person("0", "0"), commands.Create(), rules), 0)
    for seat in rules.variant.seats:
        table = apply("table", table, "entry", entries.Seated(seat, Person(str(seat), str(seat))), 0)
    return table


def test_a_program_reads_what_a_server_would_send_and_answers_with_its_commands():
    random = Random(29)
    for _ in range(30):
        empty = full_table(rules := random_rules(random))
        for game in random_game(random, rules, hands=1):
            if (seat := game.to_act) is None:
                continue
            table, asked = replace(empty, game=game), json.loads(json.dumps(question(game.knowledge(seat))))
            sent = json.loads(
                worded([view.view(table), view.you(table, seat), view.history(table, [])], "en")
            )
            assert asked["view"].pop("settings") == {"rules": sent[0]["settings"]["rules"]}
            for ours, theirs in zip((asked["view"], asked["you"]), sent, strict=False):
                assert ours == {name: value for name, value in theirs.items() if name not in ONLY_AT_A_TABLE}
            assert asked["history"]["tricks"] == sent[2]["tricks"]
            move = random_move(random, game)
            assert read_answer(json.dumps({"turn": 1, "suit": None} | command_for(move)[1])) == move


@pytest.mark.parametrize(
    "line", ["7H", "[]", "{}", '{"bid": "7H", "card": "AS"}', '{"cards": 3}', "[" * 9000], ids=range(6)
)
def test_a_line_that_is_not_one_command_is_no_move(line):
    assert read_answer(line) is None
