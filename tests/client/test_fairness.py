import copy

import pytest

from fivehundred_client.fairness import Receipts
from fivehundred_words import m, sentences
from tests.client.players import hear
from tests.records import ENTROPY, served_record

RECORD = served_record(2)


def proved(proof, deals=2, chosen=0):
    detail = sentences(m.shuffle.follows(deals=deals), m.shuffle.proof(proof=proof))
    return True, str(sentences(m.shuffle.checked(set=chosen), detail))


def failed(fault, deal=0):
    return False, str(m.shuffle.failed(fault=fault, deal=deal))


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
        assert await client.check_fairness(table) == proved("own", deals=1)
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
        (watched(commitment="ab" * 32), RECORD, failed("commitment")),
        (watched(), altered(secret="00" * 32), failed("secret")),
        (watched(), altered(secret=None, commitment=None), failed("secret")),
        (watched(), altered(entropy=[None] * 4), failed("randomness")),
        (watched(), altered(set_hands=3), failed("set")),
        (watched(), altered({"dealer": (LAST["dealer"] + 1) % 4}), failed("dealer", 2)),
        (watched(), altered({"hands": LAST["hands"][::-1]}), failed("cards", 2)),
        (watched(), RECORD | {"hands": []}, failed("missing")),
        (Receipts(), altered(entropy=["ff"] * 4), failed("cards", 1)),
        (Receipts(), altered({"hands": None}), failed("incomplete")),
    ],
)
def test_a_server_that_cheats_is_caught(receipts, record, why):
    assert receipts.check("t", record) == why


@pytest.mark.parametrize(
    ("receipts", "record", "found"),
    [
        (watched(), RECORD, proved("own")),
        (watched(set_deals=True), altered(set_hands=1), proved("own", deals=1, chosen=1)),
        (watched(set_deals=True), altered(set_hands=5), (True, str(m.shuffle.not_checked(why="all_set")))),
        (Receipts(), RECORD, proved("none")),
    ],
)
def test_it_says_what_was_proved(receipts, record, found):
    assert receipts.check("t", record) == found


def test_a_brief_check_leaves_out_the_detail_but_never_a_fault():
    assert watched().check("t", RECORD, "fr", brief=True) == (True, m.shuffle.checked(set=0).text("fr"))
    assert watched().check("t", altered(secret="00" * 32), brief=True) == failed("secret")


@pytest.mark.parametrize("circumstances", [{"held": ENTROPY[0]}, {"held": "0e", "unbroken": False}])
def test_ready_from_another_device_or_a_seat_lost_while_away_is_no_alarm(circumstances):
    receipts = watched(sent="0e", **circumstances)
    assert receipts.check("t", RECORD) == proved("seen")


@pytest.mark.parametrize(
    "options", [{}, {"kitty": 5}, {"kitty": 6}, *({"players": players} for players in (2, 3, 5, 6))], ids=str
)
def test_the_clients_shuffle_is_the_engines(options):
    record = served_record(2, **options)
    assert Receipts().check("t", record) == proved("none", len(record["hands"]))


def test_the_same_dealer_may_deal_again_only_under_that_rule():
    record = served_record(12, redealer="same", minimum_bid=7, misere="off", no_trumps=False, target="none")
    assert Receipts().check("t", record) == proved("none", len(record["hands"]))
    thrown_in = [hand["ended_by"] for hand in record["hands"]].index("passes") + 1
    record["rules"]["redealer"] = "next"
    assert Receipts().check("t", record) == failed("dealer", thrown_in + 1)


def test_a_pile_turned_over_is_caught():
    record = served_record(1, players=2)
    record["hands"][0]["piles"][1][4].reverse()
    assert Receipts().check("t", record) == failed("cards", 1)
