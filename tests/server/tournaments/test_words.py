"""What a night says to each watcher, and in which language."""

from fivehundred_server.clock import DAY
from fivehundred_server.tournaments.runtime import watchers
from fivehundred_words import m
from tests.server.guests import http
from tests.server.tournaments.evening import Evening, latest


async def seen_by(night, guest):
    await guest.do("tournament.watch", tournament=night.id)
    return latest(guest)


async def test_each_watcher_reads_their_own_language_which_is_encoded_once(club, monkeypatch):
    night = await Evening(club).open(3)
    french = await club.guest("Zoé")
    await french.close()
    await french.connect(club.url, language="fr-CA")
    await french.do("tournament.enter", tournament=night.id)
    (table,) = await night.start()
    encoded, worded = [], watchers.worded
    monkeypatch.setattr(watchers, "worded", lambda *given: encoded.append(given) or worded(*given))
    name = m.night.default_name(director="Director")
    await night.direct("announce", text="Tea")
    for guest in (*night.players, french):
        language, whole = "fr" if guest is french else "en", await seen_by(night, guest)
        assert whole["name"] == name.text(language)
        assert [action["label"] for action in whole["actions"]] == [m.night.withdraw().text(language)]
    assert [language for value, language in encoded if value == name] == ["en", "fr"]
    await french.do("table.watch", table=table["table"])
    assert french.view["settings"]["name"] == m.night.table_name(round=1, table=1).text("fr")


async def test_whoever_is_out_is_told_why_and_is_not_told_that_their_game_is_over(club):
    night = await Evening(club).open(4, "swiss", rounds=1)
    (table,) = await night.start()
    replaced, removed, partner, withdrawn = night.at(table)
    await night.direct("substitute", user=replaced.id, by=(await night.arrive("Late")).id)
    await night.direct("remove", user=removed.id)
    await withdrawn.do("tournament.withdraw", tournament=night.id)
    for guest, why in (
        (replaced, m.night.replaced()),
        (removed, m.night.you_were_removed()),
        (withdrawn, m.night.withdrawn()),
        (night.director, m.night.directing()),
    ):
        assert (await seen_by(night, guest))["standing"] == str(why)
    await replaced.do("tournament.enter", tournament=night.id)
    assert latest(replaced)["standing"] == str(m.night.too_late(may_sit=False))

    # Those who went before any move missed the game, in history as in the standings.
    await night.play((await night.whole())["tables"][0] | {"seats": [partner.id, night.players[-1].id]})
    whole = await night.until(lambda whole: whole["status"] == "over")
    (record,) = await night.records(whole)
    assert [each["absence"] for each in record["players"] if each["id"] == withdrawn.id] == ["missed"]
    assert [row["how"] for row in whole["standings"]] == [["played"], ["missed"]]
    place = m.night.place(
        over=True,
        equal=False,
        rank=1,
        count=2,
        score=m.night.score(score=whole["standings"][0]["score"], format="swiss"),
    )
    assert (await seen_by(night, partner))["place"] == str(place)


async def test_a_pair_is_two_who_have_chosen_each_other(club):
    night = await Evening(club).open(1, "swiss", rounds=2)
    (first,) = night.players
    assert latest(first)["pairing"] == str(m.night.pair_open())
    second = await night.arrive(**{"with": first.id})
    assert latest(second)["pairing"] == str(m.night.pair_waiting(name="P0"))
    assert (await seen_by(night, first))["pairing"] == str(m.night.pair_asked(names="P1", count=1))
    await first.do("tournament.enter", tournament=night.id, **{"with": second.id})
    assert latest(first)["pairing"] == str(m.night.pair_agreed(name="P1"))
    await night.skip_round()
    await second.do("tournament.withdraw", tournament=night.id)
    late = await night.arrive()
    whole = await seen_by(night, first)
    assert whole["pairing"] == str(m.night.partner_is(name="P1", plays=False))
    assert [each["id"] for each in whole["entrants"] if not each.get("placed")] == [late.id]


async def test_a_filed_night_is_named_in_the_readers_language_even_if_its_name_was_stored_in_english(club):
    night = await Evening(club).open(4, rounds=1, name="Director's club night")
    await night.enter_round()
    await club.restart(down_for=2 * DAY)
    await club.wait(seconds=2)
    name, french = m.night.default_name(director="Director").text("fr"), {"Accept-Language": "fr"}
    paths = (
        f"tournaments/{night.id}",
        f"tournaments/{night.id}/ladder",
        f"players/{night.players[0].id}/tournaments",
    )
    whole, ladder, placings = [
        (await http("GET", f"{club.url}/api/{path}", headers=french))[1] for path in paths
    ]
    assert whole["name"] == ladder["name"] == placings["tournaments"][0]["name"] == name
    _, csv = await http("GET", f"{club.url}/api/tournaments/{night.id}/standings.csv", headers=french)
    assert m.night.round(round=1).text("fr") in str(csv)


async def test_a_name_that_was_made_up_from_an_earlier_directors_goes_when_they_are_deleted(either_club):
    night = await Evening(either_club).open(4, rounds=1, name="P0's club night")
    await night.enter_round()
    await either_club.api("DELETE /api/me", night.players[0])
    _, ladder = await either_club.api(f"GET /api/tournaments/{night.id}/ladder")
    assert ladder["name"] == str(m.night.default_name(director="Director"))
