"""The link to the players' own call: what is taken for one, and who is told it."""

import logging

import pytest

from fivehundred_server.protocol import limits
from fivehundred_server.protocol.call_links import clean_call_link
from fivehundred_server.protocol.refusals import BadRequest
from tests.server.club import concede

LINK = "https://meet.example.org/Ours?pwd=a%2Fb#c"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (LINK, LINK),
        (f" <{LINK}>\n", LINK),
        (f"«\xa0{LINK}\u200e\xa0»", LINK),
        ("meet.example.org/Ours?pwd=a%2Fb#c", LINK),
        ("HTTPS://Meet.Example.org/Ours?pwd=a%2Fb#c", LINK),
        ("meet.example.org:8443/@ada", "https://meet.example.org:8443/@ada"),
        ("192.0.2.7/noël", "https://192.0.2.7/no%C3%ABl"),
        ("https://z\u043e\u043em.example/j", "https://xn--zm-fmca.example/j"),
        ("  ", ""),
    ],
)
def test_a_link_is_taken_as_people_paste_it(typed, clean):
    assert clean_call_link(typed) == clean == clean_call_link(clean)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("http://meet.example.org", "call_link_scheme"),
        ("javascript:alert(1)", "call_link_scheme"),
        ("https://meet.example.org@other.example/", "call_link_user"),
        ("meet.example.org\\@other.example", "call_link_user"),
        ("https://meet.example.org\\.other.example", "call_link_host"),
        ("https://meet.example.org\u2100.other.example", "call_link_host"),
        ("https://0x7f.1/", "call_link_host"),
        ("https://meet.example.org:99999", "call_link_host"),
        ("https://", "call_link_host"),
        ("tonight", "call_link_host"),
        (f"Join us at {LINK}", "call_link_spaces"),
        pytest.param(LINK + "é" * (limits.LINK_LENGTH // 2), "too_long", id="long"),
    ],
)
def test_any_other_is_refused_with_the_reason(typed, why):
    with pytest.raises(BadRequest) as refused:
        clean_call_link(typed)
    assert refused.value.message.id == f"refusal.{why}"


async def test_only_the_players_are_ever_sent_it(club, caplog):
    caplog.set_level(logging.DEBUG, "fivehundred_server")
    first, second = "https://hush.example.org/one", "https://hush.example.org/two"
    outsider = await club.guest()
    await outsider.do("lobby.watch")
    north, east, *_ = players = await club.seated(call_link=first)
    watcher = await club.spectator(north.table)
    onlookers = [outsider, watcher, await club.window(watcher, deltas=True, prompts=True)]
    await east.do("table.ready")
    await north.do("table.configure", call_link=second)
    assert north.view["seats"][1]["ready"]
    for player in players:
        await player.do("table.ready")
    await north.sees(phase="auction")
    assert await east.refused("table.configure", call_link=first) == "forbidden"
    answers = [await north.send("table.configure", call_link="http://hush.example.org")]
    for link in ("", first):
        await north.do("table.configure", call_link=link)
        await east.hear_all()
        assert east.you.get("call_link", "") == link
    await east.do("table.leave")
    onlookers.append(await club.window(east))
    answers += [await north.do("table.mine"), await outsider.do("lobby.watch")]
    await concede(players, 0)
    answers += [await club.record(north.table), await club.api("GET /api/me/export", north)]
    north.table = (await north.do("table.rematch"))["table"]
    assert north.you["call_link"] == first

    await club.wait(seconds=1)
    assert "hush" not in repr([answers, [each.heard for each in onlookers], caplog.text])
    for player in players:
        assert "hush" not in repr([message | {"you": None} for _, message in player.heard])
