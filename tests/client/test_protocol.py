"""The client's types, held against the server's own and against what it really sends."""

import subprocess
import sys
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest
import socketio
from aiohttp import web

from fivehundred_client import Client, protocol
from tests.client.players import start_game


def fits(value, kind):
    origin, arguments = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        fields = get_type_hints(kind)
        return (
            type(value) is dict
            and kind.__required_keys__ <= value.keys() <= fields.keys()
            and all(fits(item, fields[name]) for name, item in value.items())
        )
    if origin in (Union, UnionType):
        return any(fits(value, each) for each in arguments)
    if origin is Literal:
        return value in arguments
    if origin is list:
        return type(value) is list and all(fits(item, arguments[0]) for item in value)
    if origin is dict:
        return type(value) is dict and all(fits(item, arguments[1]) for item in value.values())
    return type(value) is kind


def test_the_types_are_not_stale(pytestconfig):
    script = "import sys, wire_types; sys.stdout.write(wire_types.python_source())"
    fresh = subprocess.check_output(
        [sys.executable, "-c", script], cwd=pytestconfig.rootpath / "scripts", text=True
    )
    kept = (pytestconfig.rootpath / "clients/python/fivehundred_client/protocol.py").read_text()
    assert kept == fresh, "Run: .venv/bin/python scripts/wire_types.py"


async def test_a_real_game_fits_the_types(server, connect):
    ada, eve = await connect(server.url, "Ada"), await connect(server.url, "Eve")
    table = await start_game([ada], private=False, rules={"hands": 1})
    assert fits((await ada.send("table.mine"))["tables"][0], protocol.Row)
    assert fits(await ada.get("/api/rules?protocol=2"), protocol.Catalogue)
    await eve.send("table.watch", table=table)
    await ada.send("table.configure", table=table, spectators=False)
    assert fits((await eve.next()).update, protocol.Update)
    async for message in eve:
        if message.dismissal:
            break
    assert fits(message.dismissal, protocol.Dismissal)

    await ada.send("chat", table=table, text="Good luck")
    async for message in ada:
        assert fits(message.update, protocol.Update) or fits(message.chat, protocol.ChatMessage), message
        if (update := message.update) and update["view"]["phase"] == "over":
            break
        if update is ada.tables[table] and update["you"]["legal"]:
            turn = {"table": table, "turn": update["view"]["turn"]}
            answer = await ada.send("hint", **turn)
            assert answer.pop("ok") and fits(answer, protocol.Hint)
            await ada.send(answer["hint"].pop("command"), **turn, **answer["hint"])


@pytest.mark.parametrize(("options", "spoken"), [({}, 1), ({"protocol": 2}, 2)])
async def test_a_program_speaks_the_first_protocol_unless_it_says_otherwise(aiohttp_server, options, spoken):
    listener, app, heard = socketio.AsyncServer(async_mode="aiohttp"), web.Application(), []
    listener.on("connect", lambda sid, environ, auth: heard.append(auth))
    listener.attach(app)
    async with Client(str((await aiohttp_server(app)).make_url("")), "t", **options):
        assert [(auth["token"], auth["protocol"]) for auth in heard] == [("t", spoken)]
    await listener.shutdown()
