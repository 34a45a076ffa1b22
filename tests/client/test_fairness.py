import copy

import pytest

from fivehundred_client.fairness import Receipts
from tests.client.players import hear
from tests.records import ENTROPY, served_record

RECORD = served_record(2)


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


def watched(*, sent=ENTROPY[0], held=ENTROPY[0], unbroken=True, commitment=None, set_deals=False):
    """What a client keeps that `sent` randomness, was told what the server `held`, and saw the deal."""
    receipts, first = Receipts(), RECORD["hands"][0]
    view = {"phase": "waiting", "commitment": commitment or RECORD["shuffle"]["commitment"], "set": set_deals}
    update = {"table": "t", "view": view, "you": {"seat": 0}, "events": []}
    receipts.see(update)
    receipts.note_sent("t", sent)
    receipts.see(update | {"you": {"seat": 0, "entropy": held}})
    update |= {"view": view | {"phase": "auction"}, "you": {"seat": 0, "hand": first["hands"][0]}}
    dealt = {"events": [{"type": "dealt", "dealer": first["dealer"]}]}
    receipts.see(update | (dealt if unbroken else {"history": {}}))
    return receipts


def altered(hand=None, **shuffle):
    record = copy.deepcopy(RECORD)
    record["shuffle"] |= shuffle
    record["hands"][-1] |= hand or {}
    return record


LAST = RECORD["hands"][-1]


@pytest.mark.parametrize(
    ("receipts", "record", "why"),
    [
        (watched(commitment="ab" * 32), RECORD, "not the one that you were shown"),
        (watched(), altered(secret="00" * 32), "not the one that it committed to"),
        (watched(), altered(secret=None, commitment=None), "not the one that it committed to"),
        (watched(), altered(entropy=[None] * 4), "your randomness is not in the record"),
        (watched(), altered(set_hands=3), "set deals"),
        (watched(), altered({"dealer": (LAST["dealer"] + 1) % 4}), "deal 2 has the wrong dealer"),
        (watched(), altered({"hands": LAST["hands"][::-1]}), "cards of deal 2 do not follow"),
        (watched(), RECORD | {"hands": []}, "lacks a deal that you were given"),
        (Receipts(), altered(entropy=["ff"] * 4), "cards of deal 1 do not follow"),
        (Receipts(), altered({"hands": None}), "incomplete"),
    ],
)
def test_a_server_that_cheats_is_caught(receipts, record, why):
    fair, message = receipts.check("t", record)
    assert not fair and why in message


@pytest.mark.parametrize(
    ("receipts", "record", "proved"),
    [
        (
            watched(),
            RECORD,
            "every deal and dealer follows from the commitment you saw, and your randomness.",
        ),
        (
            watched(set_deals=True),
            altered(set_hands=1),
            "the host chose the first 1 of 2 deals. The rest follow",
        ),
        (watched(set_deals=True), altered(set_hands=5), "no shuffle to check: the host chose every deal"),
        (Receipts(), RECORD, "the record's own commitment. No randomness from this device"),
    ],
)
def test_it_says_what_was_proved(receipts, record, proved):
    fair, message = receipts.check("t", record)
    assert fair and proved in message
    assert ("commitment" in message) == ("A commitment is a fingerprint" in message)


@pytest.mark.parametrize("circumstances", [{"held": ENTROPY[0]}, {"held": "0e", "unbroken": False}])
def test_ready_from_another_device_or_a_seat_lost_while_away_is_no_alarm(circumstances):
    receipts = watched(sent="0e", **circumstances)
    fair, message = receipts.check("t", RECORD)
    assert fair and "No randomness from this device" in message


@pytest.mark.parametrize(
    "options", [{}, {"kitty": 5}, {"kitty": 6}, *({"players": players} for players in (2, 3, 5, 6))], ids=str
)
def test_the_clients_shuffle_is_the_engines(options):
    fair, message = Receipts().check("t", served_record(2, **options))
    assert fair and "every deal and dealer follows" in message


def test_a_pile_turned_over_is_caught():
    record = served_record(1, players=2)
    record["hands"][0]["piles"][1][4].reverse()
    fair, message = Receipts().check("t", record)
    assert not fair and "cards of deal 1 do not follow" in message
