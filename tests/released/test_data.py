"""The first release's stores open whole, and so do every release's profile and solo game."""

import json
from contextlib import asynccontextmanager

import pytest

from fivehundred_client import Client
from tests.released import dumps, fixtures, terminal_home
from tests.released.fixtures import RELEASES
from tests.released.replay import Incompatible, replay
from tests.server.club import Club

FIRST_ENTRIES = {
    "Created", "Configured", "Seated", "BotsSeated", "SeatChanged", "Readied", "Removed", "Left", "Dealt",
    "Moved", "WentOn", "Offered", "Answered", "OfferLapsed", "PresenceChanged", "AudienceChanged",
    "StandInChanged", "PauseChanged", "SeatPromised", "SeatAsked", "SeatAnswered", "ClockRestarted",
    "Expired", "Rematched", "Renamed",
}  # fmt: skip
# Stored ids must come back as they were. Only the token of a new sign-in is random.
RANDOM = ("token",)

pytestmark = pytest.mark.slow


@asynccontextmanager
async def upgraded(backend, data):
    await dumps.restore(backend, data["stores"])
    club = Club(backend)
    club.now = data["now"]
    await club.open()
    try:
        yield club
    finally:
        await club.close()


def with_one_hand_each(steps):
    """The first release showed a host who held two seats both hands. They must now see only the first."""
    first = {}
    for step in steps:
        if step.get("kind") == "update" and (you := step["data"]["you"]):
            own = first.setdefault((step["connection"], step["data"]["table"]), you)
            if you["seat"] != own["seat"]:
                step["data"]["you"] = own
    return steps


def rated_only_where_it_counted(steps):
    """The first release's history called a game rated even for a player whose rating it left alone."""
    for step in steps:
        if step.get("path", "").startswith("/api/players/"):
            games = step["answer"].get("games")
            for game in games if isinstance(games, list) else ():
                game["rated"] = "rating_change" in game
    return steps


def recorded_in_todays_format(steps):
    """Games that end after the upgrade are recorded in format 2. Those that were stored are in format 1."""
    playing = False
    for step in steps:
        playing = playing or step.get("command") in ("bid", "play")
        if playing and step.get("path", "").startswith("/api/games/") and "format" in step["answer"]:
            step["answer"]["format"] = 2
    return steps


async def test_every_table_and_game_looks_as_it_did_and_play_goes_on_to_the_end(backend):
    data = fixtures.load("1", f"data_{'networked' if backend.redis_url else 'embedded'}.json.xz")
    async with upgraded(backend, data) as club:
        visit = rated_only_where_it_counted(with_one_hand_each(data["visit"]))
        await replay(club, recorded_in_todays_format(visit), RANDOM)


async def test_a_lost_message_is_noticed(embedded):
    data = fixtures.load("1", "data_embedded.json.xz")
    data["stores"]["live.db"] += "DELETE FROM chat;"
    async with upgraded(embedded, data) as club:
        with pytest.raises(Incompatible, match=r"history\.chat had 1 items, and has 0"):
            await replay(club, data["visit"], RANDOM)


def test_the_first_releases_stores_hold_every_kind_of_entry():
    for store in ("embedded", "networked"):
        logs = dumps.logs(fixtures.load("1", f"data_{store}.json.xz")["stores"])
        assert dumps.kinds_of_entry(logs) == FIRST_ENTRIES


@pytest.mark.parametrize("release", RELEASES)
async def test_the_terminal_remembers_its_player_seat_rules_and_whom_they_muted(embedded, tmp_path, release):
    data, home = fixtures.load(release, "data_embedded.json.xz"), tmp_path / "home"
    async with upgraded(embedded, data) as club:
        terminal_home.restore(home, data["home"], club.url)
        before = json.loads((home / "profile.json").read_text())
        terminal = await terminal_home.start(home, "--server", club.url)
        assert await terminal_home.hand_shown(terminal) == data["home"]["hand"]
        assert terminal_home.HEARD in terminal.output and terminal_home.MUTED not in terminal.output

        terminal = await terminal_home.start(home, "--server", club.url, "create", "Next")
        terminal.type("bell off")
        assert await terminal.finish() == (0, "")
        async with Client(club.url, before["guests"][f"{club.url} una"]["token"]) as una:
            rows = {row["name"]: row for row in (await una.send("table.mine"))["tables"]}
    assert (rows["Next"]["rules"]["preset"], rows["Next"]["rules"]["slam"]) == ("australian", False)
    after = json.loads((home / "profile.json").read_text())
    assert before["bell"] and {field: after[field] for field in before} == before | {"bell": False}


@pytest.mark.parametrize("release", RELEASES)
async def test_an_unfinished_solo_game_is_picked_up(tmp_path, release):
    kept = fixtures.load(release, "data_embedded.json.xz")["home"]
    terminal_home.restore(tmp_path, kept, kept["url"])
    assert await terminal_home.hand_shown(await terminal_home.start(tmp_path, "solo")) == kept["solo hand"]
