"""What must hold of one table, judged from the updates that its viewers are sent."""

from collections import defaultdict

from tests.server.simulated_clients import assert_same
from tests.server.simulation import MOST_DEALS, RECOVERY


class Promises:
    """`view` and `seq` are the latest that anyone has been sent."""

    def __init__(self, table):
        self.table, self.view, self.seq = table, None, 0
        self.left, self._first_players = set(), None
        self._seats_seen, self._last_seq = defaultdict(set), {}
        self._turn_ends, self._offered = None, set()
        self._excused_until, self._cut_off = 0, set()

    def hear(self, users):
        """Take in what the users have been sent. Gives all of it, as `(user, event, message)`."""
        heard = [(u, *each) for u in users for each in u.read() if each[1].get("table") == self.table]
        heard = [each for each in heard if each[1] != "turn"]  # These come in their own time.
        updates = [(user, message) for user, event, message in heard if event == "update"]
        for user, update in updates:
            self._check_own_part(user, update)
        for _, update in sorted(updates, key=lambda each: (each[1]["seq"], "history" in each[1])):
            if update["seq"] > self.seq:
                self._check_clock(update)
                self.view, self.seq = update["view"], update["seq"]
                self._check_seats(self.view)
        for user in users:
            if update := user.at(self.table):
                assert update["seq"] == self.seq, f"{user} is behind"
                assert_same(update["view"], self.view, f"{user} sees another table")
                assert user.id not in self.banned, f"{user} is banned, and watches"
        return heard

    @property
    def banned(self):
        return {each["id"] for each in self.view.get("removed", ())}

    def excuse_restart(self, now):
        """Clocks start again, and each player's once more when they are back."""
        self._excused_until, self._cut_off = now + RECOVERY, set(range(len(self.view["seats"])))

    def check_record(self, record):
        view = self.view
        assert len(record["hands"]) <= MOST_DEALS
        assert (record["scores"], record["outcome"]) == (view["scores"], view["outcome"])
        if record["rated"] and record["outcome"] == "conceded":
            for seat in record["leavers"]:
                is_blameless = self._first_players[seat] not in self.left
                assert not (is_blameless and seat in view["sides"][view["winner"]]), (
                    "a concession cost its winner"
                )

    def _check_own_part(self, user, update):
        view, you = update["view"], update["you"]
        assert "history" in update or update["seq"] == self._last_seq[user] + 1, f"{user} missed an update"
        self._last_seq[user] = update["seq"]
        assert (you and you["seat"]) == seat_of(view, user)
        for action in update["actions"]:
            if action["command"] == "table.stand_in" and view["seats"][action["seat"]]["present"]:
                assert action["seat"] in (you and you["seat"], view["to_act"], *view.get("waiting_for", ()))
        if view["settings"]["slow"]:
            assert "waiting_for" not in view and not any(
                seat and "unseat_at" in seat for seat in view["seats"]
            )
            others = (each for each in update["actions"] if each.get("seat") != (you and you["seat"]))
            assert "table.stand_in" not in {each["command"] for each in others}
            assert not {"absent", "away"} & {prompt["kind"] for prompt in update["prompts"]}
        listed = [action | {"label": ""} for action in update["actions"]]
        for prompt in update["prompts"]:
            assert prompt["text"] and "{" not in prompt["text"], prompt
            for answer in prompt.get("answers", ()):
                is_asked = answer["command"] == "answer" and you["seat"] in view["offer"]["waiting_for"]
                assert answer["label"] and (is_asked or _without_ban(answer) | {"label": ""} in listed), (
                    prompt
                )
        if you:
            assert (you["legal"] is not None) <= (view["to_act"] == you["seat"])
            if you["hand"]:
                self._seats_seen[user].add(you["seat"])
                assert len(self._seats_seen[user]) == 1, f"{user} has seen two hands"

    def _check_seats(self, view):
        seats = list(filter(None, view["seats"]))
        holders = seats + [seat["successor"] for seat in seats if "successor" in seat]
        ids = {each["id"] for each in holders}
        assert len(ids) == len(holders), "someone has two seats"
        assert len({each["name"].lower() for each in holders}) == len(holders), "two people look the same"
        asking = filter(None, [view.get("knocking"), *(seat.get("asked_by") for seat in seats)])
        assert not ids & {each["id"] for each in asking}, "someone with a seat asks for one"
        assert view["phase"] == "over" or not self.banned & {*ids, view["host"]}, (
            "someone is banned, and stays"
        )
        if view["phase"] != "waiting" and self._first_players is None:
            self._first_players = [seat and seat["id"] for seat in view["seats"]]
        if view["settings"]["rated"]:
            people = [seat for seat in seats if not seat.get("open")]
            assert all("username" in seat and not seat["bot"] for seat in people)
            assert {seat["id"] for seat in people} <= set(self._first_players or ids)

    def _check_clock(self, update):
        """A turn's end moves only after a pause or an empty room, and once for each kind of offer."""
        view = update["view"]
        if not self.view or self.view["turn"] != view["turn"]:
            self._turn_ends, self._offered = None, set()
        offered = {event["kind"] for event in update["events"] if event["type"] == "offered"}
        is_empty = not any(seat and seat["present"] and not seat["bot"] for seat in view["seats"])
        is_empty = is_empty and not view["settings"]["slow"]
        returned = self._cut_off & {e["seat"] for e in update["events"] if e["type"] == "returned"}
        is_recovering = update["now"] < self._excused_until
        self._cut_off -= set() if is_recovering else returned
        is_excused = update["seq"] > self.seq + 1 or is_recovering or returned
        if is_excused or view.get("paused") or is_empty or offered - self._offered:
            self._turn_ends = None
        self._offered |= offered
        if view["deadline"]:
            assert view["deadline"] == (self._turn_ends or view["deadline"]), "a turn was lengthened"
            self._turn_ends = view["deadline"]


def seat_of(view, user):
    return next((number for number, seat in enumerate(view["seats"]) if seat and seat["id"] == user.id), None)


def is_listed(update, name, fields):
    if name == "table.join" and update["you"]:
        fields = {}  # Who is seated keeps that seat.
    for action in (action for action in update["actions"] if action["command"] == name):
        if "needs" in action and "seat" not in fields:
            return True
        if name == "table.remove" and "seat" in action:  # Either names whom to remove.
            action = {field: action[field] for field in ("seat", "user") if field in fields}
        if fields.get("partners") == "rotate" and "partners" not in action:
            continue
        if action.get("on", True) != fields.get("on", True):
            continue
        if all(action.get(field) == fields.get(field) for field in ("seat", "user", "accept", "turn")):
            return True
    return False


def _without_ban(answer):
    """A listed removal leaves `ban` to the user, and a prompt's answer may choose it."""
    return {name: value for name, value in answer.items() if name != "ban"}
