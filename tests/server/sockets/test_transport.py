"""Each way in which the Socket.IO libraries, left alone, let a client do harm."""

import asyncio
import json
import socket

from fivehundred_server import app as server
from fivehundred_server.accounts.tokens import Tokens
from fivehundred_server.http import responses
from fivehundred_server.process.listening import claim
from fivehundred_server.protocol import limits
from fivehundred_server.sockets import link, reader
from tests.server.sockets import malformed
from tests.server.sockets.raw import code, frame, handshake, request
from tests.services import RedisServer


async def test_events_named_connect_and_disconnect_are_only_unknown_commands(club, dial):
    other, raw = await club.guest("Other"), await dial.user(club.url)
    for name in ("connect", "disconnect", "connect_error", "message", "*", "update"):
        ack = await raw.send(name, token=other.token)
        assert code(ack) == "bad_request" and name in ack["error"]["message"]
    table = (await raw.do("table.create"))["table"]
    assert (await club.state(table)).host.id == raw.id


async def test_a_second_connect_closes_the_socket(club, dial):
    other, raw = await club.guest("Other"), await dial.user(club.url)
    raw.write(frame("40" + json.dumps({"token": other.token})) + frame('421["table.create"]'))
    assert await raw.last_packets() == []
    assert (await other.do("table.mine"))["tables"] == []


async def test_a_command_before_connect_or_after_a_refusal_closes_the_socket(club, dial):
    early, refused = await dial.websocket(club.url), await dial.websocket(club.url)
    assert await refused.greet('{"token": "wrong"}')
    for raw in (early, refused):
        raw.write(frame('421["lobby.watch"]'))
        assert await raw.last_packets() == []


async def test_a_bad_token_is_forbidden(club, dial):
    tokens = ['"wrong"', '""', "7", "null", "[]", '"\\ud800"', '"\\u0000"', "[" * 500, f'"{"x" * 70_000}"']
    for auth in ["", "{}", "null", "{", '"text"', *(f'{{"token": {token}}}' for token in tokens)]:
        refusal = await (await dial.websocket(club.url)).greet(auth)
        assert refusal["code"] == refusal["data"]["code"] == "forbidden", auth[:40]
        assert refusal["message"]


async def test_a_token_that_cannot_be_checked_is_unavailable_and_not_forbidden(club, dial, tmp_path):
    with RedisServer(tmp_path) as redis:
        await club.restart(redis_url=redis.url)
        token = (await club.guest()).token
    refusal = await (await dial.websocket(club.url)).greet(json.dumps({"token": token}))
    assert refusal["code"] == refusal["data"]["code"] == "unavailable"


async def test_a_fault_of_ours_while_connecting_is_logged_and_answered(club, dial, monkeypatch, caplog):
    monkeypatch.delattr(Tokens, "identify")
    assert (await (await dial.websocket(club.url)).greet('{"token": "any"}'))["code"] == "unavailable"
    assert "connection failed" in caplog.messages
    caplog.clear()


async def test_one_clients_commands_are_obeyed_and_answered_in_order(club, dial):
    raw = await dial.user(club.url)
    table = (await raw.do("table.create"))["table"]
    # Chat waits for the store and the other does not, so answers would overtake if they could.
    commands = [
        ["lobby.unwatch"] if n % 2 else ["chat", {"table": table, "text": str(n)}] for n in range(100)
    ]
    raw.write(b"".join(frame(f"42{n}{json.dumps(command)}") for n, command in enumerate(commands)))
    for n in range(100):
        ack = {"ok": True} if n % 2 else {"ok": True, "id": n // 2 + 1}
        assert await raw.packet() == f"43{n}" + json.dumps([ack], separators=(",", ":"))


async def test_a_command_that_wants_no_answer_is_still_obeyed(club, dial):
    raw = await dial.user(club.url)
    raw.write(frame('42["table.create"]'))
    assert len((await raw.do("table.mine"))["tables"]) == 1
    assert raw.heard == []


async def test_a_stalled_reader_is_dropped_and_its_table_goes_on(embedded, visitors, dial):
    with claim(embedded.config()) as listeners:
        # Else the kernel would take megabytes before the server held any.
        listeners.main.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        async with server.running(embedded.config(), listeners) as running:
            (host,) = await visitors.seated(1, urls=[running.url])
            stalled = await dial.user(running.url, receive_buffer=4096)
            await stalled.do("table.join", table=host.table, seat=1)
            stalled.writer.transport.pause_reading()
            text, lines = "🃏" * limits.CHAT_LENGTH, 0
            while stalled.id in running.rooms[host.table].audience.users:
                await host.do("chat", text=text)
                lines += 1
                assert lines * len(text.encode()) < limits.UNREAD_BYTES + 64 * 1024
            await host.sees_seat(1, present=False)
            assert len(host.messages("chat")) == lines
            stalled.writer.transport.resume_reading()
            assert len(await stalled.last_packets()) < lines / 4


async def test_a_client_that_answers_pings_and_never_connects_is_closed(club, dial, monkeypatch):
    monkeypatch.setattr(link, "PING_SECONDS", 0.02)
    await club.restart()
    token = (await club.guest()).token
    monkeypatch.setattr(reader, "HANDSHAKE_SECONDS", 2)
    admitted, lurker = await dial.user(club.url, token), await dial.websocket(club.url)
    async with asyncio.timeout(20):
        while await lurker.packet() == "2":
            lurker.write(frame("3"))
    assert lurker.reader.at_eof() or lurker.reader.exception()
    await admitted.do("lobby.watch")


async def test_a_client_that_answers_no_pings_is_closed(club, dial, monkeypatch):
    token = (await club.guest()).token
    monkeypatch.setattr(link, "PING_SECONDS", 0.3)
    monkeypatch.setattr(link, "PONG_SECONDS", 0.2)
    await club.restart()
    assert await (await dial.user(club.url, token)).last_packets() == ["2"]


async def test_a_connection_with_no_whole_request_is_closed(club, dial, monkeypatch):
    monkeypatch.setattr(server, "_IDLE_HTTP_SECONDS", 0.2)
    monkeypatch.setattr(responses, "_BODY_SECONDS", 0.05)
    await club.restart()
    silent, half_headers, half_body = [await dial.tcp(club.url) for _ in range(3)]
    half_headers.write(handshake()[:60])
    half_body.write(request("POST /api/guests", {"Host": "x", "Content-Length": 50}, b'{"na'))
    assert await silent.last_packets() == await half_headers.last_packets() == []
    assert (await half_body.response())[0] == 400


async def test_a_bad_frame_closes_the_socket_at_once(club, dial):
    (host,) = await club.seated(1)
    token = (await club.guest()).token
    for bad in malformed.FRAMES:
        stranger, seated = await dial.websocket(club.url), await dial.user(club.url, token)
        await seated.do("table.join", table=host.table, seat=1)
        await host.hear_all()
        await host.sees_seat(1, present=True)
        for raw in (stranger, seated):
            raw.write(bad)
            assert [packet for packet in await raw.last_packets() if packet[:2] != "42"] == [], bad[:40]
        await host.sees_seat(1, present=False)


async def test_a_packet_that_is_no_command_gets_an_answer(club, dial):
    raw = await dial.user(club.url)
    for text in ("", "[", "{}", "[]", "[7]", "null", '["lobby.watch",{},{}]', '["lobby.watch",[]]', "[]]"):
        assert code(await raw.ask(text)) == "bad_request", text
    for text in ('["lobby.watch"]', '["lobby.watch",null]', '[ "lobby.watch" , null ]'):
        assert code(await raw.ask(text)) == "ok"


async def test_size_and_nesting_are_limited_even_without_rate_limits(club, dial):
    raw = await dial.user(club.url)
    assert code(await raw.ask('["lobby.watch"]'.ljust(limits.MESSAGE_BYTES))) == "ok"
    for text, reason in [
        ('["lobby.watch"]'.ljust(limits.MESSAGE_BYTES + 1), "too_big"),
        (f'["{"é" * (limits.MESSAGE_BYTES // 2)}"]', "too_big"),
        ('["table.create",{"rules":' + "[" * 20_000 + "]" * 20_000 + "}]", "not_json"),
    ]:
        error = (await raw.ask(text))["error"]
        assert error["code"] == "bad_request" and error["id"] == f"request.{reason}"
    await raw.do("table.create", name='\\"' + "[{" * 15)
    raw.write(frame("42" + " " * 1_000_000)[:100])
    assert await raw.last_packets() == []
    assert raw.close_code == 1009


async def test_compression_is_declined(club, dial):
    raw = await dial.user(club.url, headers={"Sec-WebSocket-Extensions": "permessage-deflate"})
    assert "sec-websocket-extensions" not in raw.headers
    await raw.do("rules.describe")


async def test_the_handshakes_of_browsers_and_proxies_are_accepted(club, dial):
    for headers in (
        {"Origin": "https://localhost"},
        {"Origin": "https://cards.example"},
        {"Connection": "keep-alive, Upgrade", "Upgrade": "WebSocket"},
        {"upgrade": "websocket"},
    ):
        await (await dial.user(club.url, headers=headers)).do("lobby.watch")


async def test_a_bad_handshake_is_refused_in_the_usual_shape(club, dial):
    for bad in malformed.HANDSHAKES:
        raw = await dial.tcp(club.url)
        raw.write(bad)
        status, _, body = await raw.response()
        assert status == 400 and b'{"error":{"code":"bad_request"' in body, bad


async def test_stopping_closes_sockets_with_no_goodbye_so_that_clients_reconnect(club, dial):
    raws = [await dial.user(club.url), await dial.websocket(club.url)]
    async with asyncio.timeout(5):
        await club.close()
    assert [await raw.last_packets() for raw in raws] == [[], []]
