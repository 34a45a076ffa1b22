import pytest

from fivehundred_cli.errors import Problem
from fivehundred_cli.session.profile import Profile
from fivehundred_cli.session.session import Session
from fivehundred_cli.session.tournaments import Tournaments
from fivehundred_cli.words.parsing import find_entrant
from tests.client.players import hear


async def test_a_partner_who_has_not_entered_is_named_when_they_do(server, connect):
    ada, ben = [await connect(server.url, name, protocol=2) for name in ("Ada", "Ben")]
    night = (await ben.send("tournament.create", format="swiss", rounds=1, hands=1))["tournament"]
    me = (await ada.get("/api/me"))["user"]["id"]
    followed = await Tournaments(ada, me).open(night, enter=True, partner=" BEN ")
    assert followed.is_entered
    await ben.send("tournament.enter", tournament=night)
    await ada.send("tournament.watch", tournament=night)
    followed.refresh()
    await followed.name_awaited_partner()
    first, second = ada.tournaments[night]["entrants"]
    assert first["partner"] == second["id"]


async def test_a_sealed_game_is_checked_when_its_round_ends(server, connect, tmp_path):
    ada, *others = [await connect(server.url, f"P{number}", protocol=2) for number in range(6)]
    me = (await ada.get("/api/me"))["user"]
    session = Session(ada, me, Profile(tmp_path / "profile.json"), server.url, lambda _: None)
    night = (await ada.send("tournament.create", format="duplicate", rounds=1, hands=1))["tournament"]
    for client in (ada, *others):
        await client.send("tournament.enter", tournament=night)
    followed = await session.tournaments.open(night)
    await followed.send("start_round", round=1)
    followed.refresh()
    table = await followed.take_seat()
    for client in (ada, *others):
        await client.send("tournament.watch", tournament=night)
        if client.tournaments[night]["you"]["table"] == table:
            await client.send("table.watch", table=table)
            await client.send("table.ready", table=table)
    await hear(ada, "update", lambda update: update["view"]["phase"] != "waiting")
    await followed.send("end_table", table=table)
    assert "can be checked once" in (await session.fairness(table)).message
    assert await followed.late_verdict() is None
    await followed.send("finish")
    await hear(ada, "tournament", lambda whole: whole["status"] == "over")
    followed.refresh()
    assert (await followed.late_verdict()).message.startswith("Shuffle checked")
    assert await followed.late_verdict() is None


def test_an_entrant_is_found_by_name_first_words_or_username():
    entrants = [{"name": "Sam"}, {"name": "Sam (2)"}, {"name": "Zoë Ng", "username": "zed"}]
    tournament = {"entrants": [*entrants, {"name": "Al Bo"}, {"name": "Al Cy"}]}
    found = [find_entrant(tournament, typed) for typed in ("sam", "SAM  (2)", "zoe", "Zed", "Zo")]
    assert found == [*entrants, entrants[2], None]
    with pytest.raises(Problem, match=r"Al Bo.*Al Cy"):
        find_entrant(tournament, "al")
