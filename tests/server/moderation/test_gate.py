"""Silence, the banned browser, and requiring an account."""

import aiohttp
from msgspec import inspect

from fivehundred_server.protocol.decoding import COMMANDS
from fivehundred_words import m
from tests.server.club import NAMES, PASSWORD, concede
from tests.server.tournaments.evening import Evening

SILENCED = "operator_refusal.silenced"
NIGHT = {"format": "swiss", "rounds": 1, "hands": 1}
LINK = "https://meet.example/rude"
# Ids, repeat keys and notation, which nobody reads as words. A report is for the operator alone.
NOT_WORDS = {
    *("table", "tournament", "pad", "group", "user", "by", "to", "with", "after"),
    *("key", "entropy", "change"),
}


def has_text(kind):
    parts = [field.type for field in getattr(kind, "fields", ())] + list(getattr(kind, "types", ()))
    parts += [kind.item_type] if hasattr(kind, "item_type") else []
    return isinstance(kind, inspect.StrType) or any(map(has_text, parts))


async def test_a_silenced_user_plays_on_and_no_field_carries_their_words(club):
    north, east = await club.seated(2, name="Friday", call_link="https://meet.example/friday")
    night = {"tournament": (await north.do("tournament.create", name="Club", **NIGHT))["tournament"]}
    group = {"group": (await club.api("POST /api/groups", north, name="Smiths"))[1]["group"]}
    pad = {"pad": (await north.do("pad.create", names=NAMES))["pad"]}
    await club.operate(f"PUT /users/{north.id}/silence")
    writing = {
        ("chat", "text"): {},
        ("table.create", "name"): {},
        ("table.create", "call_link"): {},
        ("table.configure", "name"): {},
        ("table.configure", "call_link"): {},
        ("tournament.create", "name"): NIGHT,
        ("tournament.configure", "name"): night,
        ("tournament.announce", "text"): night,
        ("tournament.correct", "note"): night | {"table": north.table, "scores": [0, 0]},
        ("tournament.add_names", "names"): night,
        ("tournament.add_names", "absent"): night | {"names": []},
        ("tournament.rename", "name"): night | {"user": east.id},
        ("pad.create", "names"): {},
        ("pad.configure", "names"): pad,
        ("group.configure", "name"): group,
        ("group.configure", "call_link"): group,
        ("group.pad", "players"): group,
    }
    assert {*writing, ("report", "text")} == {
        (name, field.encode_name)
        for name, shape in COMMANDS.items()
        for field in inspect.type_info(shape).fields
        if has_text(field.type) and field.encode_name not in NOT_WORDS
    }
    words = {"call_link": LINK, "names": NAMES, "absent": NAMES, "players": [{"name": "Rude"}]}
    for (command, field), rest in writing.items():
        assert await north.why_refused(command, **{field: words.get(field, "Rude")}, **rest) == SILENCED
    assert await north.why_refused("table.invite", user=east.id) == SILENCED
    assert await north.why_refused("tournament.add", user=east.id, **night) == SILENCED
    assert await north.why_refused("group.gather", **group) == SILENCED
    for line, body in (
        ("POST /api/me/name", {"name": "Rude"}),
        ("POST /api/me/account", {"username": "Rude", "password": PASSWORD}),
        ("POST /api/groups", {"name": "Rude"}),
    ):
        assert (await club.api(line, north, **body))[1]["error"]["id"] == SILENCED

    await north.do("table.configure", name="Friday", call_link="https://meet.example/friday", pace="instant")
    await north.do("table.configure", call_link="")
    await north.do("tournament.configure", name="Club", rounds=2, **night)
    await north.do("table.create", name=m.lobby.with_the_bots().text("fr"))
    await north.do("table.ready")
    await north.do("report", user=east.id, text="Unfair")

    await club.member("Ada")
    await club.api("POST /api/sessions", north, username="Ada", password=PASSWORD)
    await club.restart()
    ada = await club.signed_in("Ada")
    await ada.do("table.watch", table=north.table)
    assert (await club.api("GET /api/me", ada))[1]["silenced"]
    assert await ada.why_refused("chat", text="Rude") == SILENCED
    await club.operate(f"DELETE /users/{ada.id}/silence")
    await ada.do("chat", text="Sorry")


async def test_a_ban_bars_its_browser_from_new_guests_and_nobody_else_at_that_address(club):
    async with aiohttp.ClientSession(club.url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:

        async def ask(line, token="", **body):
            headers = {"Authorization": f"Bearer {token}"}
            async with browser.request(*line.split(), json=body, headers=headers) as reply:
                return await reply.json()

        pest = await ask("POST /api/guests", name="Pest")
        await ask("PUT /token-cookie", pest["token"])
        await ask("DELETE /api/sessions/current", pest["token"])
        again = await ask("POST /api/guests", name="Pest again")
        await ask("PUT /token-cookie", again["token"])
        for banned in (pest, again):
            await club.operate(f"PUT /users/{banned['user']['id']}/ban")
            await ask("POST /token-cookie")
            assert (await ask("POST /api/guests", name="New"))["error"]["id"] == "refusal.banned_from_server"
            assert "token" in await ask("POST /api/sessions", username="Olga", password=PASSWORD)
            await club.guest("Neighbour")
            await club.operate(f"DELETE /users/{banned['user']['id']}/ban")
        assert await ask("POST /token-cookie") == again
        assert "token" in await ask("POST /api/guests", name="New")


async def test_where_an_account_is_required_a_guest_begins_nothing_public_and_ends_their_game(club):
    players = await club.game()
    night, guest, north = await Evening(club).open(1), await club.guest(), players[0]
    public = (await club.olga.do("table.create"))["table"]
    await club.operate("POST /settings", account_for_public_tables=True)
    private = (await guest.do("table.create", private=True, seat=0))["table"]
    await guest.do("table.watch", table=public)
    await concede(players, 1)
    for user, command, fields in (
        (guest, "table.quick", {}),
        (guest, "table.create", {}),
        (guest, "table.configure", {"table": private, "private": False}),
        (guest, "table.join", {"table": public}),
        (guest, "table.knock", {"table": public}),
        (guest, "table.ask_seat", {"table": public, "seat": 0}),
        (guest, "chat", {"table": public, "text": "Hello"}),
        (guest, "tournament.create", NIGHT),
        (guest, "tournament.enter", {"tournament": night.id}),
        (north, "table.rematch", {}),
    ):
        assert await user.why_refused(command, **fields) == "operator_refusal.account_for_public_tables"
    await guest.do("tournament.create", cards="real", **NIGHT)
    await guest.do("chat", table=private, text="Hello")
    await north.do("chat", text="Good game")
    await night.players[0].do("tournament.enter", tournament=night.id)

    await club.operate("POST /settings", account_for_public_tables=False, account_for_chat=True)
    await guest.do("table.join", table=public)
    assert await guest.why_refused("chat", table=private, text="Hello") == "operator_refusal.account_for_chat"
    await club.olga.do("chat", table=public, text="Hello")
