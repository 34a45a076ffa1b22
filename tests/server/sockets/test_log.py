"""What a real server process writes while it is ill used."""

import json
import re

from tests.processes import ServerProcess
from tests.server.guests import play_until
from tests.server.sockets import malformed
from tests.server.sockets.raw import code, frame, request


async def test_the_log_has_no_stack_trace_token_or_card(embedded, visitors, dial):
    with ServerProcess(embedded.flags) as process:
        visitors.url = url = process.url
        players = await visitors.game(pace="instant", rules={"hands": 1})
        token, hand = players[0].token, players[0].you["hand"]
        for bad in malformed.REQUESTS + malformed.HANDSHAKES:
            raw = await dial.tcp(url)
            raw.write(bad)
            assert 400 <= (await raw.response())[0] < 500, bad[:80]
        for secret in (token, " ".join(hand)):
            (await dial.tcp(url)).write(f"GET /{secret} {secret}\r\n{secret}\r\n\r\n".encode())
            await dial.websocket(url, {"Sec-WebSocket-Protocol": secret, "Cookie": f"a({secret}=1"})
            assert code(await (await dial.user(url, token)).ask(f'["play",{secret}]')) == "bad_request"
        cut_short = await dial.tcp(url)
        cut_short.write(request("POST /api/guests", {"Host": "x", "Content-Length": 99}, token.encode()))
        cut_short.writer.close()
        for bad in [*malformed.FRAMES, frame(token)]:
            raw = await dial.user(url, token)
            raw.write(bad)
            assert await raw.last_packets() == []
        await play_until(players, "over")
        assert process.terminate() == 0
    log = process.log
    assert url in log
    assert "traceback" not in log.lower(), log
    records = [json.loads(line) for line in log.splitlines() if line[:1] == "{"]
    of_a_busy_machine = ("slow command", "event loop stalled")
    assert [
        each for each in records if each["level"] != "info" and each["event"] not in of_a_busy_machine
    ] == []
    assert not any(player.token in log for player in players)
    assert re.findall(r"\b(?:[4-9TJQKA][SCDH]|JK)\b", log) == []
