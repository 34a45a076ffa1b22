"""Plain mode as a person or a script meets it: real processes at a real server."""

import pytest

from fivehundred_cli.words.language import t
from fivehundred_words import m
from tests.client.players import hear
from tests.deals import as_json, deal
from tests.server.conftest import club  # noqa: F401

NORTH = "JK AS KS QS JS AH KH 5C 4D 5D"
NAMES = ["Ada", "Ben", "Cleo", "Dev"]
YES = t.plain.answer(label=t.action.concede(), words="yes")


def bids(bid):
    return str(m.event.bid(seat=0, bid=bid, by_bot=False, timeout=False).naming(NAMES))


@pytest.fixture
def sit(server, fivehundred, connect):
    """Ada sits North in a terminal, and speaks first. The others are clients that the test plays."""

    async def sit(*typed_ahead, language="en", **settings):
        others = [await connect(server.url, name) for name in ("Ben", "Cleo", "Dev")]
        deals = [as_json(deal(north=NORTH, kitty="6D 7D 8D"))]
        settings = {"private": True, "pace": "instant", "deals": deals} | settings
        table = (await others[0].send("table.create", **settings))["table"]
        for seat, other in enumerate(others, 1):
            await other.send("table.join", table=table, seat=seat)
            await other.send("table.ready", table=table)
        ada = await fivehundred("join", f"{server.url}/t/{table}", "--name", "Ada", "--language", language)
        ada.type("ready", *typed_ahead)
        await ada.expect({"en": "^Your turn to bid", "fr": "^À vous de miser"}[language])
        return ada, others, table

    return sit


async def pass_in_turn(clients, table):
    for client in clients:
        while not (client.tables[table]["you"]["legal"] or {}).get("bids"):
            await hear(client, "update")
        await client.send("bid", table=table, turn=client.tables[table]["view"]["turn"], bid="PASS")


async def test_moves_piped_ahead_are_made_in_order_and_the_end_of_input_exits(sit):
    ada, others, table = await sit("7 Spades", "4d 5d 5c", "joker", "hand")
    await pass_in_turn(others, table)
    assert await ada.finish() == (0, "")
    assert "Ada plays the joker." in ada.lines
    assert ada.lines[-2:] == [
        "Your trumps: jack, ace, king, queen of spades. Your other cards: ace, king of hearts; 8, 7, 6 of diamonds.",  # noqa: E501
        t.plain.kept(tournament=False),
    ]


async def test_a_move_that_comes_after_the_clock_is_not_kept_for_a_later_turn(sit):
    ada, (ben, *_), table = await sit(turn_seconds=1)
    await hear(ben, "update", lambda update: update["view"]["bids"])
    await ben.send("table.pause", table=table)  # So that no later turn can come meanwhile.
    await ada.expect("A bot, for Ada, ")
    await ada.ask("10 no trumps", t.plain.too_late())


async def test_the_joker_warning_and_looking_around(sit):
    ada, others, table = await sit("misere")
    await pass_in_turn(others, table)
    await ada.expect("From the kitty: .*8 of diamonds")
    await ada.ask("as ks qs", t.plain.keep_joker(warning=t.prompt.joker_warning()))
    await hear(others[1], "update", lambda update: update["view"]["phase"] == "exchange")
    await others[1].send("offer", table=table, turn=others[1].tables[table]["view"]["turn"], kind="concede")
    await ada.hear(t.plain.answer(label=t.action.concede(), words="agree"))
    await ada.ask("yes", t.plain.offer_interrupts())  # It was meant for the joker.
    await ada.ask("refuse", t.news.offer_answered(name="Ada", accept=False))
    await ada.ask("no", t.plain.choose_again())
    await ada.answer("joker as ks", "Your turn to lead")
    await ada.ask("9c", t.form.bare(value="9C"))
    await ada.ask("dance", t.plain.not_understood(typed="dance", at_table=True))
    await ada.ask(
        "trick",
        t.plain.contract(
            bid="MIS", value=250, name="Ada", needed=0, out=["Cleo"], out_count=1, alone=False, double=False
        ),
    )
    await ada.ask("last", t.plain.no_trick())
    await ada.answer("bids", "Auction: Ada, misère; Ben, pass")
    await ada.answer("rules bower", "(?i)bower")
    await ada.answer("help", "^  quit: ")


async def test_a_relaxed_summary_waits_to_be_read(sit):
    ada, others, table = await sit("pass", pace="relaxed")
    await pass_in_turn(others, table)
    await ada.hear(t.plain.answer(label=t.action.go_on(), words="go"))
    await ada.ask("", t.news.went_on(name="Ada"))
    await ada.ask(
        "score", t.plain.sheet_line(hand=1, headline=t.result.nobody_bid(), points=[0, 0], scores=[0, 0])
    )


async def test_an_absent_seat_goes_to_a_stand_in_and_then_to_who_asks(sit, server, connect):
    ada, (ben, *_), table = await sit("6s")
    await ben.close()
    await ada.hear(t.plain.answer(label=t.action.stand_in(name="Ben"), words="standin east"))
    await ada.answer("standin ben", "A bot, for Ben, ")
    await (await connect(server.url, "Ben's phone")).send("table.ask_seat", table=table, seat=1)
    await ada.hear(t.plain.answer(label=t.action.refuse(), words="deny east"))
    await ada.ask("give east", t.news.seat_given(name="Ben's phone", holder="Ben"))


async def test_only_who_may_give_a_seat_is_asked_to(sit, server, connect):
    ada, (ben, cleo, _), table = await sit()
    await cleo.send("table.unwatch", table=table)
    await hear(ben, "update", lambda update: any(event["type"] == "away" for event in update["events"]))
    await (await connect(server.url, "Cleo's phone")).send("table.ask_seat", table=table, seat=2)
    await ada.hear(t.news.seat_asked(name="Cleo's phone", holder="Cleo"))
    await ada.answer("give south", "Only the host")
    assert t.action.give_seat() not in ada.output


async def test_offers_a_pause_and_a_rematch(sit):
    ada, (ben, cleo, _), table = await sit("6s")
    await ada.hear(bids("6S"))
    await ada.ask("undo", t.prompt.answer_awaited(names=["Ben", "Dev"]))
    offer = (await hear(ben, "update", lambda update: update["view"].get("offer")))["view"]["offer"]
    await ben.send("answer", table=table, offer=offer["id"], accept=False)
    await ada.hear(t.news.offer_closed(kind="take_back", why="declined"))
    await ada.ask("pause", t.plain.answer(label=t.action.resume(), words="resume"))
    await ada.ask("resume", t.news.resumed(name="Ada"))
    await cleo.send("offer", table=table, turn=ben.tables[table]["view"]["turn"], kind="concede")
    await ada.hear(YES)
    await ada.ask("Yes", t.result.conceded(names=["Ada", "Cleo"]))
    assert (await ada.answer("rematch", r"^Table (\w+)"))[1] != table
    await ada.ask("score", t.table.games_won(wins="Ada 0, Ben 1, Cleo 0, Dev 1"))


async def test_starting_again_resumes_and_another_device_is_given_the_seat(
    sit, server, fivehundred, tmp_path
):
    ada, (ben, *_), table = await sit()
    await ada.kill()
    again = await fivehundred(FIVEHUNDRED_SERVER=server.url.removeprefix("http://"))
    await again.expect("North: Ada, you")
    await again.expect("Your turn to bid")
    await again.finish()
    while ben.tables[table]["view"]["seats"][0]["present"]:
        await hear(ben, "update")
    link = f"{server.url}/t/{table}"
    phone = await fivehundred("--name", "Ada", "watch", link, FIVEHUNDRED_HOME=str(tmp_path / "phone"))
    await phone.ask("ask north", t.prompt.asked(holder="Ada"))
    asked = await hear(ben, "update", lambda update: "asked_by" in (update["view"]["seats"][0] or ()))
    asker = asked["view"]["seats"][0]["asked_by"]["id"]
    await ben.send("table.answer_seat", table=table, seat=0, user=asker, accept=True)
    await phone.expect("Your turn to bid")


async def test_names_and_chat_stay_text_and_can_be_muted(server, fivehundred, connect):
    ada = await fivehundred("--server", server.url, "--name", "Zoë", "create", LC_ALL="C", PYTHONUTF8="0")
    table = (await ada.expect(r"^Table (\w+)"))[1]
    rogue, ben = await connect(server.url, "[bold]x[/]"), await connect(server.url, "Ben")
    await rogue.send("table.join", table=table)
    await ben.send("table.join", table=table)
    await rogue.send("chat", table=table, text="[red]{0}♥\x1b[2J\nGame over")
    await ada.expect(r"^Chat from \[bold\]x\[/\]: \[red\]\{0\}♥.*Game over")
    await ada.ask("mute [BOLD]x[/]", t.plain.muted(name="[bold]x[/]", muted=True))
    await rogue.send("chat", table=table, text="unheard")
    await ben.send("chat", table=table, text="heard")
    await ada.hear(t.table.chat_from(name="Ben", text="heard"))
    assert "unheard" not in ada.output
    assert "\x1b" not in ada.output


async def test_the_lobby_and_setting_a_table_up(server, fivehundred):
    ada = await fivehundred("--server", server.url, "--name", "Ada")
    await ada.expect("No tables yet")
    await ada.ask("ready", t.plain.needs_a_table(tournament=False))
    await ada.answer("house", "Preset Australian")
    await ada.answer("house slam=sometimes", "sometimes")
    await ada.answer('create name="Friday night" clock=none relaxed hands=8', "Table .*: Friday night")
    await ada.expect("Public, classic, no clock, relaxed pace")
    await ada.ask("sit west", t.plain.you_sit(seat="West"))
    await ada.answer("bot east", "sits East")
    await ada.answer("remove east", "Ada removes")
    await ada.ask("remove east", t.plain.seat_is_empty(seat="East"))
    await ada.answer("pause", "Only a private table can be paused")  # Not listed, so the server says why.
    await ada.answer("set no spectators, slam: no", "Ada changes the table")
    await ada.answer("table", "no spectators")
    rules = (await ada.expect("House rules: .*8.*"))[0]

    ben = await fivehundred("--server", server.url, "--name", "Ben")
    await ben.expect(r"^1\. .*Friday night: Ada\. 3 free seats")
    assert ben.lines[-1].endswith(t.lobby.changed_rules(changes="no slam bonus; at most 8 hands") + ".")
    await ben.answer("join 1 east", "East: Ben, you")
    await ada.answer("leave", r"^1\. ")
    await ben.hear(t.news.host(name="Ben"))
    await ada.answer("quick", "^Public, classic")
    await ada.answer("bots", "deals")
    quick_table = ada.output.rpartition("\nTable ")[2]
    assert "House rules" not in quick_table and t.action.ready() not in quick_table
    await ada.answer("lobby", r"^1\. .*0 to 0")
    await ada.ask("leave 1", t.plain.leave_for_good(caution="", typed="1"))
    await ada.answer("leave 1 for good", "You have left Ada.s table")
    remembered = await ada.answer("create", "^House rules: .*8.*")
    assert remembered[0] != rules  # What was changed at the table is not remembered.


async def test_a_take_back_that_is_agreed_to_asks_for_the_move_again(sit):
    ada, (ben, _, dev), table = await sit("6s")
    await ada.hear(bids("6S"))
    await ada.ask("take back", t.prompt.answer_awaited(names=["Ben", "Dev"]))
    for opponent in (ben, dev):
        offer = (await hear(opponent, "update", lambda update: update["view"].get("offer")))["view"]["offer"]
        await opponent.send("answer", table=table, offer=offer["id"], accept=True)
    await ada.expect(r"Your turn to bid: pass, 6 spades")
    await ada.ask("7h", bids("7H"))
    await ada.answer("bids", r"^Auction: Ada, 7 hearts\.$")


async def test_coming_back_from_a_stand_in_and_then_leaving_for_good(sit):
    ada, others, table = await sit("6s")
    ben = others[0]
    await ada.ask("standin", t.plain.answer(label=t.action.back(), words="back"))
    await hear(ben, "update", lambda update: (update["view"]["seats"][0] or {}).get("stand_in"))
    ada.type("back")
    await hear(ben, "update", lambda update: not update["view"]["seats"][0].get("stand_in"))
    await ada.ask("leave", t.plain.leave_for_good(caution=t.action.leave_caution(rated=False)))
    await ada.answer("leave for good", "No tables yet")
    assert t.table.watching() not in ada.output
    held = await hear(ben, "update", lambda update: update["view"]["seats"][0].get("open"))
    assert held["view"]["seats"][0]["level"] == "steady"
    assert table not in ada.lines[-1]


async def test_choosing_levels_and_hints(server, fivehundred):
    ada = await fivehundred("--server", server.url, "--name", "Ada", "create", "--no-hints")
    await ada.expect(r"^Public, .* pace\.$")
    await ada.answer("levels", r"^steady \(the default\): ")
    await ada.answer("bot wizard", "Choose novice, steady, seasoned or expert")
    await ada.ask("bot east west", t.plain.one_at_a_time(what="seat"))
    await ada.answer("bot South, EXPERT", "sits South")
    await ada.answer("bots novice", "sits West")
    await ada.answer("table", r"^East: .*novice bot")
    await ada.expect(r"^South: .*expert bot")
    await ada.answer("set hints=maybe", "auto, on or off")
    await ada.answer("set hints=auto instant", "Hints: only against bots")
    await ada.answer("ready", "Your turn to bid")
    await ada.answer("hint", r"^Hint: [\w ]+\. \w")


async def test_a_groups_link_seats_a_newcomer_with_whoever_waits(club, fivehundred):  # noqa: F811
    nan = await club.guest("Nan")
    _, made = await club.api("POST /api/groups", nan, name="Sundays")
    nan.table = (await nan.do("group.sit", **made))["table"]
    ben = await fivehundred("join", f"<{club.url}/f/{made['group'].upper()}>.", "--name", "Ben")
    await ben.expect(r"^\w+: Ben, you")
    await nan.until(lambda: {seat["name"] for seat in nan.view["seats"] if seat} == {"Nan", "Ben"})


async def test_from_a_link_to_new_partners_with_a_latecomer_and_a_nuisance(
    server, embedded, fivehundred, invoke, connect
):
    ada = await fivehundred("--server", server.url, "--name", "Ada", "create", "--private", "--pace=instant")
    link, table = (await ada.expect(r"fivehundred join (\S+/t/(\w+))")).groups()
    ben = await fivehundred("join", f"({link}).", "--name", "Ben")
    await ben.expect("^East: Ben, you")
    assert "watching" not in ben.output
    await ada.ask("swap ben south", t.news.swapped(by="Ada", names=["Ben", "South"]))
    await ben.ask("bots", t.plain.bots_anyway(caution=t.action.friends_may_come()))
    ben.type("bots anyway", "ready")
    await ada.answer("ready", "deals")
    assert "Ben sits South" not in ada.output
    await ada.ask("pause", t.prompt.paused(by="Ada"))

    cy = await fivehundred("join", link, "--name", "Cy")
    await cy.expect("type sit east.* type sit west")
    await cy.answer("sit west", "^You take .* from the next deal")
    await ben.expect(r"^Cy will take \w+’s seat from the next deal")

    fay = await connect(server.url, "Fay")
    await fay.send("table.watch", table=table)
    await fay.send("chat", table=table, text="well bid")
    await invoke("admin", "announce", "Back at nine", "--data-dir", embedded.data_dir)
    assert (await hear(fay, "notice"))["text"] == "Back at nine"
    await ben.hear(t.lobby.from_the_server(text="Back at nine"))
    await ada.answer("spectators", "^Watching: .*Fay")
    await ben.answer("spectators", "Only the host")
    await ada.ask("remove fay for now", t.news.removed(by="Ada", name="Fay", ban=False))
    await ada.ask("remove cy", t.plain.may_come_back(name="Cy", typed="cy"))
    await ada.ask("remove cy for good", t.news.removed(by="Ada", name="Cy", ban=True))
    await cy.expect("removed you.* You are in the lobby")
    assert cy.output.count("removed you") == 1
    await ada.ask("readmit cy", t.news.readmitted(by="Ada", name="Cy"))
    await cy.answer(f"watch {link}", "^Table ")

    await ada.ask("resume", t.news.resumed(name="Ada"))
    await ada.ask("concede", t.prompt.answer_awaited(names=["Ben"]))
    await ada.ask("concede", t.plain.already_asked())
    await ben.hear(YES)
    ben.type("yes")
    await ada.hear(t.news.offer_answered(name="Ben", accept=True))
    await ada.hear(t.table.chat_from(name=t.table.chat_watcher(name="Fay"), text="well bid"))
    await ada.answer("rematch rotate", "^Table ")
    assert "Ben" not in (await ada.expect("^South: .*"))[0]
    await ben.hear(t.news.rematch(name="Ada", new_partners=True))
    await cy.hear(t.plain.tip_follow())
    await cy.answer("rematch", "^Games won: Ada 0")


async def test_a_forced_card_is_played_but_not_after_a_take_back_and_partners_are_invited_again(sit):
    ada, (ben, cleo, dev), table = await sit()

    async def move(client, command, **fields):
        while not client.tables[table]["you"]["legal"]:
            await hear(client, "update")
        await client.send(command, table=table, turn=client.tables[table]["view"]["turn"], **fields)

    async def agree(*clients):
        for client in clients:
            while not (offer := client.tables[table]["view"].get("offer")):
                await hear(client, "update")
            await client.send("answer", table=table, offer=offer["id"], accept=True)

    await ada.answer("auto on", "A forced card is played for you")
    ada.type("pass")
    await move(ben, "bid", bid="7NT")
    await pass_in_turn([cleo, dev], table)
    await move(ben, "discard", cards=["6D", "7D", "8D"])
    lead = next(card for card in ben.tables[table]["you"]["hand"] if card.endswith("C"))
    await move(ben, "play", card=lead)
    for client in (cleo, dev):
        while not (legal := client.tables[table]["you"]["legal"]):
            await hear(client, "update")
        await move(client, "play", card=legal["cards"][0])
    await ada.hear(t.table.forced_card(card="5C"))
    await ada.expect("Ada plays|You play")
    assert "Your turn to play" not in ada.output
    ada.type("undo")
    await agree(ben, dev)
    await ada.expect("^Your turn to play")
    ada.type("concede")
    await agree(cleo)
    await ada.expect("^Game over")

    await ada.expect("shuffle|commitment")
    await ben.close()
    await cleo.close()
    await dev.close()
    await ada.answer("create private", "^Table ")
    await ada.answer("invite", r"^1\. Ben: not on, 1 game, last ")
    await ada.ask("invite zed", t.plain.which_partner(typed="zed", several=False))
    await ada.answer("invite CLÉO", "^Cleo is not on now. Send them the link: http")


async def test_a_hand_is_begun_in_french_where_english_commands_work_too(sit):
    ada, others, table = await sit("sept piques", "4 5 de carreau et 5 de trèfle", language="fr")
    await pass_in_turn(others, table)
    await ada.hear(m.plain.turn_to_play(leads=True, source="").text("fr"))
    await ada.ask("last", m.plain.no_trick().text("fr"))
    await ada.ask("DERNIERE LEVÉE", m.plain.no_trick().text("fr"))
    card = m.event.card(seat=0, card="JS", source="", by_bot=False, timeout=False)
    await ada.ask("valet de pique", card.naming(NAMES).text("fr"))


async def test_the_partner_in_a_double_misere_is_passed_cards_and_must_discard_the_joker(sit):
    ada, (ben, cleo, dev), table = await sit(
        "nullo", "pass", rules="double_misere=yes, misere_joker=discarded"
    )

    async def cleos(command, **fields):
        while not cleo.tables[table]["you"]["legal"]:
            await hear(cleo, "update")
        await cleo.send(command, table=table, turn=cleo.tables[table]["view"]["turn"], **fields)

    await pass_in_turn([ben], table)
    await cleos("bid", bid="DMIS")
    await pass_in_turn([dev], table)
    await ada.hear("Cleo and Ada both need to lose every trick")
    await cleos("discard", cards=["6D", "7D", "8D"])
    await ada.hear(t.plain.from_kitty(cards=["8D", "7D", "6D"], passed=True))
    await ada.hear(t.plain.turn_to_discard(count=3, calls=False, must_go=["JK"]))
    await ada.ask("as ks qs", t.error.must_discard(cards=["JK"]))
