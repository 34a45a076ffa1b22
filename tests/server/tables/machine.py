"""People at one table, and its rematches, who send every command in any order."""

from collections import defaultdict

from fivehundred import Bid, Card
from tests.server.simulated_clients import any_move, assert_same
from tests.server.simulation import HEARTBEAT_SECONDS
from tests.server.tables.promises import Promises, is_listed, seat_of

# A field that ends in "?" is sent now and then.
FIELDS = {
    "table.join": "seat?", "table.watch": "", "table.unwatch": "", "table.leave": "",
    "table.ready": "entropy?", "table.change_seat": "seat", "table.swap": "seats key", "table.draw": "key",
    "table.add_bot": "seat level?", "table.fill": "level?", "table.remove": "seat? user ban?",
    "table.spectators": "", "table.readmit": "user", "table.invite": "user", "table.go_on": "turn",
    "table.configure": "name? private? rules? turn_seconds? pace? spectators? take_backs? hints? rated?"
    " call_link? slow?",
    "table.auto_play": "on?",
    "table.rematch": "ready? partners?", "table.back": "", "table.stand_in": "seat", "table.pause": "",
    "table.resume": "", "table.knock": "", "table.answer_knock": "user accept", "table.ask_seat": "seat",
    "table.answer_seat": "seat user accept", "bid": "turn bid", "discard": "turn cards joker_suit? call?",
    "play": "turn card suit?", "hint": "turn", "offer": "turn kind", "answer": "offer accept",
    "chat": "text key",
}  # fmt: skip
_ASKING = {"table.knock": "knocked", "table.ask_seat": "seat_asked"}
NOT_SENT = ("command", "needs", "label", "note", "caution")
# These change no table, and so are not among its actions.
UNLISTED = ("table.watch", "table.unwatch", "table.spectators")


class TableMachine:
    """It adds to `reach` each kind of table, command and outcome: `effect`, `idle` or `refused`."""

    def __init__(self, world, rng, users, table, reach):
        self.world, self.rng, self.users, self.reach = world, rng, users, reach
        self.table, self.sent = Promises(table), defaultdict(int, {"table.leave": 10})
        self.removals = []
        self.look()
        self.is_quick = "offer_bots_at" in self.view

    @property
    def view(self):
        return self.table.view

    @property
    def phase(self):
        return self.view["phase"]

    @property
    def kind(self):
        settings = self.view["settings"]
        special = next((each for each in ("tournament", "daily", "practice") if each in self.view), None)
        special = special or (settings["slow"] and "slow")
        if special or (self.is_quick and not (settings["private"] or settings["rated"])):
            return special or "quick"
        is_rated = settings["rated"] or "unrated" in self.view
        return "rated" if is_rated else "private" if settings["private"] else "public"

    def step(self):
        playing = self.phase not in ("waiting", "over")
        weights = {
            self.send_what_is_listed: 5,
            self.send_anything: 3,
            self.drop_or_return: 2,
            self.look_from_another_device: 0.5,
            self.resend_an_old_removal: bool(self.removals),
            self.start: 2.5 * (self.phase == "waiting"),
            self.move: 5 * playing,
            self.offer: 3 * playing,
            self.ask_for_a_seat: 0.6,
            self.be_sociable: 1.5,
            self.let_time_pass: 1,
            self.check_turns: 0.3,
            self.restart: 0.15,
            self.lose_someone: 0.15,
            self.rematch: 5 * (self.phase == "over"),
        }
        self.rng.choices(list(weights), list(weights.values()))[0]()

    def send_what_is_listed(self):
        rng = self.rng
        # A cheat is one user's commands in a row.
        users = self.users if rng.random() < 0.6 else [rng.choice([*self.users, *self.seated() * 2])]
        for _ in range(4):
            listed = defaultdict(list)
            for user, update in self.watchers(users):
                for action in update["actions"]:
                    listed[action["command"]].append((user, action))
            if listed:
                name = min(listed, key=lambda name: rng.random() * (1 + self.sent[name]))
                self.sent[name] += 1
                user, action = rng.choice(listed[name])
                fields = {field: value for field, value in action.items() if field not in NOT_SENT}
                chosen = [rng.choice(action["needs"])] if "needs" in action else []
                self.send(user, name, **fields, **self.values(chosen + ["key"] * ("key" in FIELDS[name])))

    def send_anything(self):
        for name in self.rng.sample(list(FIELDS), 6):
            given = [f.strip("?") for f in FIELDS[name].split() if "?" not in f or self.rng.random() < 0.2]
            user = self.rng.choice(self.users + self.seated())
            self.send(user, name, **self.values(given))

    def start(self):
        for user in self.users[: self.rng.choice([0, 3, 8])]:
            if None in self.view["seats"]:
                self.send(user, "table.join")
        knocker = self.rng.choice(self.users)
        for user in self.seated():
            for name in ("table.watch", "table.fill"):
                self.send(user, name)
        if self.rng.random() < 0.4 and self.send(knocker, "table.knock")["ok"]:
            for user in self.seated():
                self.send(user, "table.answer_knock", user=knocker.id, **self.values(["accept"]))
        for user in self.seated():
            self.send(user, "table.ready")

    def move(self):
        bid = self.rng.choice(["PASS", "PASS", "8H", "9H", "MIS"])
        for _ in range(self.rng.choice([1, 5, 15, 50])):
            acting = self.view.get("waiting_for") or [self.view["to_act"]]
            user = next((u for u in self.seated() if seat_of(self.view, u) in acting), None)
            if self.phase == "over" or self.view.get("paused"):
                return
            if not (user and user.at(self.table.table)):
                self.wait(4)
            elif self.phase == "scored":
                self.send(user, "table.go_on", turn=self.view["turn"])
            elif self.rng.random() < 0.15:
                ack = self.send(user, "hint", turn=self.view["turn"])
                assert ack["ok"] == self.view["settings"]["hints"], ack
                if ack["ok"]:
                    assert self.send(user, ack["hint"].pop("command"), turn=self.view["turn"], **ack["hint"])[
                        "ok"
                    ]
            else:
                name, fields = any_move(user.at(self.table.table), bid)
                assert self.send(user, name, **fields)["ok"], (name, fields)

    def offer(self):
        kind, accept = self.rng.choice(["claim", "take_back", "concede", "concede"]), self.rng.random() < 0.5
        for user in self.rng.sample(self.seated(), min(2, len(self.seated()))):
            self.send(user, "offer", turn=self.view["turn"], kind=kind)
            self.wait(1)
            for other in self.seated():
                if (offer := self.view.get("offer")) and seat_of(self.view, other) in offer["waiting_for"]:
                    assert self.send(other, "answer", offer=offer["id"], accept=accept)["ok"]

    def be_sociable(self):
        user = next((user for user in self.users if user.id == self.view["host"]), self.users[0])
        self.send(user, "table.spectators")
        for partner in user.do("partner.list")["partners"][:3]:
            self.send(user, "table.invite", user=partner["id"])
        user, _ = self.rng.choice(self.watchers(self.users))
        assert self.send(user, "chat", **self.values(["text", "key"]))["ok"]
        self.send(user, "table.unwatch")
        self.send(user, "table.watch")

    def ask_for_a_seat(self):
        for owner in self.rng.sample(self.seated(), min(1, len(self.seated()))):
            asker, seat = self.rng.choice(self.users), seat_of(self.view, owner)
            owner.disconnect()
            self.look()
            self.send(asker, "table.ask_seat", seat=seat)
            for user in self.seated()[: self.rng.randrange(3)]:
                self.send(user, "table.answer_seat", seat=seat, user=asker.id, **self.values(["accept"]))

    def drop_or_return(self):
        user = self.rng.choice(self.seated() + self.users[:1] + self.rng.sample(self.users, 2))
        if user.at(self.table.table):
            user.disconnect()
            self.look()
        else:
            self.send(user, "table.watch")

    def look_from_another_device(self):
        for user, _ in self.watchers(self.users):
            twin = user.twin()
            if twin.send("table.watch", table=self.table.table)["ok"]:
                self.look()
                fresh, followed = twin.at(self.table.table), user.at(self.table.table)
                assert all(
                    fresh[part] == followed[part] for part in ("seq", "view", "you", "actions", "prompts")
                )
            twin.disconnect()

    def resend_an_old_removal(self):
        user, fields = self.rng.choice(self.removals)
        before = self.seated()
        if user in self.users:
            self.send(user, "table.remove", **fields)
            assert {each.id for each in before if each not in self.seated()} <= {fields["user"]}

    def let_time_pass(self):
        self.wait(self.rng.choice([1, 7, 25, 130, 130]))
        if self.phase != "waiting" and self.rng.random() < 0.5:
            self.move()

    def restart(self):
        before, watching = self.view, self.watchers(self.users)
        self.world.restart()
        self.table.excuse_restart(self.world.now)
        # The first, since whoever comes back may set the bots going.
        fresh = next(message["view"] for _, event, message in self.look() if event == "update")
        assert_same(_lasting(fresh), _lasting(before), "a fresh process shows another table")
        self.wait(0)
        for user, _ in watching:
            self.send(user, "table.watch")

    def lose_someone(self):
        """Another of their sort takes their place among the users."""
        user = self.rng.choice(self.seated() or self.users)
        self.world.ban(user) if self.rng.random() < 0.3 else user.delete()
        name = f"New {self.rng.getrandbits(24)}" if user.username else user.name
        self.users[self.users.index(user)] = self.world.user(
            name, account=bool(user.username), bot=user.bot, deltas=user.deltas
        )
        self.table.left.add(user.id)
        self.look()
        if self.phase != "over" and self.kind != "tournament":
            assert user.id not in str(self.view["seats"]) + str(self.view["host"]), f"{user} is still there"

    def rematch(self):
        for user in self.seated()[:1]:
            self.send(user, "table.rematch", **self.values(["partners"]))

    def finish(self):
        """A table with a clock and a player ends. Until then it is listed for its players."""
        table = self.table.table
        for user in self.users if self.phase != "over" else ():
            is_listed = table in [row["table"] for row in user.do("table.mine")["tables"]]
            assert is_listed >= (user in self.seated() or user.id == self.view["host"])
            assert is_listed <= (user.id in str(self.view)), f"{user} has a table that is not theirs"
        people = [user for user in self.seated() if not user.bot]
        if (
            people
            and self.phase not in ("waiting", "over")
            and 0 < self.view["settings"]["turn_seconds"] < 3600
        ):
            self.send(people[0], "table.watch")
            self.send(people[0], "table.resume")
            for user in self.users:
                if user is not people[0]:
                    user.disconnect()
            for _ in range(240):
                if self.phase != "over":
                    self.wait(30)
            assert self.phase == "over"
        self.check_turns()
        self.check_record()
        for user in self.users:
            user.send("table.leave", table=table)
            user.disconnect()

    def send(self, user, name, /, **fields):
        table, kind, seq, had = self.table.table, self.kind, self.table.seq, user.at(self.table.table)
        ack, case = user.send(name, table=table, **fields), (kind, user, name, fields)
        heard = self.look()
        changed = self.table.seq != seq
        assert ack["ok"] or not (changed or heard), (case, ack)
        if had:
            self.check_against_actions(had, name, fields, ack, changed)
        told = {event for hearer, event, _ in heard if name != "table.watch" or hearer is user}
        events = {each["type"] for _, _, message in heard for each in message.get("events", ())}
        has_effect = {
            "table.watch": "update" in told,
            "table.unwatch": bool(had),
            "table.spectators": bool(ack.get("spectators")),
            "table.invite": "invite" in told,
            "chat": "chat" in told,
            "hint": True,
        }.get(name)
        assert has_effect is None or name.endswith("watch") or not changed, case
        # These also watch, which may itself be a change.
        has_effect = _ASKING[name] in events if name in _ASKING else has_effect
        outcome = "effect" if (changed if has_effect is None else has_effect) else "idle"
        self.reach.add((kind, name, outcome if ack["ok"] else "refused"))
        if not ack["ok"]:
            return ack
        # After more than one update, such as a bot's answer, it may be a new command.
        if self.table.seq <= seq + 1 and name != "table.unwatch":
            seq = self.table.seq
            user.send(name, table=table, **fields)
            again = {event for _, event, _ in self.look()} - {"update"}
            assert (self.table.seq, again) == (seq, set()), f"{case} did something twice"
        if changed and name == "table.leave":
            self.table.left.add(user.id)
        if changed and name == "table.remove" and "seat" in fields:
            self.removals.append((user, fields))
        if name == "table.rematch":
            self.follow(ack["table"])
        return ack

    def check_against_actions(self, update, name, fields, ack, changed):
        if name == "offer" and update["you"] and fields["turn"] == update["view"]["turn"]:
            is_open = fields["kind"] in update["you"].get("offers", ())
            assert changed == is_open, (fields, ack)
        if not name.startswith("table.") or name in UNLISTED:
            return
        is_a_choice = name in ("table.configure", "table.invite") or (
            name == "table.remove" and ("seat" not in fields or "ban" in fields)
        )
        if not is_listed(update, name, fields):
            assert not changed or fields.get("partners") == "rotate", f"{name} {fields} was not listed"
        elif not is_a_choice:
            assert ack["ok"] and (changed or name in ("table.swap", "table.rematch")), (name, fields, ack)

    def follow(self, table):
        self.check_record()
        for user in self.users:
            user.disconnect()
            user.send("table.watch", table=table)
        self.table, self.removals, self.is_quick = Promises(table), [], False
        self.look()

    def check_turns(self):
        """A user's list says that it is their turn if their own screen would ask them for something."""
        for user, update in self.watchers(self.seated()) if self.phase not in ("waiting", "over") else ():
            view, you = update["view"], update["you"]
            (row,) = (row for row in user.do("table.mine")["tables"] if row["table"] == self.table.table)
            is_asked = you["seat"] in (
                *view.get("waiting_for", ()),
                *view.get("offer", {}).get("waiting_for", ()),
            )
            assert row["your_turn"] <= bool(is_asked or you["legal"]), (user, row)
            if not ("offer" in view or "auto_play" in you or "stand_in" in view["seats"][you["seat"]]):
                assert row["your_turn"] >= bool(you["legal"]), (user, row)

    def check_record(self):
        for user in self.seated()[:1] if self.phase == "over" and self.view["dealer"] is not None else ():
            status, record = self.world.call(f"GET /api/games/{self.table.table}", user)
            is_sealed = "sealed" in self.view.get("tournament", ()) or "daily" in self.view
            assert status == 200 or is_sealed
            if status == 200:
                self.table.check_record(record)

    def wait(self, seconds):
        self.world.wait(seconds)
        self.world.settle(HEARTBEAT_SECONDS)  # What has come due may wait for the next heartbeat.
        self.look()

    def look(self):
        """Someone always watches, or a change would go unseen."""
        self.world.settle()
        for user in self.users[::-1]:
            if self.watchers(self.users):
                break
            user.send("table.watch", table=self.table.table)
        if not self.watchers(self.users):
            raise NobodyMayWatch
        return self.table.hear(self.users)

    def watchers(self, users):
        return [(user, update) for user in users if (update := user.at(self.table.table))]

    def seated(self):
        return [user for user in self.users if seat_of(self.view, user) is not None]

    def values(self, names):
        rng, view = self.rng, self.view
        seat = view["seats"][number := rng.randrange(len(view["seats"]))]
        choices = {
            "seat": [number],
            "seats": [[number, rng.randrange(len(view["seats"]))]],
            "key": [str(rng.random())],
            "user": [rng.choice(self.users).id, *([seat.get("asked_by", seat)["id"]] if seat else [])],
            "turn": [view["turn"]] * 6 + [view["turn"] - 1, -1, 10**30],
            "bid": list(Bid),
            **dict.fromkeys(("call", "card"), tuple(Card)),
            "cards": [rng.choices(list(Card), k=rng.randrange(5))],
            **dict.fromkeys(("suit", "joker_suit"), "SCDH"),
            "kind": ["claim", "take_back", "concede"],
            "offer": [view["offer"]["id"]] if "offer" in view else [0, self.table.seq, 10**30],
            "rules": ["hands=1", "australian, hands=2", "kitty=5, hands=2", "players=3, hands=2"],
            "turn_seconds": [0, 2.5, 45, 3600],
            "slow": [view["settings"]["slow"]] * 3 + [True, False],
            "pace": ["instant", "normal", "relaxed"],
            "partners": ["keep", "rotate"],
            "call_link": ["meet.example.org/ours", ""],
            "rated": [False, False, True],
            **{"text": ["Hello"], "level": ["steady", "novice"], "name": ["Friday"], "entropy": ["a1"]},
        }
        return {name: rng.choice(choices.get(name, (True, True, False))) for name in names}


class NobodyMayWatch(Exception):
    """Spectators are barred, and every player has gone."""


def _lasting(view):
    """All of a view that does not depend on who is connected."""
    seats = [seat and (seat["id"], seat["name"], seat["cards"], seat["ready"]) for seat in view["seats"]]
    return view | {"seats": seats, "deadline": None, "waiting_for": None, "offer_bots_at": None}
