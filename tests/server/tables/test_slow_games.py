"""Games over days, on simulated time. Nobody is connected unless a test says so."""

from contextlib import contextmanager

import pytest

from fivehundred import verify
from fivehundred_client.fairness import Receipts
from fivehundred_server.protocol import limits
from fivehundred_server.protocol.refusals import Unavailable
from fivehundred_server.push.outbox import Outbox
from fivehundred_server.tables.runtime import lobby
from fivehundred_words import m, sentences
from tests.server.club import LAYDOWN, NAMES
from tests.server.simulated_clients import any_move
from tests.server.simulation import simulated

MINUTE, HOUR, DAY = 60, 3600, 86_400
TO_BID, REMINDER = str(m.notice.turn(phase="auction")), str(m.notice.reminder())


@pytest.fixture
def world(embedded):
    with simulated(embedded, "slow", heartbeat_seconds=HOUR) as simulation:
        yield simulation


class Family:
    """People with phones, who have come one by one to a slow table and said yes. North speaks first."""

    def __init__(self, world, people=4, accounts=False, **settings):
        self.world, self.receipts = world, [Receipts() for _ in range(people)]
        self.users = [world.user(name, account=accounts, deltas=True) for name in NAMES[:people]]
        self.phones = [world.subscribe(user) for user in self.users]
        settings = {"slow": True, "pace": "instant", "deals": [LAYDOWN]} | settings
        self.table = self.users[0].do("table.create", **settings)["table"]
        for seat, user in enumerate(self.users):
            user.do("table.join", table=self.table, seat=seat)
            self.receipts[seat].see(user.at(self.table))
            self.receipts[seat].note_sent(self.table, f"{seat}abc")
            if seat == people - 1:
                user.do("table.fill", table=self.table)
            self.do(seat, "table.ready", entropy=f"{seat}abc")

    @contextmanager
    def visit(self, seat):
        user = self.users[seat]
        user.do("table.watch", table=self.table)
        yield user
        user.disconnect()

    def look(self, seat=0):
        with self.visit(seat) as user:
            return user.read()[0][1]

    def send(self, seat, command, /, **fields):
        with self.visit(seat) as user:
            view = user.at(self.table)["view"]
            fields |= {"turn": view["turn"]} if command in ("bid", "discard", "play", "offer") else {}
            fields |= {"offer": view["offer"]["id"]} if command == "answer" else {}
            return user.send(command, table=self.table, **fields)

    def do(self, seat, command, /, **fields):
        assert (ack := self.send(seat, command, **fields))["ok"], ack

    def row(self, seat=0):
        """It is had without coming to the table."""
        (row,) = self.users[seat].do("table.mine")["tables"]
        self.users[seat].disconnect()
        return row

    def hours_left(self, seat=0):
        return round((self.row(seat)["deadline"] - self.world.now) / 1000 / HOUR, 1)

    def notices(self):
        """By seat, those since last time."""
        taken = [[notice["body"] for notice in phone.take()] for phone in self.phones]
        return {seat: bodies for seat, bodies in enumerate(taken) if bodies}

    def wait(self, seconds):
        self.world.wait(seconds)
        for _ in range(2):  # One heartbeat finds what is due, and the sweep after it does it.
            self.world.settle(HOUR)

    def win_the_auction(self):
        for seat, bid in enumerate(("7H", "PASS", "PASS", "PASS")):
            self.do(seat, "bid", bid=bid)
        self.do(0, "discard", cards=["5S", "5C", "4D"])


def test_four_people_who_are_never_together_finish_a_game_led_only_by_their_notices(world):
    family = Family(world, deals=None, rules="hands=2", pace="relaxed")
    began, told, seen, is_over = world.now, set(), [[] for _ in NAMES], set()
    for seat in (1, 2):
        family.do(seat, "table.auto_play")
    for visit in range(200):
        world.wait(20)
        family.wait(2 * HOUR)
        if visit == 20:
            world.restart(down_for=4 * DAY)
        assert not world.tables_in_memory()
        for seat, (user, phone) in enumerate(zip(family.users, family.phones, strict=True)):
            for notice in phone.take():
                assert (seat, notice["id"]) not in told and not any(each.connected for each in family.users)
                told.add((seat, notice["id"]))
                user.do("table.watch", table=(table := notice["path"].removeprefix("/t/")))
                if (update := user.at(table))["view"]["phase"] == "over":
                    is_over.add(seat)
                else:
                    command, fields = any_move(update)
                    user.do(command, table=table, **fields)
                if user.at(table)["view"]["phase"] == "over":
                    is_over.add(seat)
                for _, each in user.read():
                    seen[seat] += each.get("history", {}).get("missed", []) + each["events"]
                user.disconnect()
        if len(is_over) == len(NAMES):
            break

    record = world.get(f"/api/games/{family.table}")
    assert len(is_over) == len(NAMES) and world.now - began > 7 * DAY * 1000
    assert verify(record).outcome in ("won", "tied") and '"by"' not in str(record).replace("'", '"')
    assert record["shuffle"]["entropy"] == ["0abc", "1abc", "2abc", "3abc"]
    assert all(receipts.check(family.table, record).fair for receipts in family.receipts)
    played = [(play["seat"], play["card"]) for hand in record["hands"] for play in hand["plays"]]
    for events in seen:
        assert [(each["seat"], each["card"]) for each in events if each["type"] == "card"] == played
        assert [each["type"] for each in events].count("hand_scored") == 2

    family.wait(2 * DAY)
    rematch = family.users[0].do("table.rematch", table=family.table)["table"]
    world.settle()
    assert family.notices() == {seat: [str(m.notice.ready())] for seat in (1, 2, 3)}
    assert (
        family.users[1].do("table.watch", table=rematch) and family.users[1].at(rematch)["you"]["auto_play"]
    )


def test_the_clock_follows_the_kind_of_game(world):
    host = world.user("Ada")
    table = host.do("table.create", slow=True, private=True, seat=0)["table"]

    def clock(**settings):
        ack = host.send("table.configure", table=table, **settings)
        return host.at(table)["view"]["settings"]["turn_seconds"] if ack["ok"] else ack["error"]["message"]

    slow, live = (
        str(m.request.turn_seconds(slow=True, least=3600, most=604_800)),
        str(m.request.turn_seconds(slow=False, least=0, most=600)),
    )
    assert [clock(), clock(turn_seconds=0), clock(turn_seconds=604_800)] == [86_400, 0, 604_800]
    assert {clock(turn_seconds=seconds) for seconds in (-1, 600, 3599, 604_801, 1e300)} == {slow}
    assert [clock(slow=True), clock(slow=False, turn_seconds=3600), clock(slow=False)] == [604_800, live, 0]
    assert [clock(slow=True, turn_seconds=7200), clock(slow=False, private=False)] == [7200, 45]
    assert host.send("table.auto_play", table=table)["error"]["id"] == m.refusal.auto_play_needs_slow().id


def test_being_away_gives_nobody_a_way_to_take_a_seat_or_a_table(world):
    family, stranger = Family(world, private=True), world.user("Stranger")
    family.wait(HOUR)
    update = family.look(1)
    assert not update["view"]["seats"][0]["present"] and update["prompts"] == []
    assert family.send(1, "table.stand_in", seat=0)["error"]["id"] == m.refusal.stand_in_when_slow().id
    assert not stranger.send("table.ask_seat", table=family.table, seat=0)["ok"]


def test_a_turn_has_one_reminder_and_three_timeouts_bring_a_stand_in(world):
    family = Family(world, people=1, turn_seconds=4 * HOUR)
    assert family.notices() == {0: [TO_BID]}
    family.wait(2 * HOUR)
    world.restart()
    family.wait(30 * MINUTE)
    assert (family.notices(), family.hours_left()) == ({}, 1.5)
    family.wait(HOUR)
    assert (family.notices(), family.hours_left()) == ({0: [REMINDER]}, 0.5)
    for _ in range(14):
        family.wait(HOUR)
    (told,) = family.notices().values()
    assert (told.count(REMINDER), told[-1], len(told)) == (2, str(m.notice.stand_in()), 5)

    # With nobody left to play for, the bots wait, and the game is there when they come back.
    family.wait(2 * DAY)
    update = family.look()
    assert sum("by_bot" in event for event in update["history"]["missed"]) == 3
    assert "stand_in" not in update["view"]["seats"][0] and family.row()["your_turn"]


def test_an_outage_stops_the_clock_and_a_clock_put_back_does_not_strand_the_game(world):
    family = Family(world)
    family.wait(10 * HOUR)
    world.restart(down_for=5 * DAY)
    family.wait(0)
    assert (family.hours_left(), family.notices()) == (14, {0: [TO_BID]})
    family.wait(14 * HOUR - MINUTE)
    world.restart(down_for=2 * MINUTE)
    family.wait(0)
    assert (family.hours_left(), family.notices()) == (3, {0: [REMINDER]})
    world.restart(down_for=-365 * DAY)
    family.wait(0)
    assert (family.hours_left(), family.row()["your_turn"]) == (24, True)


def test_a_game_with_no_clock_closes_only_after_ninety_idle_days(embedded):
    with simulated(embedded, "slow", heartbeat_seconds=5 * DAY) as world:
        family = Family(world, turn_seconds=0)
        world.wait(85 * DAY)
        assert "deadline" not in family.row() and family.notices() == {0: [TO_BID]}
        world.wait(15 * DAY)
        assert len(family.notices()) == 4 and family.users[0].do("table.mine")["tables"] == []


def test_an_offer_waits_as_long_as_a_turn_and_holds_a_turn_up_once(world):
    family = Family(world, turn_seconds=8 * HOUR)
    family.win_the_auction()
    family.wait(7 * HOUR)
    family.notices()
    family.do(0, "offer", kind="claim")
    asked = str(sentences(m.news.offered(name="North", kind="claim", to_lose=False), m.notice.answer()))
    assert family.notices() == {1: [asked], 3: [asked]}
    assert (family.row()["waiting_for"], family.row()["your_turn"], family.hours_left(1)) == (
        [1, 3],
        False,
        8,
    )
    family.wait(7 * HOUR)
    family.do(1, "answer", accept=True)
    family.wait(HOUR + MINUTE)
    assert (family.hours_left(), family.notices()) == (2, {0: [REMINDER]})
    family.do(0, "offer", kind="concede")
    assert (family.row()["waiting_for"], family.hours_left(), family.hours_left(2)) == ([0, 2], 2, 8)


def test_a_forced_card_is_played_as_its_players_own_for_whoever_asked(world):
    family = Family(world)
    family.win_the_auction()
    family.do(1, "table.auto_play")
    assert "auto_play" not in str(family.look(2)["view"]) and family.look(1)["you"]["auto_play"]
    choices = {seat: set() for seat in range(4)}
    for user in family.users:
        user.do("table.watch", table=family.table)
    while (view := user.at(family.table)["view"])["scores"] == [0, 0]:
        update = family.users[view["to_act"]].at(family.table)
        choices[view["to_act"]].add(len(update["you"]["legal"]["cards"]))
        family.users[view["to_act"]].do("play", table=family.table, **any_move(update)[1])
        world.settle()
    assert 1 not in choices[1] and 1 in choices[2]
    assert "by_bot" not in str([update["events"] for kind, update in user.read() if kind == "update"])


def test_no_notice_goes_to_someone_at_the_table_until_they_go_without_moving(world):
    family = Family(world)
    family.notices()
    with family.visit(1):
        family.do(0, "bid", bid="7H")
        family.wait(MINUTE)
        assert family.notices() == {}
    assert family.notices() == {1: [TO_BID]}
    family.look(1)
    assert family.notices() == {}


@pytest.mark.parametrize("stored", [False, True])
def test_a_notice_is_sent_once_whenever_its_process_fails_and_delays_no_move(world, monkeypatch, stored):
    family, owe = Family(world, people=2), Outbox.owe
    family.notices()

    async def fail(*arguments):
        if stored:
            await owe(*arguments)
        raise Unavailable

    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "owe", fail)
        family.do(0, "bid", bid="7H")
        family.do(1, "bid", bid="PASS")
        assert family.row()["waiting_for"] == [0]  # The bots have moved too.
        world.restart()
    family.wait(MINUTE)
    assert family.notices()[0] == [TO_BID]


def test_a_connection_that_has_listed_its_tables_hears_where_its_turn_comes_and_goes(world):
    family = Family(world)
    lister, other = family.users[1].twin(), family.users[1].twin()
    assert [row["your_turn"] for row in lister.do("table.mine")["tables"]] == [False]
    other.do("rules.describe")
    for seat in (0, 1):
        family.do(seat, "bid", bid="PASS")
        world.settle(1)
    assert lister.read() == [("turn", {"table": family.table, "your_turn": each}) for each in (True, False)]
    assert other.read() == []


def test_slow_games_crowd_out_no_live_one(world, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_SLOW_ROWS", 2)
    monkeypatch.setattr(limits, "SLOW_GAMES_PER_USER", 4)
    monkeypatch.setattr(limits, "TABLES_PER_USER", 1)
    world.restart(rate_limits=True)
    ada = world.user("Ada")
    slow = []
    for _ in range(4):
        slow.append(ada.do("table.create", slow=True, seat=0)["table"])
        world.wait(1)
    assert ada.send("table.create", slow=True)["error"]["message"] == str(m.quota.slow_games(most=4))
    live = ada.do("table.quick", ready=False)["table"]
    assert ada.send("table.configure", table=live, slow=True)["error"]["id"] == m.quota.slow_games(most=4).id
    assert [row["table"] for row in ada.do("lobby.watch")["tables"]] == [live, *slow[2:]]

    for table in slow:
        ada.do("table.fill", table=table)
        ada.do("table.ready", table=table)
    ada.do("table.leave", table=live)
    ada.disconnect()
    ada.do("table.create", private=True)  # Which would end live games that she had walked away from.
    assert sum(row.get("slow", False) for row in ada.do("table.mine")["tables"]) == 4
    assert not any("slow" in row for row in ada.do("lobby.watch")["tables"])
    ada.delete()
    (ben := world.user("Ben")).do("table.watch", table=slow[0])
    assert ben.at(slow[0])["view"]["seats"][0]["open"]
