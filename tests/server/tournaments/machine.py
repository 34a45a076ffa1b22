"""The people of a season of club nights, who send every command in any order, and come and go."""

from collections import Counter

from tests.server.simulated_clients import any_move, assert_same
from tests.server.simulation import MOST_CHANGES, MOST_ENTRANTS
from tests.server.tournaments.promises import Night, Series

# A field that ends in "?" is sent now and then.
FIELDS = {
    "watch": "changes?", "unwatch": "", "enter": "with? changes?", "withdraw": "", "start_round": "round",
    "configure": "name? rounds? minutes? break_seconds? byes? accounts_only? best?", "pause": "",
    "resume": "", "add_time": "minutes key", "add": "user", "remove": "user", "substitute": "user by?",
    "end_table": "table", "correct": "table scores note hand?", "announce": "text key", "hand_over": "user",
    "result": "table scores", "void_round": "round", "finish": "", "repeat": "",
}  # fmt: skip
# How readily the director presses each button, if not 1.
_EAGERNESS = {
    "finish": 0.05, "repeat": 0.3, "start_round": 6, "resume": 6, "substitute": 3, "pause": 0.5,
    "result": 0.5, "void_round": 0.2,
}  # fmt: skip
_CHANGES_BY_AN_ENTRANT, _DAY = 20, 24 * 60 * 60


class NightMachine:
    """It adds to `reached` each command that had an effect, and each thing that befell a user."""

    def __init__(self, world, rng, format, reached):
        self.world, self.rng, self.format, self.reached = world, rng, format, reached
        self.users = [self.newcomer() for _ in range(11)]
        self.series = Series(world, self.users)
        self.create(self.users[0])

    def newcomer(self):
        """No name is part of another, so that a search for one finds no other."""
        rng = self.rng
        name = "".join(rng.choices("bdfgkpstvz", k=9)).title()
        return self.world.user(
            name, account=rng.random() < 0.35, bot=rng.random() < 0.1, deltas=rng.random() < 0.5
        )

    def create(self, director, **after):
        rng = self.rng
        settings = {
            "format": self.format,
            "rounds": rng.choice([2, 3, 5]),
            "hands": rng.choice([1, 1, 2]),
            "pace": rng.choice(["instant", "instant", "normal"]),
            "turn_seconds": rng.choice([10, 60]),
            "private": rng.random() < 0.3,
            **self.values(["key", *rng.sample(["minutes", "minutes", "break_seconds", "byes"], 2)]),
        }
        made = [director.do("tournament.create", **settings, **after)["tournament"] for _ in range(2)]
        assert made[0] == made[1]
        self.reached.add("create")
        self.series.agreed.add(director.id)
        self.begin(made[0])

    def begin(self, night_id):
        self.night, self.changes, self.removed = Night(self.series, night_id), Counter(), set()
        self.night.look()
        for user in self.rng.sample(self.series.active, self.rng.choice([1, 3, 4, 6, 8])):
            self.send(user, "enter", changes=user.deltas)

    def step(self):
        playing = bool(self.night.open_tables)
        weights = {
            self.direct: 10,
            self.send_anything: 4,
            self.come_or_go: 3,
            self.attend: 5 * playing,
            self.replace_a_leaver: 0.7 * playing,
            self.let_time_pass: 1 + playing,
            self.list_nights: 0.3,
            self.drop: 0.7,
            self.sign_in: 1.5,
            self.register: 0.4,
            self.sign_out: 0.4,
            self.delete: 0.5,
            self.ban: 0.5,
            self.restart: 0.3,
            self.go_home: 0.5 * playing,
            self.fidget: 0.1 * (self.changes.total() < MOST_CHANGES / 2),
            self.close: 4 * self.night.is_over,
        }
        (rule,) = self.rng.choices(list(weights), list(weights.values()))
        print(rule.__name__)
        rule()

    # Commands.

    def direct(self):
        if director := self.night.director:
            if not director.sees(self.night.id):
                self.send(director, "watch")
            actions = {
                each["command"].split(".")[1]: each for each in director.sees(self.night.id)["actions"]
            }
            (name,) = self.rng.choices(
                list(actions), [_EAGERNESS.get(name, 1) + 2 * (name not in self.reached) for name in actions]
            )
            needs = [
                need for need in actions[name].get("needs", ()) if need != "by" or self.rng.random() < 0.8
            ]
            needs = self.rng.sample(needs, 1) if name == "configure" else needs
            given = {"round": actions[name]["round"]} if "round" in actions[name] else {}
            self.send(director, name, **self.values(needs + ["key"] * ("key" in FIELDS[name])), **given)

    def send_anything(self):
        for name in self.rng.sample(
            [name for name in FIELDS if name != "finish" or self.rng.random() < 0.3], 3
        ):
            given = [f.strip("?") for f in FIELDS[name].split() if "?" not in f or self.rng.random() < 0.3]
            self.send(self.anyone(), name, **self.values(given))

    def come_or_go(self):
        user, other = self.rng.sample(self.series.active, 2)
        if self.rng.random() < 0.3:
            self.send(user, "enter", **{"with": other.id})
            self.send(other, "enter", **{"with": user.id})
        else:
            self.send(user, self.rng.choice(["enter", "enter", "watch", "withdraw"]))

    def replace_a_leaver(self):
        night = self.night
        leaver = self.anyone(lambda user: user.id in night.people and night.place_of(user.id))
        late = self.anyone(lambda user: user.id not in str(night.whole))
        if leaver and late:
            place = night.place_of(leaver.id)
            self.send(night.director, "remove", user=leaver.id)
            self.send(late, "enter")
            if late.id in night.people and any(table["table"] == place[0] for table in night.open_tables):
                self.send(night.director, "substitute", user=leaver.id, by=late.id)
                assert night.place_of(late.id) == place, "the seat did not follow"

    def fidget(self):
        """One user makes all the changes that they can. Later entries show that it cost nobody else."""
        user = self.anyone()
        for _ in range(MOST_CHANGES):
            user.send("tournament.withdraw", tournament=self.night.id)
            if not user.send("tournament.enter", tournament=self.night.id)["ok"]:
                break
            self.series.agreed.add(user.id)
        self.changes[user.id] += _CHANGES_BY_AN_ENTRANT
        self.night.look()
        self.send(self.anyone(), "enter")

    def list_nights(self):
        user = self.anyone()
        own = [row["id"] for row in user.do("tournament.list")["tournaments"] if row["yours"]]
        is_theirs = user is self.night.director or user.id in self.night.people
        assert (self.night.id in own) == (is_theirs and not self.night.is_over)
        self.reached |= {"list"} if own else set()

    def send(self, user, name, /, **fields):
        night, command, case = self.night, f"tournament.{name}", (user, name, fields)
        seen, entries, before = user.sees(night.id), self.world.entries(night.id), night.whole
        may_enter, is_director = self.may_enter(user), user is night.director
        old_row, old_place = night.row_of(fields.get("user")), night.place_of(fields.get("user"))
        ack = user.send(command, tournament=night.id, **fields)
        print(user, user.id, name, fields, ack)
        if ack["ok"] and name == "enter":
            self.series.agreed.add(user.id)
        if ack["ok"] and name == "substitute":
            first = night.attendance.first_seats[old_place[0]][old_place[1] % 2 :: 2] if old_place else ()
            line = old_row["players"] if old_row else ()
            night.attendance.stood_in |= {fields["user"], self.id_of(fields.get("by")), *first, *line}
        changed = night.look() or self.world.entries(night.id) != entries
        assert not changed or (ack["ok"] and (is_director or name in ("enter", "withdraw"))), (case, ack)
        if name == "enter" and may_enter and "with" not in fields:
            assert ack["ok"] and user.id in night.people, (case, ack)
        if seen and name not in ("watch", "unwatch"):
            self.check_against_actions(seen["actions"], command, fields, ack, changed)
        if not ack["ok"]:
            return
        if changed or (name in ("watch", "unwatch") and bool(seen) != bool(user.sees(night.id))):
            self.reached.add(name)
        if changed:
            self.check_effect(user, name, fields, ack, before, old_row, old_place)
        entries, again = self.world.entries(night.id), user.send(command, tournament=night.id, **fields)
        assert again == ack and not night.look() and self.world.entries(night.id) == entries, (case, again)
        if name == "repeat":
            assert night.whole["next"] == ack["tournament"]
            self.close(ack["tournament"])

    def may_enter(self, user):
        night = self.night
        has_room = len(night.people) < MOST_ENTRANTS and self.changes[user.id] < _CHANGES_BY_AN_ENTRANT
        is_fit = user.username or not night.whole["settings"]["accounts_only"]
        return has_room and is_fit and not (night.is_over or user.id in self.removed)

    def check_against_actions(self, actions, command, fields, ack, changed):
        action = next((each for each in actions if each["command"] == command), None)
        if action is None:
            assert not changed, f"{command} {fields} was not listed"
        elif "needs" not in action and fields.get("round") == action.get("round") and "with" not in fields:
            assert ack["ok"] and (changed or command == "tournament.repeat"), (command, fields, ack)
        elif command in ("tournament.announce", "tournament.add_time") and fields.get("minutes") != 0:
            assert changed, (command, fields, ack)

    def check_effect(self, user, name, fields, ack, before, old_row, old_place):
        night, named, by = self.night, self.id_of(fields.get("user")), self.id_of(fields.get("by"))
        if name in ("enter", "withdraw"):
            self.changes[user.id] += 1
            assert (user.id in night.people) == (name == "enter")
        elif name == "add":
            assert ack["invited"] == (named not in night.people)
            self.removed -= set() if ack["invited"] else {named}
        elif name == "remove":
            self.removed.add(named)
            assert named not in night.people and not night.place_of(named)
        elif name == "hand_over":
            assert night.director and night.director.id == named
        elif name == "finish":
            assert night.is_over
        elif name == "substitute" and night.whole["round"] == before["round"]:
            assert not night.place_of(named) and not night.row_of(named)
            if by and old_row and night.whole["status"] == before["status"]:
                assert night.row_of(by)["rounds"] == old_row["rounds"]
            if by and old_place and old_place[0] in [table["table"] for table in night.open_tables]:
                assert night.place_of(by) == old_place

    # At the tables.

    def attend(self):
        """Some of a table's people come, and play some or all of their game."""
        night, rng = self.night, self.rng
        table = rng.choice(night.open_tables)
        people = [u for u in map(self.series.user, table["seats"]) if u and u.id in night.people]
        people = [user for user in people if rng.random() < 0.85]
        for user in people:
            place = night.place_of(user.id)
            night.attendance.came.add(place)
            user.do("table.watch", table=place[0])
            assert user.at(place[0])["you"]["seat"] == place[1]
            user.send("table.ready", table=place[0])  # It closes as they come, if the round's time is up.
            user.do("table.back", table=place[0])
        passing = rng.choice([0, 8])  # So that some deals are thrown in.
        for count in range(rng.choice([0, 3, 25, 150, 150]) if people and not night.whole["paused"] else 0):
            updates = {user: user.at(table["table"]) for user in people}
            if updates[people[0]]["view"]["phase"] == "over":
                break
            if user := next((user for user in people if updates[user]["you"]["legal"]), None):
                name, fields = any_move(updates[user], "PASS" if count < passing else "7H")
                user.do(name, table=table["table"], **fields)
                night.attendance.moved.add((table["table"], updates[user]["you"]["seat"]))
            else:
                self.world.wait(10)
        night.look()

    def let_time_pass(self):
        self.world.wait(self.rng.choice([5, 40, 70, 200]))
        self.night.look()

    def go_home(self):
        """The round in play may be finished, and one more drawn, but then nothing more is written."""
        night, number = self.night, self.night.whole["round"]
        for user in self.users:
            user.disconnect()
        for _ in range(60):
            self.world.wait(120)
            night.look()
            if night.whole["paused"] or not (night.open_tables or night.whole["starts_at"]):
                break
        entries = self.world.entries(night.id)
        self.world.wait(240)
        assert not night.look() and self.world.entries(night.id) == entries
        assert night.whole["round"] <= number + 1 and (night.whole["paused"] or not night.open_tables)
        self.reached.add("go home")

    # What befalls users, and the server.

    def drop(self):
        self.anyone().disconnect()

    def sign_in(self):
        night, guest = self.night, self.anyone(lambda user: not user.username)
        account = guest and self.anyone(lambda user: user.username and user.bot == guest.bot)
        if not account:
            return
        old, place, both = guest.id, night.place_of(guest.id), {guest.id, account.id} <= {*night.people}
        was_in, was_director = old in night.people, guest is night.director
        # Nobody may see two hands of one game, so there the guest's seat is given up.
        is_shared = place and (place[0], account.id) in night.attendance.seated
        guest.sign_in(account.username)
        self.series.agreed |= {account.id} if old in self.series.agreed else set()
        for each in self.series.nights:
            clash = {old, account.id} <= {entrant["id"] for entrant in each.whole["entrants"]}
            each.attendance.stood_in |= {old, account.id} if clash else set()
            each.attendance.rename(old, account.id)
        self.removed |= {account.id} if old in self.removed else set()
        self.replace(guest, old)
        assert night.director is account or not was_director
        if was_in and not (night.is_over or is_shared or account.id in self.removed):
            assert account.id in night.people
            assert not place or night.place_of(account.id) == place, "the seat did not follow"
            self.reached.add("sign in to an entrant" if both else "sign in")

    def register(self):
        if guest := self.anyone(lambda user: not user.username):
            self.befell(guest, "register")
            guest.register(guest.name[::-1].title())
            self.night.look()

    def sign_out(self):
        user = self.anyone()
        self.befell(user, "sign out")
        user.sign_out()
        user.sign_in(user.username) if user.username else self.replace(user, user.id)

    def delete(self):
        user = self.anyone()
        self.befell(user, "delete")
        user.delete()
        self.series.deleted_names |= {user.name, user.name[::-1].title()}
        self.replace(user, user.id)
        self.series.check_names_everywhere()

    def ban(self):
        banned = [user for user in self.users if user.id in self.series.banned]
        user = banned[0] if len(banned) > 1 else self.anyone()
        self.befell(user, "ban")
        self.world.ban(user, user not in banned)
        self.series.banned ^= {user.id}
        self.night.look()

    def restart(self):
        def lasting(whole):
            return whole | {"ends_at": None, "starts_at": None}

        before = self.night.whole
        self.world.restart()
        self.night.look()
        assert_same(lasting(self.night.whole), lasting(before), "a fresh process shows another night")

    def file(self):
        """Any night can be finished, and the archive then shows it as it was."""
        night = self.night
        if not night.is_over:
            self.send(night.director, "finish")
        night.check_ladder()
        self.world.restart(down_for=2 * _DAY)
        self.world.wait(30)
        before = night.whole
        night.look()
        assert_same(night.whole, before, "the archive shows another night")

    def close(self, following=None):
        night = self.night
        self.file()
        if following:
            self.begin(following)
        elif night.director:
            self.create(night.director, after=night.id)
        else:
            self.series.agreed.clear()
            self.create(self.anyone())

    # The means.

    def befell(self, user, what):
        if not self.night.is_over and (user is self.night.director or user.id in self.night.people):
            self.reached.add(what)

    def replace(self, user, old_id):
        self.series.ended.add(old_id)
        self.users[self.users.index(user)] = self.newcomer()
        self.night.look()

    def anyone(self, is_fit=bool):
        """Most often the director, and then an entrant."""
        users = list(filter(is_fit, self.series.active))
        weights = [1 + (user.id in self.night.people) + 3 * (user is self.night.director) for user in users]
        return self.rng.choices(users, weights)[0] if users else None

    def id_of(self, typed):
        return next((user.id for user in self.users if typed and user.username == typed), typed)

    def values(self, names):
        return {name: self.rng.choice(self._choices(name)) for name in dict.fromkeys(names)}

    def _choices(self, name):
        if name in ("user", "by", "with", "table", "round"):
            whole = self.night.whole
            anyone = [user.username or user.id for user in self.users] + sorted(self.series.ended)[:3]
            entrants = [each["id"] for each in whole["entrants"]]
            waiting = [u for u in self.night.people if not (self.night.row_of(u) or self.night.place_of(u))]
            return {
                "user": self.rng.choice([anyone, entrants or anyone, entrants or anyone]),
                "by": self.rng.choice([anyone, waiting or anyone]),
                "with": ["", *entrants],
                "table": [t["table"] for t in whole["tables"] + self.night.open_tables * 2] or ["nonesuch"],
                "round": [whole["round"] + step for step in (0, 1, 1, 2)],
            }[name]
        return {
            "key": [str(self.rng.random())],
            "scores": [[0, 0], [120, 40], [-300, 250]],
            "accounts_only": [False, False, True],
            **{"rounds": [1, 2, 3, 5], "minutes": [0, 2, 10, 30], "break_seconds": [0, 30], "best": [1, 6]},
            **{"hand": [1, 1, 2], "name": ["Friday"], "note": ["A revoke", "On paper"], "text": ["Tea"]},
        }.get(name, (True, False))
