"""The clock stands still unless wound, so no quota refills by itself."""

import asyncio
import json

import pytest

from fivehundred_server import quotas
from fivehundred_server.protocol import limits
from fivehundred_server.protocol.refusals import RateLimited
from tests.server.club import Club, win_the_auction
from tests.server.guests import http
from tests.server.sockets.raw import Dialler, code, handshake, request

NOWHERE = "zzzzzzzzzz"


@pytest.fixture
async def club(embedded):
    strict = Club(embedded)
    await strict.open(rate_limits=True)
    yield strict
    await strict.close()


@pytest.fixture
async def dial():
    async with Dialler() as dialler:
        yield dialler


async def codes(raw, times, command, **fields):
    return [code(await raw.send(command, **fields)) for _ in range(times)]


async def statuses(raw, times, line, body=b"", forwarded=""):
    headers = {"Host": "x", "Content-Length": len(body), "X-Forwarded-For": forwarded}
    raw.write(request(line, headers, body) * times)
    return [(await raw.response())[0] for _ in range(times)]


async def refusal(dial, club, token):
    return await (await dial.websocket(club.url)).greet(json.dumps({"token": token}))


async def test_commands_are_limited_for_each_user_before_anything_else_is_judged(club, dial):
    raw, neighbour = await dial.user(club.url), await dial.user(club.url)
    assert await codes(raw, 301, "lobby.unwatch") == ["ok"] * 300 + ["rate_limited"]
    assert code(await (await dial.user(club.url, raw.token)).ask("nonsense")) == "rate_limited"
    await neighbour.do("lobby.watch")
    club.now += 1000
    assert await codes(raw, 51, "lobby.unwatch") == ["ok"] * 50 + ["rate_limited"]


async def test_chat_is_limited_and_play_goes_on(club):
    north, *_ = await club.game()
    assert await codes(north, 21, "chat", text="Hello") == ["ok"] * 20 + ["rate_limited"]
    assert len(north.messages("chat")) == 20
    await north.do("bid", bid="7H")
    club.now += 1000
    assert await codes(north, 2, "chat", text="Hello") == ["ok", "rate_limited"]


async def test_a_user_has_only_so_many_unfinished_tables(club, dial):
    raw, other = await dial.user(club.url), await dial.user(club.url)
    tables = [(await raw.do("table.create", key=str(n)))["table"] for n in range(limits.TABLES_PER_USER)]
    elsewhere = (await other.do("table.create"))["table"]
    for ack in (
        await raw.send("table.create"),
        await raw.send("table.quick"),
        await raw.send("table.join", table=elsewhere),
    ):
        assert code(ack) == "rate_limited" and ack["error"]["id"] == "quota.tables"
    assert (await raw.do("table.create", key="0"))["table"] == tables[0]
    await raw.do("table.join", table=tables[0])
    await raw.do("table.leave", table=tables[1])
    await raw.do("table.join", table=elsewhere)


async def test_tables_cannot_be_made_and_left_without_end(club, dial):
    raw = await dial.user(club.url)
    for _ in range(30):
        await raw.do("table.leave", table=(await raw.do("table.create"))["table"])
    assert code(await raw.send("table.create")) == code(await raw.send("table.quick")) == "rate_limited"
    club.now += 5000
    await raw.do("table.create")


async def test_a_connection_watches_only_so_many_tables(club, dial, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_PER_CONNECTION", 2)
    raw = await dial.user(club.url)
    a, b, c = [(await raw.do("table.create"))["table"] for _ in range(3)]
    answers = [code(await raw.send("table.watch", table=table)) for table in (a, b, b, c)]
    assert answers == ["ok", "ok", "ok", "rate_limited"]
    await raw.do("table.unwatch", table=a)
    await raw.do("table.watch", table=c)


async def test_a_table_full_of_spectators_still_lets_its_players_back(club, monkeypatch):
    monkeypatch.setattr(limits, "SPECTATORS", 2)
    north, east = await club.game(2)
    await east.close()
    await north.sees_seat(1, present=False)
    first, _ = [await club.spectator(north.table) for _ in range(2)]
    late = await club.guest()
    assert await late.refused("table.watch", table=north.table) == "rate_limited"
    await club.window(east)
    await north.sees_seat(1, present=True)
    await first.do("table.unwatch")
    await north.do("table.watch")
    await late.do("table.watch")


async def test_a_user_has_only_so_many_connections(club, dial):
    first = await dial.user(club.url)
    table = (await first.do("table.create"))["table"]
    await first.do("table.watch", table=table)
    for _ in range(limits.CONNECTIONS_PER_USER - 1):
        await dial.user(club.url, first.token)
    assert (await refusal(dial, club, first.token))["code"] == "rate_limited"
    first.writer.close()
    await club.until_empty()
    await dial.user(club.url, first.token)


async def test_an_address_has_only_so_many_connections(club, dial, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 2)
    first, _ = [await dial.user(club.url) for _ in range(2)]
    for _ in range(50):
        assert (await refusal(dial, club, first.token))["code"] == "rate_limited"
    raw = await dial.tcp(club.url)
    raw.write(handshake())
    assert (await raw.response())[0] == 429
    await first.do("lobby.watch")


async def test_an_address_makes_only_so_many_guests(club, dial):
    raw, ada = await dial.tcp(club.url), b'{"name": "Ada"}'
    assert await statuses(raw, 699, "POST /api/guests", b'{"name": ""}') == [400] * 699
    assert await statuses(raw, 2, "POST /api/guests", ada) == [201, 429]
    assert await statuses(raw, 1, "POST /api/guests", ada, "203.0.113.8") == [201]


async def test_an_address_makes_only_so_many_requests_and_tries_at_a_token(club, dial):
    raw = await dial.tcp(club.url)
    assert await statuses(raw, 5999, "GET /") == [200] * 5999
    assert [(await refusal(dial, club, "wrong"))["code"] for _ in range(2)] == ["forbidden", "rate_limited"]
    for path in ("/", "/api/rules", f"/t/{NOWHERE}", f"/api/games/{NOWHERE}"):
        status, body = await http("GET", club.url + path)
        assert (status, body["error"]["code"]) == (429, "rate_limited")
    assert await statuses(raw, 1, "GET /healthz") == [200]


async def test_a_user_who_guesses_at_ids_cannot_tell_right_from_wrong(club, dial):
    (host,), raw = await club.seated(1, private=True), await dial.user(club.url)
    assert await codes(raw, 31, "table.watch", table=NOWHERE) == ["not_found"] * 30 + ["rate_limited"]
    assert await raw.send("table.join", table=host.table) == await raw.send("table.join", table=NOWHERE)
    club.now += 5000
    await raw.do("table.join", table=host.table)


async def test_a_neighbours_guesses_do_not_keep_players_from_their_own_tables(club, dial):
    (north,), raw = await club.game(1), await dial.tcp(club.url)
    assert (await club.record(north.table))[0] == 404  # An unfinished game is not a wrong guess.
    assert await statuses(raw, 301, "GET /t/wrong") == [404] * 300 + [429]
    assert await (await club.guest()).refused("table.watch", table=north.table) == "rate_limited"
    await (await club.window(north)).do("bid", bid="7H")


async def test_guesses_at_tournaments_count_against_the_address_but_spare_its_entrants(club):
    director = await club.guest(protocol=2)
    night = (await director.do("tournament.create", format="duplicate", rounds=2, hands=4))["tournament"]
    await director.do("tournament.unwatch", tournament=night)
    for _ in range(10):
        guesser = await club.guest(protocol=2)
        for _ in range(30):
            assert await guesser.refused("tournament.watch", tournament="abcdefghj") == "not_found"
    stranger = await club.guest(protocol=2)
    assert await stranger.refused("tournament.watch", tournament=night) == "rate_limited"
    await stranger.do("tournament.list")
    await director.do("tournament.watch", tournament=night)


@pytest.mark.slow
async def test_a_club_of_sixty_on_one_address_meets_no_limit(club):
    async def one_table():
        players = await club.game()
        for player in players:
            assert (await http("GET", f"{club.url}/t/{player.table}"))[0] == 200
            assert await player.refused("table.join", table="mistyped") == "not_found"
            player.table = player.heard[0][1]["table"]
            await player.do("lobby.watch")
            await player.do("chat", text="Good evening")
            await club.window(player, watch=False)
        await win_the_auction(players)
        for player in players:
            await player.move()
        assert players[-1].view["tricks"] == [1, 0]

    # The clock stands still, so to the quotas this is all at once.
    await asyncio.gather(*(one_table() for _ in range(15)))


async def test_without_rate_limits_quotas_go_and_sizes_stay(club, dial, monkeypatch):
    await club.restart(rate_limits=False)
    for name in ("TABLES_PER_USER", "TABLES_PER_CONNECTION", "CONNECTIONS_PER_USER", "SPECTATORS"):
        monkeypatch.setattr(limits, name, 0)
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 0)
    assert set(await statuses(await dial.tcp(club.url), 201, "POST /api/guests")) == {400}
    raw = await dial.user(club.url)
    assert set(await codes(raw, 301, "table.watch", table="wrong")) == {"not_found"}
    assert set(await codes(raw, 31, "table.create", key="same")) == {"ok"}
    table = (await raw.do("table.create", name="x" * limits.NAME_LENGTH))["table"]
    await club.spectator(table)
    assert set(await codes(raw, 21, "chat", table=table, text="x" * limits.CHAT_LENGTH)) == {"ok"}
    assert code(await raw.send("chat", table=table, text="x" * (limits.CHAT_LENGTH + 1))) == "bad_request"
    status, body = await http("POST", f"{club.url}/api/guests", data=" " * (limits.MESSAGE_BYTES + 1))
    assert (status, body["error"]["code"]) == (413, "bad_request")


def test_a_rate_forgets_keys_that_have_rested_and_under_a_flood_keeps_the_emptiest(monkeypatch):
    monkeypatch.setattr(quotas, "_FEW_BUCKETS", 4)
    monkeypatch.setattr(quotas, "_MOST_BUCKETS", 20)
    now = 0
    rate = quotas.Rate(lambda: now, 2, 1, "Wait.")
    for key in ["greedy", "greedy", *map(str, range(1000))]:
        rate.spend(key)
        assert len(rate._buckets) <= 20
    with pytest.raises(RateLimited):
        rate.check("greedy")
    for key in range(100):
        now += 2000
        rate.spend(f"later {key}")
    assert len(rate._buckets) <= 4
