import pytest

from fivehundred_cli.session.connecting import resume_seat
from fivehundred_cli.words.language import t
from fivehundred_cli.words.lobby import describe_refusal
from fivehundred_client import Refused
from fivehundred_words import either
from tests.cli.tui.conftest import person, person_at  # noqa: F401
from tests.client.players import start_game


async def test_a_seat_is_found_by_id_whatever_the_name(person):  # noqa: F811
    host, namesake = await person("Sam"), await person("Sam")
    table = (await host.client.send("table.create"))["table"]
    await namesake.join(table)
    assert await resume_seat(host) is None
    assert host.client.tables == {}
    await host.join(table)
    assert {seat["name"] for seat in host.update["view"]["seats"] if seat} == {"Sam", "Sam (2)"}
    assert await resume_seat(host) == table


async def test_a_refused_seat_leaves_no_table(person):  # noqa: F811
    guest = await person("Ada")
    with pytest.raises(Refused, match="account"):
        await guest.create({"rated": True})
    assert await guest.own_tables() == []


async def test_a_table_closed_to_spectators_offers_its_seats(person):  # noqa: F811
    ada, ben = await person("Ada"), await person("Ben")
    table = await start_game([ada.client], spectators=False)
    with pytest.raises(Refused) as refusal:
        await ben.watch(table)
    assert describe_refusal(refusal.value, "join 1") == t.lobby.way_in(
        refusal=refusal.value.message, way="take", command="join 1 2", others=either("34")
    )


async def test_a_friend_whose_seat_went_to_a_bot_is_let_in_to_watch(person):  # noqa: F811
    ada, ben = await person("Ada"), await person("Ben")
    ada.table = await ada.create({"private": True})
    await ada.send("table.fill")
    ben.table = await ben.sit(ada.table)
    assert ben.update["you"] is None
