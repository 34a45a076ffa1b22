"""The games for other numbers than four, at 80x24."""

import pytest

from fivehundred import Rules
from fivehundred_cli.words.language import t
from fivehundred_cli.words.text import card_label
from tests.cli.tui.conftest import YOUR_DISCARD, YOUR_LEAD, yours
from tests.deals import deal


@pytest.fixture
def seated(person):
    """People in a game that has begun. Ada has the first seat and wins the auction with 7♥."""

    async def start(players):
        pack = [card.value for card in Rules(players=players).pack]
        hands = [pack[10 * seat : 10 * seat + 10] for seat in range(players)]
        dealt = {"dealer": players - 1, "hands": hands, "kitty": pack[-3:]}
        if players == 2:
            pairs = [pack[at : at + 2] for at in range(20, 40, 2)]
            dealt["piles"] = [pairs[:5], pairs[5:]]
        people = [await person(name) for name in ("Ada", "Ben", "Cy", "Di", "Ed", "Flo")[:players]]
        settings = {"private": True, "pace": "instant", "rules": {"players": players}, "deals": [dealt]}
        table = (await people[0].client.send("table.create", **settings))["table"]
        for seat, each in enumerate(people):
            await each.join(table, seat=seat)
            await each.send("table.ready")
        for seat, each in enumerate(people):
            await each.move("bid", bid="PASS" if seat else "7H")
        await people[0].until(lambda update: update["view"]["phase"] == "exchange")
        return people

    return start


async def play_first(person):
    await person.until(lambda update: update["you"]["legal"])
    await person.move("play", card=person.update["you"]["legal"]["cards"][0])


async def test_a_fifth_friend_is_given_a_seat_at_a_table_whose_number_was_chosen_first(person):
    ada, *friends, ed = [await person(name) for name in ("Ada", "Ben", "Cy", "Di", "Ed")]
    async with ada.screen() as screen:
        await screen.see("How many of you?")
        await screen.press("3", "n")
        await screen.see("Make the table")
        assert "three" in screen.text.lower()
        assert "inkles" not in screen.text.lower()
        await screen.press("right", "enter")
        await screen.see(t.lobby.invite_friends())
        (table,) = ada.client.tables
        for friend in friends:
            await friend.join(table)
        await ed.join(table, "table.knock")
        await screen.see(t.news.knocked(name="Ed", players=5))
        await screen.until(lambda: screen.app.screen._interruption_armed)
        await screen.press("y")
        await screen.see("5 Ed")
        assert all(name in screen.text for name in ("1 Ada", "2 Ben", "3 Cy", "4 Di"))


async def test_a_partner_is_called_and_is_secret_until_the_card_is_played(seated):
    ada, ben, *_ = await seated(5)
    async with ada.screen() as screen:
        await screen.see(t.tui.marked(text=YOUR_DISCARD, count=0, calls=True))
        await screen.press(*["right", "space"] * 3, "enter")
        await screen.see(t.table.go_alone_for_all())
        await screen.press("s")
        await screen.see(t.table.call(card="A♠"))
        await screen.press("a")
        await screen.see(t.table.called_card(card="A♠"))
        assert "partner" not in screen.text
    async with ben.screen() as screen:
        await screen.see(t.table.secret_partner())
        await play_first(ada)
        await ben.move("play", card="AS")
        await screen.see(t.tui.called_partner(secret=False))
        await screen.press("tab")
        await screen.see(t.common.score_sheet())
        assert any(
            all(name in line for name in ("Contract", "Ada", "Cy", "Di", "Ed")) for line in screen.lines
        )


async def test_two_play_from_their_piles_and_no_top_is_hidden(seated):
    ada, ben = await seated(2)
    await ada.move("discard", cards=ada.update["you"]["kitty"])
    await ada.until(lambda update: update["view"]["phase"] == "play")
    await play_first(ada)
    await play_first(ben)
    async with ada.screen() as screen:
        await screen.see(yours("play", leads=False, source="piles"))
        for piles in ada.update["view"]["piles"]:
            labels = [card_label(pile["card"]) for pile in piles]
            assert any(all(label in line for label in labels) for line in screen.lines), screen.text
        card = ada.client.tables[ada.table]["you"]["legal"]["cards"][0]
        await screen.click_spot("felt", card)
        await screen.click_spot("felt", card)
        await ben.until(lambda update: len(update["view"]["trick"]) == 3)
        assert ben.update["view"]["trick"][2] == {"seat": 0, "card": card, "source": "piles"}


async def test_six_seats_and_an_eleven_fit(seated):
    ada, *_ = await seated(6)
    async with ada.screen() as screen:
        await screen.see(YOUR_DISCARD)
        felt = "\n".join(line[:54] for line in screen.lines)
        assert all(name in felt for name in ("Ada", "Ben", "Cy", "Di", "Ed", "Flo"))
        assert "11♠" in screen.text


async def test_the_low_joker_is_told_from_the_joker_and_played(four):
    people = await four(deal(north="JK JL", rules=Rules(kitty=6)), rules={"kitty": 6})
    for seat, each in enumerate(people):
        await each.move("bid", bid="PASS" if seat else "7H")
    ada, ben = people[:2]
    await ada.until(lambda update: update["view"]["phase"] == "exchange")
    await ada.move("discard", cards=ada.update["you"]["kitty"])
    async with ada.screen() as screen:
        await screen.see(YOUR_LEAD)
        assert "★" in screen.text and "☆" in screen.text
        await screen.press("j", "j")
        await screen.click(t.table.play(card=card_label("JL")))
        await ben.until(lambda update: update["view"]["trick"])
        assert ben.update["view"]["trick"] == [{"seat": 0, "card": "JL"}]
