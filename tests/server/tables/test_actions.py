"""What a viewer is told that they may do. The state machine holds the lists true."""

from fivehundred_server.clock import MINUTE


def listed(guest):
    actions = guest.updates[-1]["actions"]
    return {" ".join(map(str, action.values())).removeprefix("table.") for action in actions}


async def test_before_the_start_each_kind_of_viewer_has_their_own(club):
    host, player, watcher = [await club.guest() for _ in range(3)]
    await host.do("table.watch", table=(await host.do("table.create"))["table"])
    await host.do("table.add_bot", seat=3)
    await host.do("table.add_bot", seat=2)
    await player.do("table.join", table=host.table, seat=0)
    await watcher.do("table.watch", table=host.table)
    await host.hear_all()
    assert host.view["sides"] == [[0, 2], [1, 3]]
    assert listed(watcher) == {"join", "join 1"}
    assert listed(player) == {
        "ready",
        "leave",
        "fill",
        "add_bot 1",
        "change_seat 1",
        "change_seat 2",
        "change_seat 3",
        "invite ['user']",
    }
    settings = [
        "name",
        "private",
        "rules",
        "slow",
        "turn_seconds",
        "pace",
        "spectators",
        "take_backs",
        "hints",
        "rated",
        "call_link",
    ]
    assert listed(host) == {
        *(
            "invite ['user']",
            "join",
            "join 1",
            "leave",
            "fill",
            "add_bot 1",
            "swap ['seats']",
            "draw",
            "remove ['user']",
            f"configure {settings}",
        ),
        *(f"remove 0 {player.id}", "remove 2 bot:galah", "remove 3 bot:magpie"),
    }


async def test_when_a_player_has_been_silent_for_long_the_others_are_told_that_they_may_act(club):
    await club.restart(heartbeat=MINUTE)
    north, east = await club.game(2, turn_seconds=0)
    assert listed(east) == {"leave", "stand_in 1"}
    seq = east.updates[-1]["seq"]
    await club.wait(2 * MINUTE)
    assert (east.updates[-1]["seq"], east.updates[-1]["events"]) == (seq + 1, [])
    assert listed(east) == {"leave", "stand_in 1", "stand_in 0"}
    await north.move()
    await east.hear_all()
    assert listed(east) == {"leave", "stand_in 1"}


async def test_the_host_swaps_two_seats_and_a_keyed_repeat_does_not_swap_back(club):
    north, east, *_ = await club.seated()
    assert await east.refused("table.swap", seats=[1, 2]) == "forbidden"
    for _ in range(2):
        await north.do("table.swap", seats=[1, 2], key="k")
    assert [seat["name"] for seat in north.view["seats"]] == ["North", "South", "East", "West"]


async def test_a_new_table_has_the_published_defaults(club):
    published, host = (await club.api("GET /api/rules"))[1]["settings"], await club.guest()
    defaults = {setting["name"]: setting["choices"][0]["value"] for setting in published}
    for setting in published:
        for choice in setting["choices"]:
            chosen = {setting["name"]: choice["value"]}
            await host.do("table.watch", table=(await host.do("table.create", **chosen))["table"])
            shown = host.view["settings"]
            shown["hints"] = "auto" if shown.get("hints_auto") else shown["hints"]
            expected = defaults | choice.get("suggests", {}) | choice.get("requires", {}) | chosen
            assert {name: shown[name] for name in expected} == expected
