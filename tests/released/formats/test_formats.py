"""Data keeps opening. Each numbered folder is a data directory as that format wrote it: never edit one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fivehundred import verify
from tests.server.club import Club
from tests.server.guests import Guest

SAMPLES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
async def test_a_stored_data_directory_opens_whole(sample, embedded):
    expected = json.loads((sample / "expected.json").read_text())
    embedded.data_dir.mkdir()
    for name in ("live", "archive"):
        with closing(sqlite3.connect(embedded.data_dir / f"{name}.db")) as db:
            db.executescript((sample / f"{name}.sql").read_text())
            if name == "live":
                tables = [table for (table,) in db.execute("SELECT id FROM tables")]
    club = Club(embedded)
    club.now = expected["now"]
    await club.open()
    assert [(await club.state(table)).id for table in tables] == tables

    player = Guest(expected["token"], expected["user"])
    player.table = expected["table"]
    player = await club.window(player)
    assert {field: player.view[field] for field in expected["view"]} == expected["view"]
    assert player.you["hand"] == expected["hand"]
    assert [line["text"] for line in player.updates[0]["history"]["chat"]] == ["Good luck"]
    assert await club.record(expected["record"]["id"]) == (200, expected["record"])
    assert verify(expected["record"]).outcome == "conceded"
    for path, answer in expected["answers"].items():
        assert await club.api(f"GET {path}") == (200, answer)
    assert (await club.signed_in(**expected["credentials"])).user["username"]
    await club.close()
