"""Well-formed commands in any order, from anyone, at live tables."""

import random
from collections import Counter

import pytest
from msgspec.structs import fields

from fivehundred import Bid, Card, Deal, Rules
from fivehundred_server.protocol.commands import COMMANDS
from fivehundred_server.tables.log import codec
from fivehundred_server.tables.runtime.jobs import Job
from fivehundred_server.tables.views import view
from tests.deals import as_json
from tests.server.sockets.raw import code

STEPS = 250
AT_TABLE = [name for name, shape in COMMANDS.items() if "table" in shape.__struct_fields__]
# Without more of these, few games would begin or go on.
OFTEN = ["table.join", "table.ready", "table.resume", "table.watch", "answer", "offer"] * 3


def shuffled(rng):
    pack = rng.sample(Rules().pack, 43)
    return as_json(Deal(rng.randrange(4), tuple(pack[n : n + 10] for n in range(0, 40, 10)), pack[40:]))


def any_command(rng, table, users):
    seat = rng.randrange(4)
    asker = table.seats[seat] and table.seats[seat].asked_by
    values = {
        "table": table.id,
        "seat": seat,
        "seats": [seat, rng.randrange(4)],
        "turn": rng.choice([table.turn] * 6 + [table.turn - 1, -1, 10**30]),
        "bid": rng.choice(list(Bid)).value,
        "card": rng.choice(list(Card)).value,
        "cards": [card.value for card in rng.choices(list(Card), k=rng.randrange(5))],
        "kind": rng.choice(["claim", "take_back", "take_back", "concede"]),
        "offer": table.offer.id if table.offer else rng.choice([0, table.seq, 10**30]),
        "user": asker.id if asker else rng.choice(users).id,
        "rules": rng.choice(["classic", "australian", "hands=1", "kitty=5"]),
        "turn_seconds": rng.choice([0, 2.5, 45]),
        "pace": rng.choice(["normal", "relaxed"]),
        **{name: rng.choice("SCDH") for name in ("suit", "joker_suit")},
        **{name: rng.random() < 0.7 for name in ("accept", "private", "spectators", "take_backs", "hints")},
        **{"text": "Hello", "key": "k", "level": "steady", "name": "Friday", "entropy": "a1"},
        **{"rated": rng.random() < 0.1, "ready": rng.random() < 0.7},
    }
    name = rng.choice(AT_TABLE + OFTEN)
    return name, {f.name: values[f.name] for f in fields(COMMANDS[name]) if f.required or rng.random() < 0.3}


def legal_move(rng, table):
    you = view.you(table, table.game.to_act)
    legal, at = you.legal, {"table": table.id, "turn": table.turn}
    if not legal:
        return "table.resume", {"table": table.id}
    if legal.bids:
        return "bid", at | {"bid": rng.choice([Bid.PASS, rng.choice(legal.bids)]).value}
    if legal.discard:
        return "discard", at | {"cards": [card.value for card in rng.sample(you.hand, legal.discard)]}
    card = rng.choice(legal.cards)
    suit = rng.choice(legal.suits).value if card.value == "JK" and legal.suits else None
    return "play", at | {"card": card.value, "suit": suit}


async def new_table(rng, users, private):
    rules = {"hands": rng.choice([1, 2])}
    deals, pace = [shuffled(rng) for _ in range(6)], rng.choice(["normal", "relaxed"])
    table = (await users[0].do("table.create", private=private, rules=rules, deals=deals, pace=pace))["table"]
    players = rng.sample(users, rng.randint(1, 4))
    for user in players:
        await user.do("table.join", table=table)
    if rng.random() < 0.7:
        await users[0].do("table.fill", table=table)
        for user in players:
            await user.do("table.ready", table=table)
    return table


async def settled(club, table):
    """Comings and goings are noted a moment after the command that causes them."""
    await club.server.rooms.do(table, Job.PRESENCE)
    return await club.state(table)


async def replayed(club, table_id):
    *_, table = codec.replay(table_id, await club.server.store.read(table_id, 0))
    return table


@pytest.mark.parametrize("seed", range(4))
async def test_no_order_of_commands_breaks_a_table(club, dial, seed):
    rng, answers = random.Random(seed), Counter()
    users = [await dial.user(club.url) for _ in range(5)]
    table_id = await new_table(rng, users, private=bool(seed % 2))
    for _ in range(STEPS):
        if rng.random() < 0.15:
            await club.wait(seconds=rng.choice([1, 2, 3] * 6 + [46]))
        before = await settled(club, table_id)
        to_act = before.people.get(before.game.to_act)
        if to_act and rng.random() < 0.4:
            user = next(user for user in users if user.id == to_act.person.id)
            name, given = legal_move(rng, before)
        else:
            user, (name, given) = rng.choice(users), any_command(rng, before, users)
        ack = await user.send(name, **given)
        answers[code(ack)] += 1
        after = await settled(club, table_id)
        assert code(ack) != "unavailable", (name, given)
        assert ack["ok"] or after == before, (name, given, ack)
        if "table" in ack or rng.random() < (0.1 if after.over else 0.005):
            assert await replayed(club, table_id) == after
            table_id = ack.get("table") or await new_table(rng, users, private=rng.random() < 0.5)
    assert await replayed(club, table_id) == await club.state(table_id)
    assert min(answers["ok"], answers["forbidden"]) > STEPS / 10
