"""A director and the phones of a season of halls, against a notebook of what each result should be."""

import csv
from collections import Counter

from tests.server.simulated_clients import assert_same
from tests.server.simulation import MOST_ENTRANTS
from tests.server.tournaments.standings import Attendance, check_standings

COMMANDS = (
    "add_names", "remove", "enter", "withdraw", "start_round", "add_table", "result", "correct", "end_table",
    "void_round", "substitute", "rename", "drop_member", "offer_link", "accept_link", "finish",
)  # fmt: skip
_NAMES = ["Ann", "ann", "Bob", "Cy", "Dée", "Roy, Anne", "Anne Roy", "Flo", "Gus", "Hal", " ", "Ivy"]
_HANDS, _DAY = 2, 24 * 60 * 60


class HallMachine:
    """It adds to `reached` each command that had an effect."""

    def __init__(self, world, rng, settings, reached):
        self.world, self.rng, self.settings, self.reached = world, rng, settings, reached
        self.director, self.phone = world.user("Director", deltas=True), world.user("Phone")
        self.account = world.user("".join(rng.choices("bdfgkpstvz", k=9)), account=True)
        self.nights = []
        self.create()

    def create(self, **after):
        settings = {"cards": "real", "rounds": 3, "hands": _HANDS, "minutes": 1} | self.settings
        self.id = self.director.do("tournament.create", **settings, **after)["tournament"]
        self.nights.append(self.id)
        # By table: the tricks of each hand on its pad, the last result that the pad had, and the director's.
        self.sheets, self.finished, self.settled = {}, {}, {}
        self.has_substitutes = False  # Whose rounds are not all their own.
        self.whole = self.read()
        self.send("add_names", names=self.rng.sample(_NAMES, 7), key="list")

    def step(self):
        tables = self.whole["tables"]
        weights = {
            self.direct: 10,
            self.write_on_a_pad: 6 * bool(tables),
            self.restart: 0.3,
            self.close: 2 * (self.whole["status"] == "over"),
        }
        self.rng.choices(list(weights), list(weights.values()))[0]()

    def direct(self):
        eagerness = {"result": 6, "start_round": 4, "add_names": 2, "finish": 0.1, "void_round": 0.4}
        if "tournament.add_table" in str(self.director.sees(self.id)["actions"]):
            eagerness["add_table"] = 10
        weights = [eagerness.get(name, 1) + 4 * (name not in self.reached) for name in COMMANDS]
        (name,) = self.rng.choices(COMMANDS, weights)
        self.send(name, **self.fields(name))

    def fields(self, name):
        rng, whole = self.rng, self.whole
        listed = [
            each["id"] for each in self.director.do("tournament.members", tournament=self.id)["members"]
        ]
        user = rng.choice([each["id"] for each in whole["entrants"]] + listed + ["nobody"])
        absent = sorted({*listed} - {each["id"] for each in whole["entrants"] if not each.get("withdrawn")})
        waiting = [each["id"] for each in whole["entrants"] if not each.get("placed")]
        table = rng.choice([*(each["table"] for each in whole["tables"] + self.open_tables * 3), "nonesuch"])
        scores, key = [rng.randrange(-30, 50) * 10 for _ in range(2)], str(rng.random())
        two = rng.sample([*_NAMES, user], 2)
        return {
            "add_names": {"names": rng.choice([two, two[:1], [two]]), "key": key},
            "remove": {"user": user},
            "start_round": {"round": whole["round"] + 1},
            "add_table": {"round": max(whole["round"], 1), "key": key},
            "result": {"table": table, "scores": scores},
            "correct": {"table": table, "scores": scores, "note": "A revoke"},
            "end_table": {"table": table},
            "void_round": {"round": rng.randint(1, whole["round"] + 1)},
            "substitute": {"user": user, "by": rng.choice(waiting or [user])},
            "rename": {"user": user, "name": rng.choice(_NAMES)},
            "drop_member": {"user": rng.choice([*absent, user]), "erase": rng.random() < 0.3},
            "offer_link": {"user": user, "to": self.account.username},
        }.get(name, {})

    def send(self, name, /, **fields):
        sender, before = self.account if name == "accept_link" else self.director, self.whole
        listed = self.director.do("tournament.members", tournament=self.id)
        ack = sender.send(f"tournament.{name}", tournament=self.id, **fields)
        print(name, fields, ack)
        if ack["ok"]:
            self.note(name, fields)
        self.look()
        now = self.director.do("tournament.members", tournament=self.id)
        assert len({each["name"].casefold() for each in now["members"]}) == len(now["members"]), now
        if (before, listed) == (self.whole, now):
            return
        assert ack["ok"], "a refusal changed something"
        self.reached.add(name)
        if name == "void_round":
            assert self.whole["rounds"] == before["rounds"] + (before["status"] != "over")
        entries = self.world.entries(self.id)
        assert sender.send(f"tournament.{name}", tournament=self.id, **fields) == ack
        assert self.world.entries(self.id) == entries, "a repeat changed something"

    def note(self, name, fields):
        self.has_substitutes |= name in ("substitute", "accept_link")
        if name in ("result", "correct"):
            self.settled[fields["table"]] = fields["scores"]
        stopped = {
            "finish": self.open_tables,
            "end_table": [each for each in self.open_tables if each["table"] == fields.get("table")],
            "void_round": [each for each in self.whole["tables"] if each["round"] == fields.get("round")],
        }
        self.settled |= {each["table"]: each.get("scores") for each in stopped.get(name, ())}

    def write_on_a_pad(self):
        table = self.rng.choice(self.whole["tables"] + self.open_tables * 3)
        sheet, taken = self.sheets.setdefault(table["table"], []), self.rng.randint(7, 9)
        if sheet and self.rng.random() < 0.2:
            self.phone.do("pad.undo", pad=table["pad"], hand=len(sheet))
            sheet.pop()
        else:
            hand = min(len(sheet) + 1, _HANDS)
            played = {"bid": "7H", "seat": 0, "tricks": [taken, 10 - taken], "correct": True}
            self.phone.do("pad.score", pad=table["pad"], hand=hand, **played)
            sheet[hand - 1 :] = [taken]
        if len(sheet) == _HANDS:
            self.finished[table["table"]] = _scores(sheet)
            self.reached.add("pad")
        self.look()
        names = {each["id"]: each["name"] for each in self.whole["entrants"]}
        assert self.world.get(f"/api/pads/{table['pad']}")["names"] == [
            names[user] for user in table["seats"]
        ]

    def restart(self):
        before = self.whole | {"ends_at": None}
        self.world.restart(down_for=600)
        self.world.wait(120)
        self.look()
        assert_same(self.whole | {"ends_at": None}, before, "time or a restart changed a hall")

    def close(self):
        self.send("finish")
        before = self.whole
        sheet = self.world.get(f"/api/tournaments/{self.id}/standings.csv")
        assert len({len(row) for row in csv.reader(sheet[1:].splitlines())}) == 1
        self.world.restart(down_for=2 * _DAY)
        self.world.wait(30)
        pads = [table.pop("pad") for table in before["tables"]]
        assert_same(self.read(), before, "the archive shows another night")
        assert {self.world.call(f"GET /api/pads/{pad}")[0] for pad in pads} <= {404}
        self.create(after=self.id)

    def delete_the_director(self):
        """Whoever has a device takes over, and only with nobody do the members go."""
        self.account.delete()
        self.director.delete()
        for night in self.nights:
            paths = (f"GET /api/tournaments/{night}{part}" for part in ("", "/ladder", "/standings.csv"))
            shown = str([self.world.call(path) for path in paths])
            assert not [name for name in _NAMES if name[0].isupper() and f"{name}'" in shown]

    @property
    def open_tables(self):
        return [table for table in self.whole["tables"] if not table["over"]]

    def read(self):
        self.world.settle(1.2)
        return self.world.get(f"/api/tournaments/{self.id}", self.director)

    def look(self):
        for watcher in (self.director, self.phone):
            if not watcher.sees(self.id):
                watcher.do("tournament.watch", tournament=self.id, changes=watcher.deltas)
        whole = self.whole = self.read()
        public = self.world.get(f"/api/tournaments/{self.id}")
        assert not any("pad" in table for table in public["tables"])
        for watcher, due in ((self.director, whole), (self.phone, public)):
            watcher.read()
            assert_same(
                {name: watcher.sees(self.id)[name] for name in due}, due, f"{watcher} sees another night"
            )
        assert not any(each["bot"] for each in whole["entrants"]) and not self.director.sees(self.id)["you"]
        assert sum(not each.get("withdrawn") for each in whole["entrants"]) <= MOST_ENTRANTS
        assert (whole["status"] == "playing") == bool(self.open_tables)
        seats = Counter((table["round"], user) for table in whole["tables"] for user in table["seats"])
        assert set(seats.values()) <= {1} and not any(seats[whole["round"], user] for user in whole["byes"])
        for table in whole["tables"]:
            key = table["table"]
            due = self.settled.get(key, self.finished.get(key, _scores(self.sheets.get(key))))
            assert (table.get("scores"), table["over"]) == (due, key in self.settled or key in self.finished)
        check_standings(*_as_if_online(whole, self.has_substitutes), None)


def _scores(sheet):
    return [200 * len(sheet), sum(100 - 10 * taken for taken in sheet)] if sheet else None


def _as_if_online(whole, has_substitutes):
    """Everyone came, and a table played if it has scores that count."""
    attendance, tables = Attendance(), []
    for table in whole["tables"]:
        counts = "scores" in table
        tables.append(table | {"hands": counts})
        attendance.first_seats[table["table"]] = table["seats"]
        attendance.came |= {(table["table"], seat) for seat in range(4)}
    attendance.moved = {
        place for place in attendance.came if any(t["table"] == place[0] and t["hands"] for t in tables)
    }
    attendance.stood_in = {each["id"] for each in whole["entrants"] if has_substitutes}
    # Two who lack partners play together, for the line of one.
    lines = [set(row["players"]) for row in whole["standings"]] * whole["settings"]["pairs"]
    sides = [set(table["seats"][side::2]) for table in tables for side in (0, 1)]
    attendance.stood_in |= {user for side in sides if lines and side not in lines for user in side}
    return whole | {"tables": tables}, attendance
