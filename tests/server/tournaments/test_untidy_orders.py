"""Orders of events that once went wrong."""

from types import SimpleNamespace

import pytest

from tests.server.simulated_clients import any_move
from tests.server.simulation import simulated

DAY = 24 * 60 * 60


@pytest.fixture
def night(embedded):
    with simulated(embedded, 0) as world:
        director = world.user("Director")
        made = director.do("tournament.create", format="swiss", rounds=2, hands=2, pace="instant")

        def do(command, user=director, /, **fields):
            return user.do(f"tournament.{command}", tournament=made["tournament"], **fields)

        def arrive(name, account=False):
            do("enter", user := world.user(name, account=account))
            return user

        def whole():
            return world.get(f"/api/tournaments/{made['tournament']}")

        def start():
            do("start_round", round=1)
            return whole()["tables"][0]["table"]

        yield SimpleNamespace(world=world, do=do, arrive=arrive, whole=whole, start=start)


def names(whole):
    return sorted(each["name"] for each in whole["entrants"] if not each["bot"])


def test_a_command_that_ends_a_round_or_the_night_can_be_repeated(night):
    night.arrive("Ada")
    table = night.start()
    for _ in range(2):
        night.do("end_table", table=table)
    for _ in range(2):
        night.do("configure", rounds=1)
    assert night.whole()["status"] == "over"


def test_handing_over_by_username_can_be_repeated(night):
    heir = night.arrive("Adelaide", account=True)
    for _ in range(2):
        night.do("hand_over", user="adelaide")
    assert night.whole()["director"]["id"] == heir.id


def test_a_round_counts_though_a_bot_has_since_taken_the_seat_of_its_only_player(night):
    player = night.arrive("Ada")
    table = night.start()
    for command in ("table.watch", "table.ready"):
        player.do(command, table=table)
    while not any(player.at(table)["view"]["scores"]):
        command, fields = any_move(player.at(table))
        player.do(command, table=table, **fields)
    night.do("remove", user=player.id)
    assert [row["how"] for row in night.whole()["standings"] if player.id in row["players"]] == [["played"]]


def test_a_substitute_for_a_leavers_bot_takes_that_leavers_score_and_not_their_partners(night):
    people = {user.id: user for user in map(night.arrive, ("Ada", "Ben", "Cleo", "Dev"))}
    table = night.start()
    withdrawn, _, removed, _ = night.whole()["tables"][0]["seats"]
    night.do("withdraw", people[withdrawn])
    night.do("remove", user=removed)
    late, bot = night.arrive("Eve"), night.whole()["tables"][0]["seats"][2]
    for _ in range(2):
        night.do("substitute", user=bot, by=late.id)
    night.do("end_table", table=table)
    night.do("correct", table=table, scores=[100, 0], note="On paper")
    assert night.whole()["tables"][0]["seats"][2] == late.id
    assert night.whole()["standings"][0]["players"] == [withdrawn, late.id]


@pytest.mark.parametrize("is_filed", [False, True])
def test_a_guest_who_signs_in_to_another_entrant_keeps_their_name_in_the_archive(night, is_filed):
    night.arrive("Adelaide", account=True)
    guest = night.arrive("Addy")
    night.start()
    if not is_filed:
        guest.sign_in("Adelaide")
    night.do("finish")
    night.world.restart(down_for=2 * DAY)
    night.world.wait(30)
    if is_filed:
        guest.sign_in("Adelaide")
    assert names(night.whole()) == ["Addy", "Adelaide"]


def test_deleting_an_account_deletes_the_name_on_a_place_that_its_guest_gave_up(night):
    night.arrive("Adelaide", account=True)
    guest = night.arrive("Addy")
    night.start()
    guest.sign_in("Adelaide")
    guest.delete()
    assert names(night.whole()) == ["Deleted player"] * 2


def test_a_deleted_users_name_leaves_an_unfinished_table(night):
    gone, other = night.arrive("Adelaide"), night.arrive("Ben")
    other.do("table.watch", table=(table := night.start()))
    gone.delete()
    assert "Adelaide" not in str(other.at(table)["view"])


def test_someone_who_says_that_they_are_back_and_goes_is_shown_as_away(night):
    ada, other = night.arrive("Adelaide"), night.arrive("Ben")
    other.do("table.watch", table=(table := night.start()))
    ada.do("table.back", table=table)
    ada.disconnect()
    night.world.wait(30)
    assert not next(seat for seat in other.at(table)["view"]["seats"] if seat["id"] == ada.id)["present"]
