"""People at one table each read their own language, and the codes never change."""

from fivehundred.notation import quoted
from fivehundred_words import m
from tests.server.club import concede
from tests.server.guests import http


async def test_each_at_a_table_reads_their_own(club):
    north, *_ = players = await club.game()
    windows = {"en": north, "fr": await club.window(north, language="fr-CA", prompts=True)}
    await concede(players, 0)
    for language, window in windows.items():
        await window.sees(phase="over")
        assert window.view["result"] == m.result.won(names=["East", "West"], count=2).text(language)
        assert window.view["why_over"] == m.result.conceded(names=["North", "South"]).text(language)
        assert window.view["settings"]["name"] == m.name.table(host="North").text(language)
        assert window.view["settings"]["seat_names"][3] == m.form.compass(value="W").text(language)
        error = (await window.send("table.pause"))["error"]
        why = m.refusal.pause_needs_private()
        assert error == {"code": "forbidden", "id": why.id, "message": why.text(language)}
    assert "prompts" not in north.updates[-1] and "label" not in north.updates[-1]["actions"][0]
    assert windows["fr"].updates[-1]["prompts"][0]["text"] == m.prompt.over().text("fr")


async def test_http_follows_accept_language_and_shares_no_answer_between_languages(club):
    assert (await http("GET", f"{club.url}/api/server"))[1]["languages"] == ["en", "fr"]
    books = {}
    for header, language in {"fr-CA,fr;q=0.9": "fr", "de": "en"}.items():
        headers = {"Accept-Language": header}
        _, answer = await http("GET", f"{club.url}/api/nothing", headers=headers)
        assert answer["error"]["message"] == m.request.no_such_route().text(language)
        books[language] = (await http("GET", f"{club.url}/api/rulebook", headers=headers))[1]
    assert books["en"]["bids"] == books["fr"]["bids"] and books["en"]["sections"] != books["fr"]["sections"]


def wrong(field, takes):
    return m.request.wrong_field(field=field, takes=takes)


async def test_a_malformed_command_names_the_field_and_what_it_takes(club):
    guest = await club.guest()
    seat = m.takes.number(whole=True, least=0, most=5)
    deal = {"dealer": 0, "hands": [["AS", "1X"]], "kitty": []}
    for command, fields, why in [
        ("table.create", {"turn_seconds": 601}, m.request.turn_seconds(slow=False, least=0, most=600)),
        ("table.create", {"private": "yes"}, wrong("private", m.takes.flag())),
        ("table.create", {"deals": [deal]}, wrong("deals[0].hands[0][1]", m.takes.card())),
        ("table.create", {"rules": 7}, wrong("rules", m.takes.rules())),
        ("table.join", {"table": "t", "seat": True}, wrong("seat", seat)),
        ("table.swap", {"table": "t", "seats": [1]}, wrong("seats", m.takes.list(exactly=True, most=2))),
        ("table.add_bot", {"table": "t"}, m.request.missing_field(field="seat", takes=seat)),
        ("table.watch", {"table": "t", "x": 1}, m.request.unknown_field(field=quoted("x"), known=["table"])),
    ]:
        assert (await guest.send(command, **fields))["error"]["message"] == str(why)


async def test_a_default_name_follows_the_host_even_when_a_form_sends_it_back(club):
    north, east = await club.seated(2)
    await north.do("table.configure", name=m.name.table(host="North").text("fr"), turn_seconds=20)
    await north.do("table.leave")
    await east.sees(host=east.id)
    assert east.view["settings"]["name"] == "East's table"
    assert (await club.state(east.table)).settings.name == ""


async def test_a_name_that_our_clients_give_is_in_each_readers_language(club):
    for name in (m.lobby.with_the_bots(), m.replay.again_name(hand=12)):
        (north,) = await club.seated(1, name=name.text("fr"))
        assert north.view["settings"]["name"] == str(name)
