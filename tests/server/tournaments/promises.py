"""What must hold of a club night at every moment, judged from what its users can see."""

from math import inf

from tests.server.simulated_clients import assert_same
from tests.server.simulation import HEARTBEAT_SECONDS, MOST_ENTRANTS
from tests.server.tournaments.standings import Attendance, check_standings, is_on_paper, ladder_points


class Series:
    """What the machine knows to be so, whatever the server says."""

    def __init__(self, world, users):
        self.world, self.users, self.onlooker = world, users, world.user("Onlooker")
        self.agreed, self.banned, self.ended, self.deleted_names = set(), set(), set(), set()
        self.nights = []

    @property
    def active(self):
        return [user for user in self.users if user.id not in self.banned]

    def user(self, user_id):
        return next((user for user in self.active if user.id == user_id), None)

    def check_names(self, *shown):
        assert not (found := [name for name in self.deleted_names if name in str(shown)]), (found, shown)

    def check_names_everywhere(self):
        self.check_names(self.onlooker.do("tournament.list"))
        self.check_names([self.world.call(f"GET /api/players/{user.id}/tournaments") for user in self.active])
        for night in self.nights:
            paths = [f"/api/tournaments/{night.id}{part}" for part in ("", "/standings.csv", "/ladder")]
            paths += [f"/api/games/{table['table']}" for table in night.whole["tables"]]
            self.check_names([self.world.call(f"GET {path}") for path in paths])


class Night:
    """`whole` is the night as it was when last looked at."""

    def __init__(self, series, night_id):
        self.series, self.world, self.id = series, series.world, night_id
        self.attendance, self.whole, self._records_checked = Attendance(), None, set()
        self._looked_at, self._bots_tables = None, set()
        series.nights.append(self)

    @property
    def is_over(self):
        return self.whole["status"] == "over"

    @property
    def director(self):
        return self.series.user(self.whole["director"]["id"])

    @property
    def people(self):
        """The ids of the users who are still in."""
        return [
            each["id"] for each in self.whole["entrants"] if not ("level" in each or each.get("withdrawn"))
        ]

    @property
    def open_tables(self):
        return [table for table in self.whole["tables"] if not table["over"]]

    def place_of(self, user_id):
        places = [
            (t["table"], n) for t in self.open_tables for n, each in enumerate(t["seats"]) if each == user_id
        ]
        assert len(places) <= 1, f"{user_id} has two seats"
        return places[0] if places else None

    def row_of(self, user_id):
        return next((row for row in self.whole["standings"] if user_id in row["players"]), None)

    def look(self):
        """Check everything, and say whether the night has changed."""
        before, self.whole = self.whole, self._settled()
        for table in self.whole["tables"]:
            self.attendance.first_seats.setdefault(table["table"], table["seats"])
            self.attendance.seated |= {(table["table"], user) for user in table["seats"]}
        self.check_watchers()
        if self.whole == before:
            return False
        self.series.check_names(self.whole)
        self.check_people()
        self.check_tables()
        check_standings(self.whole, self.attendance, self._boards)
        return True

    def check_watchers(self):
        for user in self.series.users:
            user.read()
            if seen := user.sees(self.id):
                assert user in self.series.active, f"{user} is banned, and watches"
                assert_same(
                    {name: seen[name] for name in self.whole}, self.whole, f"{user} sees another night"
                )
                place = self.place_of(user.id) if user.id in self.people else None
                assert seen["you"] == (place and {"table": place[0], "seat": place[1]})
                commands = {action["command"] for action in seen["actions"]}
                assert ("tournament.finish" in commands) == (user is self.director and not self.is_over)

    def check_people(self):
        series, named = self.series, {each["id"] for each in self.whole["entrants"] if "level" not in each}
        assert named | {self.whole["director"]["id"]} <= series.agreed, "someone is here without consent"
        assert len(self.people) <= MOST_ENTRANTS
        if self.is_over:
            assert not self.open_tables
            return
        assert self.director, "nobody can direct"
        assert all(map(series.user, self.people)), "someone who cannot come is still in"
        if self.people and not self.whole["settings"]["private"]:
            assert self.id in [row["id"] for row in series.onlooker.do("tournament.list")["tournaments"]]

    def check_tables(self):
        playing = [table for table in self.whole["tables"] if table["round"] == self.whole["round"]]
        assert (self.whole["status"] == "playing") == bool(self.open_tables)
        seated = [user for table in playing for user in table["seats"]]
        assert len(set(seated)) == len(seated) and not {*seated} & {*self.whole["byes"]}
        for table in self.whole["tables"]:
            assert table["hands"] <= self.whole["settings"]["hands"]
            assert ("scores" not in table) == (self.whole["sealed"] and table in playing)
            if all(user.startswith("bot:") for user in table["seats"]):
                self._bots_tables.add(table["table"])
            if table["started"] and table["table"] not in self._bots_tables:
                assert self.attendance.anyone_came(table), "a table to which nobody came was dealt"
            if not table["over"]:
                self._check_open_table(table)
            elif "scores" in table and table["started"]:
                self._check_record(table)

    def _check_open_table(self, table):
        onlooker = self.series.onlooker
        assert onlooker.send("table.watch", table=table["table"])["ok"] != self.whole["sealed"]
        for viewer in (onlooker, *self.series.active):
            if update := viewer.at(table["table"]):
                view = update["view"]
                assert [seat["id"] for seat in view["seats"]] == table["seats"]
                assert bool(view.get("paused")) == self.whole["paused"]
                assert view["phase"] != "over"
                self.series.check_names(view)
        onlooker.send("table.unwatch", table=table["table"])
        onlooker.read()
        for user in filter(None, map(self.series.user, table["seats"])):
            if user.connected and user.id in self.people:
                assert table["table"] in [row["table"] for row in user.do("table.mine")["tables"]]

    def _check_record(self, table):
        if (key := str((table["table"], table["scores"], table.get("note")))) not in self._records_checked:
            self._records_checked.add(key)
            record = self.world.get(f"/api/games/{table['table']}")
            self.series.check_names(record)
            assert record.get("correction", record)["scores"] == table["scores"]
            assert record.get("correction", {}).get("note", "") == table.get("note", "")

    def check_ladder(self):
        """For a night that is over."""
        status, ladder = self.world.call(f"GET /api/tournaments/{self.id}/ladder")
        nights = [each["id"] for each in ladder["nights"]] if status == 200 else []
        given = {
            rung["player"]["id"]: points
            for rung in (ladder["ladder"] if self.id in nights else ())
            if (points := rung["nights"][nights.index(self.id)]) is not None
        }
        due, attendance = ladder_points(self.whole), self.attendance
        for user in self.series.active:
            if user.id in attendance.stood_in:
                continue
            tables = [table for table in self.whole["tables"] if not table.get("void")]
            places = [place for table in tables for place in attendance.places(table, [user.id])]
            on_paper = any(map(is_on_paper, tables))
            if attendance.moved.intersection(places) or user.id in given:
                assert given.get(user.id) == due.get(user.id), user
            if places and not (on_paper or attendance.came.intersection(places)):
                assert user.id not in given, f"{user} never came, and has points"

    def _settled(self):
        world, path = self.world, f"/api/tournaments/{self.id}"
        if world.now == self._looked_at:
            world.settle(1.2)  # Watchers are told once a second.
            if ((whole := world.get(path))["starts_at"] or inf) > world.now:
                return whole
        # What has come due may wait for the next heartbeat.
        self._looked_at = world.now
        world.settle(HEARTBEAT_SECONDS)
        world.settle(1.2)
        return world.get(path)

    def _boards(self, number):
        return self.world.get(f"/api/tournaments/{self.id}/rounds/{number}")["boards"]
