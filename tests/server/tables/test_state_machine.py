"""Every command, from every kind of user, at every kind of table, as time passes and connections drop."""

from contextlib import suppress
from random import Random

import pytest

from tests.deals import as_json, deal
from tests.server.simulation import AT_TABLE, DEPTH, simulated
from tests.server.tables.machine import FIELDS, NobodyMayWatch, TableMachine

TABLES, STEPS = 5 * DEPTH, 30


def commands(names):
    return {name if name in FIELDS else f"table.{name}" for name in names.split()}


PLAYING = commands("watch unwatch bid discard play go_on offer chat")
LIVE = AT_TABLE - commands("auto_play")
PUBLIC = LIVE - commands("pause resume")
ALLOWED = {
    "private": LIVE,
    "slow": AT_TABLE - commands("go_on"),
    "public": PUBLIC,
    "quick": PUBLIC - commands("knock answer_knock"),
    "rated": LIVE - commands("add_bot fill ask_seat answer_seat hint"),
    "tournament": PLAYING | commands("join leave ready answer back stand_in"),
    "daily": PLAYING,
    "practice": LIVE
    - commands("ready change_seat swap draw add_bot fill invite knock answer_knock go_on answer"),
}
# The rest are refused, but for these, which may ask for what is already so.
MAY_BE_IDLE = {
    "quick": commands("knock answer_knock"),
    "rated": commands("add_bot fill answer_seat"),
    "slow": commands("go_on"),
    "daily": commands("join leave"),
    "practice": commands("ready change_seat add_bot fill knock answer_knock go_on"),
}


def casual(world, rng, users, kind):
    count = rng.choice([4, 4, 2, 3, 5, 6] if kind != "rated" else [4, 4, 2, 3])
    table = users[0].do(
        "table.create",
        rules=f"hands={rng.choice([1, 2, 5, 5])}, players={count}",
        rated=kind == "rated",
        private=kind == "private" or (kind in ("rated", "slow") and rng.random() < 0.5),
        slow=kind == "slow",
        turn_seconds=rng.choice([0, 20, 20]) * (180 if kind == "slow" else 1),
        pace=rng.choice(["instant", "normal", "relaxed", "relaxed"]),
    )["table"]
    players = users[:count] if kind == "rated" else rng.sample(users, min(count, rng.choice([1, 2, 3, 4, 4])))
    for user in players:
        user.do("table.join", table=table)
    return table


def quick(world, rng, users, _):
    rules = f"hands=2, players={rng.choice([3, 4])}"
    acks = [
        user.do("table.quick", rules=rules, ready=False) for user in rng.sample(users, rng.choice([2, 3, 3]))
    ]
    table, pace = acks[-1]["table"], rng.choice(["normal", "relaxed", "relaxed"])
    for user in users:  # Whichever is the host.
        user.send("table.configure", table=table, pace=pace)
    return table


def tournament(world, rng, users, _):
    settings = {"format": rng.choice(["progressive", "duplicate"]), "pace": rng.choice(["normal", "relaxed"])}
    night = users[0].do("tournament.create", rounds=1, hands=2, turn_seconds=20, **settings)["tournament"]
    for user in rng.sample(users, rng.choice([2, 3, 4])):
        user.do("tournament.enter", tournament=night)
    users[0].do("tournament.start_round", tournament=night, round=1)
    tables = world.get(f"/api/tournaments/{night}")["tables"]
    return next(each["table"] for each in tables if any(user.id in each["seats"] for user in users))


def daily(world, rng, users, _):
    world.restart(down_for=24 * 60 * 60)
    pace = rng.choice(["instant", "relaxed"])
    return world.call("POST /api/daily", rng.choice(users[:-1]), pace=pace)[1]["you"]["table"]


def practice(world, rng, users, _):
    deals, pace = [as_json(deal())], rng.choice(["instant", "relaxed"])
    again = {"scores": [0, 0], "levels": ["novice"] * 4}
    seat = rng.randrange(4)
    if rng.random() < 0.3:  # By chance alone, the player seldom outbids three bots.
        seat, again["moves"], again["step"] = 0, [{"bid": bid} for bid in ("6S", "PASS", "PASS", "PASS")], 4
    return users[0].do("table.create", deals=deals, seat=seat, practice=again, pace=pace)["table"]


def test_the_machine_knows_every_command():
    assert FIELDS.keys() == AT_TABLE


@pytest.mark.slow
@pytest.mark.parametrize("kind", ALLOWED)
def test_every_command_in_any_order(embedded, kind):
    make = {"quick": quick, "tournament": tournament, "daily": daily, "practice": practice}.get(kind, casual)
    reach, refused = set(), AT_TABLE - ALLOWED[kind] - MAY_BE_IDLE.get(kind, set())

    def having(outcome):
        return {name for at, name, came in reach if (at, came) == (kind, outcome)}

    with simulated(embedded, kind) as world:
        names = ("Ada", "Ben", "Cleo", "Dev", "Eve")
        users = [world.user(name, account=True, deltas=n % 2 == 0) for n, name in enumerate(names)]
        users += [world.user("Guest"), world.user("Guest", deltas=True)]
        users += [world.user("Program", account=True, bot=True)]
        # It goes on until it has reached everything, so that no change to the server's chance can fail it.
        for seed in range(30 * TABLES):
            if seed >= TABLES and having("effect") >= ALLOWED[kind] and having("refused") >= refused:
                break
            print(f"Table {seed}. Yet to reach: {sorted(ALLOWED[kind] - having('effect'))}")
            rng = Random(f"{kind} {seed}")
            table = make(world, rng, users, kind)
            for user in users:
                user.send("table.watch", table=table)
            with suppress(NobodyMayWatch):
                machine = TableMachine(world, rng, users, table, reach)
                for _ in range(STEPS):
                    machine.step()
                machine.finish()

    assert having("effect") == ALLOWED[kind]
    assert having("idle") - ALLOWED[kind] <= MAY_BE_IDLE.get(kind, set())
    assert having("refused") >= refused
