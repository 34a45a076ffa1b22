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


def without_new_fields(now, then):
    if isinstance(then, dict):
        return {name: without_new_fields(now[name], value) for name, value in then.items()}
    if isinstance(then, list):
        return [without_new_fields(*pair) for pair in zip(now, then, strict=True)]
    return now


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
    status, record = await club.record(expected["record"]["id"])
    assert (status, record) == (200, expected["record"] | {"sides": [[0, 2], [1, 3]]})
    assert verify(expected["record"]).outcome == "conceded"
    for path, answer in expected["answers"].items():
        status, now = await club.api(f"GET {path}")
        assert (status, without_new_fields(now, answer)) == (200, answer)
    assert (await club.signed_in(**expected["credentials"])).user["username"]
    await club.close()
