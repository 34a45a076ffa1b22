"""`auth.protocol` is the least version that a program needs, and nothing else depends on it."""

import pytest
import socketio

from fivehundred import Rules
from fivehundred_client import Client, Refused


@pytest.mark.parametrize("needed", [None, 1, 2, 3])
async def test_every_connection_sees_every_table_with_its_rules_in_full(club, needed):
    guest = await club.guest(protocol=needed)
    await (await club.guest()).do("table.create", rules="players=3")
    (row,) = (await guest.do("lobby.watch"))["tables"]
    assert row["rules"] == Rules(players=3).to_dict()
    await guest.do("table.join", table=row["table"])


async def test_a_program_that_needs_a_later_server_is_told_so(club):
    with pytest.raises(Refused, match="speaks protocol 3, and your program needs a later one"):
        await Client(club.url, (await club.guest()).token, protocol=4).connect()


@pytest.mark.parametrize("senseless", ["2", 0, True])
async def test_a_senseless_version_is_refused(club, senseless):
    with pytest.raises(socketio.exceptions.ConnectionError):
        await club.guest(protocol=senseless)
