"""Malformed commands, and the order in which a command is judged."""

import json
import random
from collections import Counter

from msgspec.json import encode
from msgspec.structs import fields

from fivehundred import Rules
from fivehundred_server.protocol import commands as c
from fivehundred_server.protocol.commands import COMMANDS
from fivehundred_server.protocol.decoding import command_in
from fivehundred_server.protocol.refusals import BadRequest
from fivehundred_server.protocol.users import Person
from fivehundred_server.tables.model import creation
from tests.server.club import LAYDOWN
from tests.server.sockets.raw import code

NOWHERE = "zzzzzzzzzz"
GOOD = {
    **{"table": NOWHERE, "seat": 1, "turn": 1, "bid": "7H", "card": "JK", "suit": "S", "joker_suit": "H"},
    **{"cards": ["5S", "5C", "4D"], "kind": "claim", "offer": 1, "accept": True, "text": "Hello"},
    **{"key": "k", "user": "u", "level": "steady", "name": "Friday", "private": True, "turn_seconds": 30},
    **{"pace": "normal", "spectators": True, "take_backs": False, "hints": True, "deals": [LAYDOWN]},
    **{
        "rules": {"preset": "classic"},
        "rated": False,
        "ready": True,
        "entropy": "a1",
        "seats": [0, 1],
        "ban": True,
        "call": "AS",
        "practice": {"scores": [0, 0]},
        "partners": "keep",
        "change": "no slam",
        "slow": False,
        "call_link": "https://meet.example.org/ours",
        "on": True,
    },
}
# As JSON text, since Python's encoder would not write them all.
ODD = [
    *("null", "true", "0", "-1", "-0.0", "4", "1.5", "3.0", "1e308", "1e999", "NaN", "-Infinity"),
    *(str(2**63), str(-(2**64)), "9" * 400, "9" * 5000, "0." + "1" * 5000, "[]", "{}", "[[]]", '{"a":{}}'),
    *('""', '" "', '"\\ud800"', '"\\udc00x"', '"a\\u0000"', '"\\u001b[2J"', '"\\u202e"', '"²"', '"{0}%s"'),
    *('"hands=²"', '"hands=٣"', '"=="', '"kitty=5,kitty"', '"\\u009b=1"', f'"hands={"9" * 5000}"'),
    *(f'"{"🃏" * 600}"', '["JK","JK"]', "[null]", '{"preset":[]}', '{"\\u001b":1}', "[" * 30 + "]" * 30),
]


def mangled(value, rng):
    """As JSON, with a few parts swapped for odd ones."""
    if rng.random() < 0.12:
        return rng.choice(ODD)
    if isinstance(value, dict):
        return "{" + ",".join(f'"{name}":{mangled(item, rng)}' for name, item in value.items()) + "}"
    if isinstance(value, list) and rng.random() < 0.6:
        return "[" + ",".join(mangled(item, rng) for item in value) + "]"
    return json.dumps(value)


def judged(message):
    try:
        command = command_in(message)
        if isinstance(command, c.Create):
            encode(creation.create(Person("id", "Ada"), command, Rules()))
    except BadRequest as refusal:
        text = str(refusal)
        assert text.encode() and len(text) < 400 and not any(char in text for char in "\0\x1b\x9b\u202e")
        return "refused"
    return "read"


def test_the_decoder_gives_a_command_or_a_refusal_fit_to_show():
    rng, outcomes = random.Random(500), Counter()
    for _ in range(10_000):
        name = rng.choice([*COMMANDS, *["table.create"] * 10])
        given = {f.name: GOOD[f.name] for f in fields(COMMANDS[name]) if f.required or rng.random() < 0.4}
        message = f'["{name}",{mangled(given, rng)}]'
        if rng.random() < 0.2:
            at = rng.randrange(len(message))
            message = message[:at] + rng.choice(["", *'"\\[]{},:\0é', *ODD]) + message[at + 1 :]
        outcomes[judged(message)] += 1
    assert min(outcomes["read"], outcomes["refused"]) > 2000


def test_any_value_of_any_rule_is_read_or_refused():
    outcomes = {
        judged(f'["table.create",{{"rules":{{"{option}":{value}}}}}]')
        for option in Rules().to_dict()
        for value in ODD
    }
    assert outcomes == {"read", "refused"}


async def test_a_malformed_command_is_a_bad_request_and_changes_nothing(club, dial):
    north, *_ = await club.game()
    raw, before = await dial.user(club.url, north.token), await club.state(north.table)
    here = {"table": north.table}
    move = here | {"turn": before.turn}
    for name, given in [
        *(("bid", move | {"bid": bid}) for bid in ("5H", "", 7, None, ["7H"])),
        *(("bid", here | {"bid": "7H", "turn": turn}) for turn in ("1", True, 1.5, None)),
        ("bid", move),
        ("bid", move | {"bid": "7H", "seat": 1}),
        ("play", move | {"card": "1S"}),
        ("play", move | {"card": "JK", "suit": "NT"}),
        ("discard", move | {"cards": "5S 5C 4D"}),
        ("offer", move | {"kind": "draw"}),
        *(("table.join", here | {"seat": seat}) for seat in (-1, 4, True, "0")),
        *(("table.watch", {"table": table}) for table in (7, None, [north.table])),
        *(("chat", here | {"text": text}) for text in ("", " \u200b\0", "x" * 501, 7)),
        ("chat", here | {"text": "Hello", "key": "k" * 65}),
        *(("table.create", {"name": name}) for name in (" ", "\u3164", "x" * 41)),
        *(("table.create", {"turn_seconds": seconds}) for seconds in (-1, 601, "45", True)),
        *(("table.create", {"rules": rules}) for rules in ({"slam": 1}, {"wild": True}, "poker", [])),
        *(("table.create", {"deals": deals}) for deals in ([LAYDOWN | {"kitty": []}], [LAYDOWN] * 101)),
        ("table.configure", here | {"spectators": "no"}),
    ]:
        assert code(await raw.send(name, **given)) == "bad_request", (name, given)
    assert await club.state(north.table) == before
    assert [row["table"] for row in (await north.do("table.mine"))["tables"]] == [north.table]
    assert north.messages("chat") == []


async def test_an_unknown_table_is_not_found_whatever_the_command(club, dial):
    raw = await dial.user(club.url)
    for name, shape in COMMANDS.items():
        given = {f.name: GOOD[f.name] for f in fields(shape) if f.required or f.name == "seat"}
        for table in (NOWHERE, "", "\0" * 10, "../" * 999) if "table" in given else ():
            assert code(await raw.send(name, **given | {"table": table})) == "not_found", name


async def test_a_command_with_several_faults_is_refused_for_the_first(club):
    north, east, south, _ = await club.game()
    watcher, first = await club.spectator(north.table), north.view["turn"]
    await north.do("bid", bid="7H")
    now = north.view["turn"]
    assert await watcher.refused("bid", table=NOWHERE, turn=first, bid="5S") == "bad_request"
    assert await watcher.refused("bid", table=NOWHERE, turn=first, bid="6S") == "not_found"
    assert await watcher.refused("bid", table=north.table, turn=first, bid="7H") == "forbidden"
    await north.do("bid", turn=first, bid="7H")
    assert await south.refused("bid", turn=first, bid="6S") == "stale"
    assert await south.refused("bid", turn=now, bid="6S") == "not_your_turn"
    assert await east.refused("bid", turn=now, bid="6S") == "illegal_move"
    assert (await club.state(north.table)).turn == now
