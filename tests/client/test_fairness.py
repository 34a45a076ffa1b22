import copy

import pytest

from fivehundred_client.fairness import Receipts
from tests.client.players import hear
from tests.records import ENTROPY, served_record

RECORD = served_record(1)


async def test_quick_play_and_a_rematch_add_randomness_that_the_record_then_holds(server, connect):
    client = await connect(server.url, "Ada")
    table = (await client.send("table.quick"))["table"]
    await client.send("table.configure", table=table, pace="instant")
    await client.send("table.ready", table=table)
    await client.send("table.ready", table=table)
    await client.send("table.fill", table=table)
    for _ in range(2):
        update = await hear(
            client, "update", lambda u, table=table: u["table"] == table and u["you"]["legal"]
        )
        await client.send("offer", table=table, turn=update["view"]["turn"], kind="concede")
        await hear(client, "update", lambda u: u["view"]["phase"] == "over")
        fair, message = await client.check_fairness(table)
        assert fair and "your randomness" in message
        table = (await client.send("table.rematch", table=table))["table"]


@pytest.mark.parametrize(
    ("seen", "changed", "why"),
    [
        ("ab" * 32, {}, "not the one that you were shown"),
        (None, {"secret": "00" * 32}, "not the one that it committed to"),
        (None, {"secret": None, "commitment": None}, "not the one that it committed to"),
        (None, {"entropy": [None] * 4}, "your randomness is not in the record"),
        (None, {"set_hands": 3}, "set deals"),
    ],
)
def test_a_server_that_cheats_is_caught(seen, changed, why):
    record, receipts = copy.deepcopy(RECORD), Receipts()
    view = {"phase": "waiting", "commitment": seen or record["shuffle"]["commitment"]}
    receipts.see({"table": "t", "view": view})
    receipts.give("t", ENTROPY[0])
    record["shuffle"] |= changed
    fair, message = receipts.check("t", record)
    assert not fair and why in message
