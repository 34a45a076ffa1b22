"""An older connection never meets a table that it cannot draw."""

import pytest
import socketio

NEWER = "minimum_bid=7"


async def test_an_older_connection_is_not_shown_a_newer_table_and_is_told_to_update(either_club):
    club = either_club
    new, old = await club.guest(protocol=2), await club.guest()
    await old.do("lobby.watch")
    newer, older = [(await new.do("table.create", rules=rules))["table"] for rules in (NEWER, "classic")]
    assert {row["table"] for row in (await new.do("lobby.watch"))["tables"]} == {newer, older}
    await old.until(lambda: old.messages("lobby"))
    assert {row["table"] for change in old.messages("lobby") for row in change["tables"]} == {older}
    same_user = await club.window(new, watch=False, protocol=1)
    assert [row["table"] for row in (await same_user.do("table.mine"))["tables"]] == [older]
    tries = [("table.create", {"rules": NEWER}), ("table.quick", {"rules": NEWER})]
    for command, fields in (*tries, ("table.join", {"table": newer}), ("table.watch", {"table": newer})):
        error = (await old.send(command, **fields))["error"]
        assert error["code"] == "forbidden" and "Update" in error["message"]
    assert old.messages("update") == []


async def test_newer_rules_wait_for_older_players_and_dismiss_older_spectators(club):
    host, old = await club.guest(protocol=2), await club.guest("Nan")
    await host.do("table.join", table=(await host.do("table.create"))["table"])
    await old.do("table.join", table=host.table)
    assert "Nan's version" in (await host.send("table.configure", rules=NEWER))["error"]["message"]
    await old.do("table.leave")
    older_window = await club.window(host, protocol=1)
    assert await host.refused("table.configure", rules=NEWER) == "forbidden"
    await older_window.close()
    await host.close()
    await old.sees_seat(0, present=False)
    await (await club.window(host, protocol=2)).do("table.configure", rules=NEWER)
    await old.until(lambda: old.messages("dismissed"))
    assert all("minimum_bid" not in update["view"]["settings"]["rules"] for update in old.updates)


async def test_the_catalogue_is_that_of_the_protocol_asked_for(club):
    names = [
        {o["name"] for o in (await club.api(f"GET /api/rules{query}"))[1]["options"]}
        for query in ("", "?protocol=2")
    ]
    assert "minimum_bid" in names[1] - names[0] and len(names[0]) == 14
    assert (await club.api("GET /api/rules?protocol=two"))[0] == 400


async def test_a_protocol_from_the_future_is_served_and_a_senseless_one_is_refused(club):
    await (await club.guest(protocol=99)).do("lobby.watch")
    for senseless in ("2", 0, True):
        with pytest.raises(socketio.exceptions.ConnectionError):
            await club.guest(protocol=senseless)
