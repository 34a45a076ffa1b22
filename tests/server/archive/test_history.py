import asyncio

import pytest

from fivehundred import rules
from fivehundred_server.archive import filing
from tests.server.club import LAYDOWN, NAMES, concede, win_the_auction
from tests.server.guests import play_until


async def members(club):
    return [await club.member(name) for name in NAMES]


async def ratings(club):
    _, board = await club.api("GET /api/leaderboard")
    return {leader["player"]["name"]: (leader["rating"], leader["games"]) for leader in board["leaders"]}


async def laydown(club, players, **settings):
    """North bids 7♥ and takes every trick."""
    table = await club.begun(players, deals=[LAYDOWN], rules="hands=1", **settings)
    await win_the_auction(players)
    await play_until(players, "over")
    await club.server.runtime.deliver()
    return table


async def test_history_is_paged_and_private_games_are_told_only_to_their_players(either_club):
    club = either_club
    players, tables = await members(club), []
    for number in range(5):
        club.now += number % 2  # Some end in the same millisecond.
        tables.append(await club.finished(players, private=number == 2))
    await club.server.runtime.deliver()

    async def listed(asker):
        found, query = [], "?limit=2"
        while query:
            _, page = await club.api(f"GET /api/players/north/games{query}", asker)
            found += page["games"]
            query = page["next"] and f"?limit=2&before={page['next']}"
        assert [game["finished_at"] for game in found] == sorted(
            (g["finished_at"] for g in found), reverse=True
        )
        return sorted(game["id"] for game in found)

    assert await listed(players[0]) == sorted(tables)
    assert await listed(None) == await listed(players[1]) == sorted(tables[:2] + tables[3:])
    assert [(await club.api("GET /api/players/north", who))[1]["games"] for who in (players[0], None)] == [
        5,
        4,
    ]


@pytest.mark.parametrize("query", ["limit=0", "limit=101", "limit=²", "before=x", "before=1-%00"])
async def test_a_bad_page_is_refused(club, query):
    await club.member("Ada")
    assert (await club.api(f"GET /api/players/Ada/games?{query}"))[0] == 400


async def test_statistics_count_contracts_slams_and_partners(either_club):
    club = either_club
    north, east, south, west = await members(club)
    await laydown(club, [north, east, south, west])
    await club.finished([east, north, south, west])
    await club.server.runtime.deliver()
    _, profile = await club.api(f"GET /api/players/{north.id}")
    assert (profile["games"], profile["won"], profile["slams"], profile["rating"]) == (2, 1, 1, None)
    assert [kind for kind in profile["contracts"] if kind["bid"]] == [{"kind": "suit", "bid": 1, "made": 1}]
    partners = {each["partner"]["name"]: (each["games"], each["won"]) for each in profile["partners"]}
    assert partners == {"South": (1, 1), "West": (1, 0)}
    assert (await club.api("GET /api/players/%00"))[0] == 404


async def test_a_hand_is_replayed_with_all_cards_up_but_only_once_the_game_is_over(club):
    players = await members(club)
    unfinished = await club.begun(players)
    for line in ("GET {}", "GET {}/hands/1", "POST {}/review", "GET {}/review"):
        assert (await club.api(line.format(f"/api/games/{unfinished}")))[0] == 404
    table = await laydown(club, players)
    _, replay = await club.api(f"GET /api/games/{table}/hands/1")
    dealt, *_, last = steps = replay["steps"]
    assert [sorted(cards) for cards in dealt["held"]] == [sorted(cards) for cards in LAYDOWN["hands"]]
    assert len(steps) == 1 + 4 + 1 + 40 and len(steps[4]["held"][0]) == 13
    assert (last["held"], len(last["trick"]), last["winner"]) == ([[], [], [], []], 4, 0)
    assert replay["summary"] == players[0].events("hand_scored")[0]
    assert [(await club.api(f"GET /api/games/{table}/hands/{n}"))[0] for n in (0, 2, "x")] == [404, 404, 400]


async def test_a_rated_game_counts_once_however_many_file_it(either_club):
    club = either_club
    players = await members(club)
    table = await club.finished(players, rated=True)
    results = (club.api(f"GET /api/games/{table}/result") for _ in range(4))
    *answers, _ = await asyncio.gather(*results, club.server.runtime.deliver())
    assert [result["ratings"][players[1].id] for _, result in answers] == [
        {"rating": 1461, "change": -39}
    ] * 4
    assert await ratings(club) == {
        "North": (1539, 1),
        "South": (1539, 1),
        "East": (1461, 1),
        "West": (1461, 1),
    }
    _, profile = await club.api("GET /api/players/East")
    assert [point["rating"] for point in profile["graph"]] == [1461]
    assert (await club.api("GET /api/players/East/games"))[1]["games"][0]["rating_change"] == -39


async def test_games_that_finish_together_all_count(either_club):
    club = either_club
    players = await members(club)
    # In different seats, so that a careless order of locking would deadlock.
    tables = [await club.finished(players[n % 4 :] + players[: n % 4], rated=True) for n in range(6)]
    assert {status for status, _ in await asyncio.gather(*map(club.record, tables))} == {200}
    await club.server.runtime.deliver()
    _, history = await club.api("GET /api/players/North/games")
    assert (await ratings(club))["North"] == (1500 + sum(g["rating_change"] for g in history["games"]), 6)


async def test_a_crash_while_filing_leaves_nothing_half_counted(either_club, monkeypatch):
    club = either_club
    players = await members(club)

    def crash(*_):
        raise ConnectionResetError

    with monkeypatch.context() as patched:
        patched.setattr(filing, "result_of", crash)  # After the ratings are written.
        table = await club.finished(players, rated=True)
        await club.record(table)
        assert await ratings(club) == {}
    await club.restart()
    await club.server.runtime.deliver()
    assert (await ratings(club))["North"] == (1539, 1)


async def test_leaving_is_a_loss_for_the_leaver_alone(club):
    players = await members(club)
    table = await club.begun(players, rated=True)
    await players[0].do("table.leave")
    await concede(players, 1)
    assert (await club.record(table))[1]["leavers"] == [0]
    assert await ratings(club) == {"North": (1461, 1)}
    assert (await club.api("GET /api/players/North/games"))[1]["games"][0]["result"] == "left"


async def test_a_game_is_listed_as_rated_only_for_those_it_counted_for(club):
    players = await members(club)
    await club.begun(players, rated=True, private=True)
    await players[0].do("table.leave")
    await concede(players, 1)
    await club.server.runtime.deliver()
    for player, rated in zip(players, (True, False, False, False), strict=True):
        own, public = [
            (await club.api(f"GET /api/players/{player.id}/games", who))[1] for who in (player, None)
        ]
        assert [game["rated"] for game in own["games"]] == [rated]
        assert public["games"] == []


async def test_a_stranger_sees_of_a_private_rated_game_only_the_change_of_rating(either_club):
    club = either_club
    players = await members(club)
    table = await club.finished(players, rated=True, private=True)
    await club.server.runtime.deliver()
    _, profile = await club.api("GET /api/players/North")
    assert (await ratings(club))["North"] == (profile["graph"][-1]["rating"], 1) == (1539, 1)
    assert (profile["games"], profile["won"], profile["partners"]) == (0, 0, [])
    assert (await club.api("GET /api/players/North/games"))[1] == {"games": [], "next": None}
    assert [
        game["id"] for game in (await club.api("GET /api/players/North/games", players[0]))[1]["games"]
    ] == [table]


async def test_whoever_leaves_or_makes_no_move_has_not_won(club):
    async def results():
        await club.server.runtime.deliver()
        pages = [(await club.api(f"GET /api/players/{each.id}/games", each))[1] for each in players]
        return [page["games"][0]["result"] for page in pages]

    players = await members(club)
    await club.begun(players)
    await players[0].do("table.leave")
    await concede(players, 1)
    assert await results() == ["left", "lost", "won", "lost"]

    await club.wait(seconds=1)
    await club.begun(players, turn_seconds=5, deals=[LAYDOWN])
    await club.wait(seconds=5)
    await concede(players, 1)
    assert await results() == ["missed", "lost", "won", "lost"]
    _, profile = await club.api("GET /api/players/North")
    assert (profile["games"], profile["won"]) == (1, 0)


@pytest.mark.parametrize("between_hands", [False, True])
async def test_a_conceded_game_replays_as_conceded(club, between_hands):
    players = await club.game(pace="relaxed")
    for player in players if between_hands else ():
        await player.do("bid", bid="PASS")
    await concede(players, 1)
    _, replay = await club.api(f"GET /api/games/{players[0].table}/hands/1")
    assert (replay["outcome"], replay["winner"]) == ("conceded", 0)
    assert replay["summary"]["ended_by"] == ("passes" if between_hands else "concession")


async def test_a_replay_names_whoever_made_each_move(club):
    north, *_ = await club.game(turn_seconds=5)
    await north.do("bid", bid="7H")
    await club.wait(seconds=5)
    await club.server.tables.close(north.table)
    _, replay = await club.api(f"GET /api/games/{north.table}/hands/1")
    assert [step.get("name") for step in replay["steps"][:3]] == [None, "North", "A bot"]


async def test_a_rated_table_has_only_registered_people_and_no_help(club):
    host, guest = await club.member("Ada"), await club.guest()
    for unfair in ({"hints": True}, {"take_backs": True}, {"deals": [LAYDOWN]}):
        assert await host.refused("table.create", rated=True, **unfair) == "bad_request"
    table = (await host.do("table.create", rated=True, private=True))["table"]
    await host.do("table.join", table=table)
    assert (host.view["settings"]["hints"], host.view["settings"]["take_backs"]) == (False, False)
    assert await guest.refused("table.join", table=table) == await host.refused("table.fill") == "forbidden"
    await host.do("table.configure", rated=False)
    await guest.do("table.join", table=table)
    assert await host.refused("table.configure", rated=True) == "forbidden"


async def test_an_archived_hand_keeps_its_score_when_the_scoring_is_corrected(club, monkeypatch):
    table = await laydown(club, [await club.guest(name) for name in NAMES])
    monkeypatch.setattr("fivehundred.contracts._SLAM_POINTS", 300)
    monkeypatch.setattr("fivehundred.rules._terms", rules._terms.__wrapped__)
    status, replay = await club.api(f"GET /api/games/{table}/hands/1")
    assert (status, replay["summary"]["points"], replay["summary"]["scores"]) == (200, [250, 0], [250, 0])
    assert replay["summary"]["reasons"] == ["As scored at the time", "0 tricks at 10 each"]
