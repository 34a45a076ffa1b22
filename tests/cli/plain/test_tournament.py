from fivehundred_client import Client, create_guest
from fivehundred_words import Catalogue, Message, m

en = Catalogue(lambda id, /, **arguments: Message(id, **arguments).text("en"))
fr = Catalogue(lambda id, /, **arguments: Message(id, **arguments).text("fr"))


def suggestion(words, what, round=0):
    return words.night.suggestion(what=what, round=round, format="progressive")


async def test_an_evening_is_directed_in_french_and_played_in_english(fivehundred, invoke, server, tmp_path):
    options = "--rounds 3 --hands 1 --pace instant --clock 0 --minutes 20 --name Dot --language fr --server"
    dot = await fivehundred("tournament", "new", "Friday", *options.split(), server.url)
    link = (await dot.expect(r" (\S+/n/\w{9})$"))[1]
    zoe = await fivehundred("join", link, "--name", "Zoë Ng")
    await zoe.hear(en.night.entered(director="Dot"))
    await dot.hear(fr.night.came_or_went(came=True, names="Zoë Ng", count=1))
    await zoe.ask("start", en.director.only())

    # The round finds a player who has gone to the lobby.
    await zoe.ask("lobby", en.night.row(id=link[-9:], name="Friday", whose="yours", facts=""))
    await dot.ask("lancer", fr.night.round_begun(round=1, count=1))
    await zoe.hear(en.night.clock_sentence(state="running", left=m.night.in_minutes(minutes=20), round=0))
    await dot.ask("announce Tea at \x1b[31mnine", fr.night.announcement(text="Tea at"))
    await zoe.hear(en.night.announcement(text="Tea at"))
    await dot.ask("prolonger 4,9min", fr.night.in_minutes(minutes=25))
    await dot.ask("tables", fr.night.table_state(over=False, started=False, stopped=False, played=0, hands=1))
    zoe.type("ready")
    await zoe.play_to_the_end()
    await zoe.hear(en.night.back_at(name="Friday"))
    await zoe.hear(en.night.standings(status="between", round=1))
    assert "rematch" not in zoe.output
    assert "\x1b" not in zoe.output

    await dot.hear(suggestion(fr, "start_round", 2))
    await dot.ask("correct table 2 10 20 Oops", fr.night.no_table_numbered(round=1, table=2, last=1))
    await dot.answer("corriger ronde 1, table 1 : -70 à -70 : Renonce", "−70, .* −70.*Renonce")
    await zoe.hear(en.night.place(over=False, equal=False, rank=1, count=1, score="−70"))
    whole_number = fr.night.takes(field=m.director.field(field="rounds"), kind="whole")
    await dot.ask("set minutes=0 rounds=two", whole_number)
    await dot.ask("regler minutes=non, rondes : 4 congés=oui", fr.night.summary_length(rounds=4, hands=1))
    await zoe.ask("withdraw", en.night.withdrawn())
    await zoe.ask("enter", en.night.between(round=1, next=2))
    assert await zoe.finish() == (0, "")

    await dot.ask("start", fr.night.round_begun(round=2, count=1))
    zoe = await fivehundred("--server", server.url, "--name", "Zoë Ng")
    await zoe.hear(en.night.table_name(night="Friday", round=2, table=1))
    await dot.ask("pause", fr.night.pause_changed(paused=True))
    await dot.ask("reprendre", fr.night.pause_changed(paused=False))
    await zoe.answer("ready", "^Your turn")
    await dot.ask("arrêter la table 1", fr.director.done(command="end_table", what="1"))
    await zoe.hear(en.result.ended_by_director())
    stopped = [line.split()[1].rstrip(":") for line in zoe.lines if line.startswith("Table ")][-1]
    await dot.hear(suggestion(fr, "start_round", 3))
    await dot.ask("retirer zoe", fr.director.done(command="remove", what="Zoë Ng"))
    await zoe.hear(en.night.you_were_removed())
    await dot.ask("ajouter nobody", fr.director.no_such_user())
    await dot.ask("add ZOE NG", fr.night.came_or_went(came=True, names="Zoë Ng", count=1))
    await dot.ask("céder à Zoë", fr.night.new_director(name="Zoë Ng"))
    await zoe.ask("finish", en.night.if_you_mean_it(caution="", command="finish").lstrip())
    await zoe.ask("finish now", en.night.standing(bot=False, rank=1, names="Zoë Ng", score="−70", void=[2]))
    await zoe.ask("again", en.night.enter_at(link=server.url))
    await dot.hear(suggestion(fr, "next"))
    await dot.ask("soirée suivante", fr.night.entered(director="Zoë Ng"))

    async def printed(*arguments):
        result = await invoke("--server", server.url, "--name", "Zoë Ng", *arguments)
        return result.stdout + result.stderr

    csv, record = tmp_path / "standings.csv", tmp_path / "game.json"
    assert await printed("tournament", "standings", link, "--csv", csv) == ""
    assert csv.read_bytes().startswith(b'\xef\xbb\xbf"Rank","Player","Score","Round 1"')
    assert "Zoë Ng" in csv.read_text()
    assert "exists already" in await printed("tournament", "standings", link, "--csv", csv)
    rung = en.night.rung(rank=1, name="Zoë Ng", points=100, nights=1)
    assert rung in await printed("tournament", "ladder", link)
    assert en.night.not_a_duplicate() in await printed("tournament", "hands", link)
    assert en.night.not_a_link(link=stopped) in await printed("tournament", "standings", stopped)
    assert en.history.placing(rank=1, out_of=1) in await printed("history")
    await printed("export", stopped, "--output", record)
    assert "Every move is legal" in await printed("verify", record)
    assert en.replay.stopped() in await printed("replay", record)


async def test_a_hall_is_only_looked_on_at(fivehundred, server):
    async with Client(server.url, (await create_guest(server.url, "Dot"))["token"]) as dot:
        made = await dot.send("tournament.create", format="progressive", rounds=2, hands=4, cards="real")
        night = made["tournament"]
        await dot.send("tournament.add_names", tournament=night, names=["Ann", "Bob", "Cy", "Zoë"])
        await dot.send("tournament.start_round", tournament=night, round=1)
        zoe = await fivehundred("join", f"{server.url}/n/{night}", "--name", "Zoë")
        await zoe.hear(en.night.not_entered())
        await zoe.ask("watch 1", en.hall.table_state(state="missing"))
        (table,) = (await dot.get(f"/api/tournaments/{night}"))["tables"]
        await dot.send("tournament.result", tournament=night, table=table["table"], scores=[340, 120])
        await zoe.hear(en.night.standings(status="between", round=1))
        await zoe.answer("tables", "340.*120")
    assert suggestion(en, "watch", 2) not in zoe.output
