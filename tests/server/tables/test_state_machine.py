"""Every command, from every kind of user, in any order, with time passing and connections dropping."""

import json
from collections import Counter, defaultdict
from random import Random
from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from fivehundred import Bid, Card
from fivehundred.bots import Steady
from fivehundred.bots.protocol_adapter import command_for
from fivehundred_server.clock import HOUR, SECOND
from fivehundred_server.protocol import limits
from fivehundred_server.protocol.commands import COMMANDS
from fivehundred_server.quotas import Rate
from fivehundred_server.tables.log import codec
from fivehundred_server.tables.model import creation, seating
from fivehundred_server.tables.model.deadlines import yet_to_go_on
from fivehundred_server.tables.runtime import room
from fivehundred_server.tables.views import view
from fivehundred_server.tables.views.actions import ActionLists
from fivehundred_server.tables.views.record import record_of
from tests.server.tables.simulation import Simulation, User

MOST_DEALS, SNAPSHOT_EVERY, TAIL, TABLES_EACH = 3, 16, 4, 2
AT_TABLE = [name for name, shape in COMMANDS.items() if "table" in shape.__struct_fields__ and name != "hint"]
# These change a connection or nothing, and so are not among a table's actions.
UNLISTED = ("table.watch", "table.unwatch", "table.spectators")
KEYED = ("table.swap", "table.draw")
NAMING = ("seat", "user", "accept", "turn")
CHANCE = st.randoms(use_true_random=True)
reached = Counter()


class OneTable(RuleBasedStateMachine):
    def __init__(self, kind):
        super().__init__()
        self.kind = kind
        self.world = Simulation()
        self.world.quotas.new_tables = Rate(self.world.clock, TABLES_EACH, 0, "Enough tables.")
        members = [User(self.world, name, account=True) for name in ("Ada", "Ben", "Cleo", "Dev", "Eve")]
        self.users = [
            *members,
            User(self.world, "Guest", called="Ada"),
            User(self.world, "Program", account=True, bot=True),
        ]
        self.latest, self.seats_seen = {}, defaultdict(set)
        self.deleted, self.left, self.made, self.removals = set(), set(), Counter(), []
        self.table = self.clock = None
        self.sent = Counter({"table.leave": 10, "table.pause": 2})

    @initialize(rng=CHANCE)
    def make_a_table(self, rng):
        host = self.users[0]
        creation.secrets.token_hex = lambda size: rng.randbytes(size).hex()
        rated, clock = self.kind == "rated", rng.choice([0, 20, 20, 20])
        count = 4 if rated else rng.choice([4, 4, 2, 3, 5, 6])
        chosen = {
            "private": rng.random() < (0.3 if rated else 0.8),
            "pace": rng.choice(["normal", "relaxed"]),
        }
        self.id = host.do(
            "table.create", rules=f"hands=1, players={count}", rated=rated, turn_seconds=clock, **chosen
        )["table"]
        self.made[host.id] += 1
        seating._CHANCE = Random(rng.random())
        players = self.users[:4] if rated else rng.sample(self.users, min(count, rng.choice([1, 2, 3, 3, 4])))
        for user in self.users:
            user.do("table.join" if user in players else "table.watch", table=self.id)
        self.look()
        if self.kind != "waiting" and rng.random() < 0.8:
            self.start()
        if rng.random() < 0.6:
            self.drop_or_return(rng)

    @rule(rng=CHANCE)
    def something_happens(self, rng):
        """One rule with weights of its own: left to choose among many, Hypothesis seldom finishes a game."""
        for _ in range(3):
            self.choose(rng)(rng)

    def choose(self, rng):
        playing = self.table.started and not self.table.over
        weights = {
            self.send_what_is_listed: 5,
            self.send_anything: 2,
            self.drop_or_return: 2,
            self.resend_an_old_removal: 2 * bool(self.removals),
            self.start: (0.2 if self.kind == "waiting" else 2) * (not self.table.started),
            self.move: 3 * playing,
            self.offer: 4 * playing,
            self.let_time_pass: 2 * playing,
            self.delete_or_rematch: 20 if self.table.over else 0.3,
        }
        return rng.choices(list(weights), list(weights.values()))[0]

    # What people do.

    def send_what_is_listed(self, rng):
        # A cheat is one user's commands in a row.
        users = (
            self.users
            if rng.random() < 0.4
            else [rng.choice([self.users[0], rng.choice(self.users), *self.to_act() * 2])]
        )
        for _ in range(6):
            listed = defaultdict(list)
            for user in users:
                for action in self.actions(user) or ():
                    listed[action["command"]].append((user, action))
            if listed:
                user, action = rng.choice(
                    listed[min(listed, key=lambda name: rng.random() * (1 + self.sent[name]))]
                )
                self.sent[action["command"]] += 1
                fields = {name: action[name] for name in NAMING if name in action}
                if needs := action.get("needs"):
                    name = rng.choice(needs)
                    fields |= {name: self.values(rng)[name]}
                self.send(
                    user,
                    action["command"],
                    fields | ({"key": str(rng.random())} if action["command"] in KEYED else {}),
                )

    def send_anything(self, rng):
        for _ in range(4):
            values, name = self.values(rng), rng.choice(AT_TABLE)
            shape = [field for field in msgspec.structs.fields(COMMANDS[name]) if field.name != "table"]
            given = [f.name for f in shape if f.required or f.name == "key" or rng.random() < 0.2]
            given += ["seat"] * (name == "table.remove" and "user" not in given)
            self.send(rng.choice(self.users), name, {field: values[field] for field in given})

    def start(self, _=None):
        if not self.table.started and (people := self.seated()):
            self.send(people[0], "table.fill", {})
            for user in people:
                self.send(user, "table.watch", {})
                self.send(user, "table.ready", {})

    def move(self, rng):
        passing = rng.random() < 0.4
        for _ in range(22 if passing else 7):
            game = self.table.game
            if users := self.to_act():
                move = Steady().choose(game.knowledge(game.to_act))
                name, fields = command_for(Bid.PASS if passing and isinstance(move, Bid) else move)
                self.send(users[0], name, fields | {"turn": self.table.turn})
            elif waiting := yet_to_go_on(self.table):
                reader = next(u for u in self.users if self.table.seat_of(u.id) == waiting[0])
                self.send(reader, "table.go_on", {"turn": self.table.turn})
            elif not self.table.over:
                self.wait(3)

    def offer(self, rng):
        kind, accept = rng.choice(["claim", "take_back", "concede", "concede"]), rng.random() < 0.5
        for user in rng.sample(self.seated(), min(2, len(self.seated()))):
            self.send(user, "offer", {"turn": self.table.turn, "kind": kind})
            self.wait(1)
            for other in self.seated():
                if (offer := self.table.offer) and self.table.seat_of(other.id) in offer.waiting_for:
                    self.send(other, "answer", {"offer": offer.id, "accept": accept})

    def drop_or_return(self, rng):
        user = rng.choice(self.seated() or self.users)
        if self.id in user.session.tables:
            user.disconnect()
            self.look()
        else:
            self.send(user, "table.watch", {})

    def let_time_pass(self, rng):
        self.wait(rng.choice([1, 7, 25, 130]))

    def wait(self, seconds):
        self.world.wait(self.id, round(seconds * SECOND))
        self.look()

    def resend_an_old_removal(self, rng):
        if self.removals:
            user, fields = rng.choice(self.removals)
            before = {seat.person.id for seat in self.table.seats if seat}
            self.send(user, "table.remove", fields)
            assert before - {seat.person.id for seat in self.table.seats if seat} <= {fields["user"]}

    def delete_or_rematch(self, rng):
        if len(self.users) > 5 and self.seated() and rng.random() < (0.4 if self.table.over else 1):
            self.delete(rng.choice(self.seated()))
        if self.table.over and self.seated():
            self.send(self.seated()[0], "table.rematch", {})
            self.start()

    # What must always hold.

    @invariant()
    def the_log_is_short_and_replays_to_the_same_table(self):
        stored = self.world.run(self.world.store.read(self.id, 0))
        *_, replayed = codec.replay(self.id, stored)
        assert replayed == self.table
        assert len(stored) <= SNAPSHOT_EVERY + TAIL

    @invariant()
    def the_store_lists_the_table_for_its_members_alone(self):
        listed = {u.id for u in self.users if self.id in self.world.run(self.world.store.tables_of(u.id))}
        assert listed == self.table.members

    def check(self, table):
        holders = [seat.person for seat in table.people.values()]
        holders += [seat.successor for seat in table.seats if seat and seat.successor]
        assert len({person.id for person in holders}) == len(holders), "someone has two seats"
        assert all(len(seats) == 1 for seats in self.seats_seen.values()), "someone has seen two hands"
        assert table.over or not self.deleted & table.members, "a deleted user is at the table"
        asking = [table.knocking, *(seat.asked_by for seat in table.seats if seat)]
        assert not {p.id for p in asking if p} & {p.id for p in holders}, "someone with a seat asks for one"
        named = {person.name.lower() for person in holders}
        assert len(named) == len(holders), "two people look the same"
        assert not any(
            table.is_banned(u.id) and (u.id in table.members or self.actions(u) is not None)
            for u in self.users
        )
        assert len(table.game.sheet) <= MOST_DEALS
        assert max(self.made.values()) <= TABLES_EACH
        if table.settings.rated:
            assert all(person.can_be_rated for person in holders)
            assert not table.started or {p.id for p in holders} <= {
                p.id for _, p in table.holders[: len(table.seats)]
            }
        if table.settings.rated and table.game.outcome == "conceded":
            for seat in record_of(table)["leavers"]:
                reached["a leaver in a conceded game"] += 1
                assert table.holders[seat][1].id in self.left or table.side_of(seat) != table.game.winner
        # What viewers were sent came through caches, and this does not.
        lists, shown = ActionLists(table), json.loads(msgspec.json.encode(view.view(table, view.Parts())))
        for user in self.users:
            if (listed := self.actions(user)) is not None:
                assert listed == json.loads(msgspec.json.encode(lists.of(user.person)))
                assert self.latest[user.id]["view"] == shown
                if (number := table.seat_of(user.id)) is not None:
                    assert self.latest[user.id]["you"] == json.loads(
                        msgspec.json.encode(view.you(table, number))
                    )

    def check_the_clock(self, update):
        """A turn's end moves only after a pause or an empty room, and once for each kind of offer."""
        view, events = update["view"], update["events"]
        if self.clock and update["seq"] <= self.clock.seq:
            return
        people = [seat for seat in view["seats"] if seat and not seat["bot"]]
        if not self.clock or self.clock.turn != view["turn"]:
            self.clock = SimpleNamespace(turn=view["turn"], end=None, kinds=set())
        missed = update["seq"] - getattr(self.clock, "seq", 0) > 1
        if missed or view.get("paused") or not any(seat["present"] for seat in people):
            self.clock.end = None
        for kind in {event["kind"] for event in events if event["type"] == "offered"} - self.clock.kinds:
            self.clock.kinds.add(kind)
            self.clock.end = None
        if view["deadline"]:
            assert view["deadline"] == (self.clock.end or view["deadline"]), "a turn was lengthened"
            self.clock.end = view["deadline"]
        self.clock.seq = update["seq"]

    def teardown(self):
        try:
            table = self.table
            if table and table.started and not table.over and table.settings.turn_seconds:
                self.a_table_with_a_clock_and_a_player_ends()
        finally:
            self.world.close()

    def a_table_with_a_clock_and_a_player_ends(self):
        if people := [user for user in self.seated() if not user.person.bot]:
            people[0].do("table.watch", table=self.id)
            people[0].send("table.resume", table=self.id)
            for user in self.users:
                if user is not people[0]:
                    user.disconnect()
            self.world.wait(self.id, HOUR)
            reached["ended by the clock"] += 1
            assert self.world.settled(self.id).over

    # The means.

    def send(self, user, name, fields):
        if user.id in self.deleted:
            return
        before, listed = self.table, self.actions(user)
        ack = user.send(name, table=self.id, **fields)
        code = "ok" if ack["ok"] else ack["error"]["code"]
        assert code != "unavailable", (name, fields)
        changed = self.world.run(self.world.tables.load(self.id)).seq != before.seq
        assert ack["ok"] or not changed, (name, fields, ack)
        if changed:
            reached[name] += 1
        if listed is not None and name.startswith("table.") and name not in UNLISTED:
            is_a_choice = name == "table.remove" and ("seat" not in fields or "ban" in fields)
            if not is_listed(listed, name, fields, seated=before.seat_of(user.id) is not None):
                assert not changed, f"{name} {fields} was not listed"
            elif (
                name != "table.configure"
                and not is_a_choice
                and (name, code) != ("table.rematch", "rate_limited")
            ):
                # The rematch has a life of its own, which may have closed it to them.
                assert ack["ok"] or (name == "table.rematch" and before.rematched), (name, fields, ack)
        if not ack["ok"]:
            return
        self.note(user, name, fields, ack, changed)
        after = self.look()
        if after.seq == before.seq + 1 and name not in ("table.watch", "table.join"):
            user.send(name, table=self.id, **fields)
            assert self.look().seq == after.seq, f"{name} {fields} did something twice"
        if name == "table.rematch":
            self.follow(ack["table"])
        if changed:
            self.wait(0.05)

    def note(self, user, name, fields, ack, changed):
        if changed and name == "table.leave":
            self.left.add(user.id)
        if changed and name == "table.rematch":
            self.made[user.id] += 1
        if changed and name == "table.remove" and "user" in fields and "seat" in fields:
            self.removals.append((user, fields))

    def follow(self, table_id):
        for user in self.users:
            user.disconnect()
            user.send("table.watch", table=table_id)
        self.id, self.clock, self.left, self.removals = table_id, None, set(), []
        self.look()

    def delete(self, user):
        self.world.run(self.world.tables.forget(user.person))
        user.disconnect()
        self.users.remove(user)
        self.deleted.add(user.id)
        self.left.add(user.id)
        self.look()

    def look(self):
        seq, updates = self.table and self.table.seq, []
        self.table = self.world.settled(self.id)
        for user in self.users:
            for kind, data in user.unread:
                if kind == "update" and data["table"] == self.id:
                    self.latest[user.id] = data
                    updates.append(data)
                    if data["you"] and data["you"]["hand"]:
                        self.seats_seen[self.id, user.id].add(data["you"]["seat"])
            user.unread.clear()
        for update in sorted(updates, key=lambda update: (update["seq"], "history" in update)):
            self.check_the_clock(update)
        if updates or self.table.seq != seq:
            self.check(self.table)
        return self.table

    def actions(self, user):
        return self.latest[user.id]["actions"] if self.id in user.session.tables else None

    def to_act(self):
        return [user for user in self.seated() if self.table.seat_of(user.id) == self.table.game.to_act]

    def seated(self):
        return [user for user in self.users if self.table.seat_of(user.id) is not None]

    def values(self, rng):
        table, number = self.table, rng.randrange(len(self.table.seats))
        seat = table.seats[number]
        return {
            **{"seat": number, "seats": [number, rng.randrange(len(table.seats))], "key": str(rng.random())},
            "user": (seat.asked_by or seat.person).id if seat else rng.choice(self.users).id,
            "turn": rng.choice([table.turn] * 6 + [table.turn - 1, -1, 10**30]),
            "bid": rng.choice(list(Bid)).value,
            "call": rng.choice(list(Card)).value,
            "card": rng.choice(list(Card)).value,
            "cards": [card.value for card in rng.choices(list(Card), k=rng.randrange(5))],
            "kind": rng.choice(["claim", "take_back", "concede"]),
            "offer": table.offer.id if table.offer else rng.choice([0, table.seq, 10**30]),
            "rules": rng.choice(["hands=1", "australian, hands=1", "kitty=5, hands=1", "players=3, hands=1"]),
            "turn_seconds": rng.choice([0, 2.5, 45]),
            "pace": rng.choice(["normal", "relaxed"]),
            **{name: rng.choice("SCDH") for name in ("suit", "joker_suit")},
            **{
                name: rng.random() < 0.6
                for name in ("accept", "private", "spectators", "take_backs", "hints", "ban")
            },
            **{
                "text": "Hello",
                "level": "steady",
                "name": "Friday",
                "entropy": "a1",
                "partners": rng.choice(["keep", "rotate"]),
            },
            **{"rated": rng.random() < 0.3, "ready": rng.random() < 0.7},
        }


def is_listed(actions, name, fields, seated):
    if name == "table.join" and seated:
        fields = {}  # Who is seated keeps that seat.
    for action in (action for action in actions if action["command"] == name):
        if name == "table.remove" and "seat" not in fields and "needs" in action:
            return True
        if name == "table.remove" and "seat" in action:  # Either names whom to remove.
            action = {field: action[field] for field in ("seat", "user") if field in fields}
        if all(action.get(field) == fields.get(field) for field in NAMING):
            return True
    return False


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "DEALS_IN_A_GAME", MOST_DEALS)
    monkeypatch.setattr(codec, "SNAPSHOT_EVERY", SNAPSHOT_EVERY)
    monkeypatch.setattr(room, "_MOST_UPDATES_AT_ONCE", TAIL)
    monkeypatch.setattr(creation, "secrets", SimpleNamespace())  # Each run deals from its own seed,
    monkeypatch.setattr(seating, "_CHANCE", None)  # and draws from it.


@pytest.mark.parametrize("kind", ["waiting", "friendly", "rated"])
def test_the_table_as_a_whole(small_limits, kind):
    reached.clear()
    run_state_machine_as_test(
        lambda: OneTable(kind),
        settings=settings(
            max_examples=20,
            stateful_step_count=8,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    # A run that stopped reaching the table would hold every invariant.
    assert len([name for name in AT_TABLE if reached[name]]) >= len(AT_TABLE) // 2, reached
