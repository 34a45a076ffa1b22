"""Every screen of both terminals in `en-XA`, at 80×24. `test_pseudo_language.py` runs it."""

import pytest

from fivehundred_cli.tui import canvas
from fivehundred_cli.words.language import t, use_language
from fivehundred_words.languages import FOLDER
from tests.cli.conftest import fivehundred  # noqa: F401
from tests.cli.tui.conftest import person_at  # noqa: F401
from tests.pseudo.english import BLUNDER, DEAL, NAMES, PSEUDO, english_in, with_bots
from tests.server.archive.test_reviews import coach  # noqa: F401
from tests.server.club import concede
from tests.server.conftest import club  # noqa: F401
from tests.server.tournaments.evening import Evening

# ruff: noqa: F811


@pytest.fixture(autouse=True)
def in_pseudo():
    use_language(PSEUDO)


async def a_table_with_north_free(club):
    others = [await club.guest(name) for name in NAMES[1:]]
    table = (await others[0].do("table.create", deals=[DEAL], pace="relaxed", hints=True))["table"]
    for seat, guest in enumerate(others, 1):
        await guest.do("table.join", table=table, seat=seat)
        await guest.do("table.ready")
    return table, others


async def accept_claim(east, west):
    await east.until(lambda: east.view.get("offer"))
    for guest in (east, west):
        await guest.do("answer", offer=east.view["offer"]["id"], accept=True)


async def end_the_game(others):
    for guest in others:
        await guest.do("table.go_on")
    await others[0].sees(phase="auction")
    await concede([others[1], *others], 1)


async def a_night(club, director):
    evening = Evening(club)
    settings = {"format": "progressive", "rounds": 2, "hands": 1, "minutes": 20}
    evening.id = (await director("tournament.create", **settings))["tournament"]
    for name in NAMES:
        await evening.arrive(name + "ς")
    return evening


class Tour:
    def __init__(self, screen, monkeypatch):
        self.screen, self.faults, self.allowed = screen, {}, {"fivehundred"}
        self._cut, self._covered = [], []
        cut, put = canvas.set_cell_size, canvas.Canvas.put

        def note_cut(text, width):
            self._cut.append(text)
            return cut(text, width)

        def note_covered(on, x, y, text, style=""):
            under = on.rows[y].crop(x, x + len(text)).text if 0 <= y < on.height else ""
            if text.strip() and any(map(str.isalpha, under)):
                self._covered.append(under)
            return put(on, x, y, text, style)

        monkeypatch.setattr(canvas, "set_cell_size", note_cut)
        monkeypatch.setattr(canvas.Canvas, "put", note_covered)

    async def read(self):
        await self.screen.pilot.pause()
        self._cut.clear()
        self._covered.clear()
        for picture in self.screen.app.screen.query(canvas.Picture):
            picture.redraw()
        text = self.screen.text
        found = [f"English: {word}" for word in english_in(text, self.allowed)]
        # A row may be a summary of what is whole below it, and the latest announcement is whole in the news.
        whole, latest = " ".join(text.split()), t.night.announcement(text="")
        cut = [each for each in self._cut if each not in whole and not each.startswith(latest)]
        found += [f"Cut off: {each}" for each in cut] + [f"Written over: {each}" for each in self._covered]
        if new := [fault for fault in dict.fromkeys(found) if fault not in str(self.faults)]:
            self.faults["\n".join(new)] = text

    async def see(self, words):
        await self.screen.see(words[:8])
        await self.read()

    async def press(self, *keys):
        """Each key opens another screen."""
        for key in keys:
            before = self.screen.app.screen
            await self.screen.press(key)
            await self.screen.until(lambda before=before: self.screen.app.screen is not before)
            await self.read()

    async def open(self, *keys):
        for key in keys:
            await self.press(key, "escape")


async def test_the_full_screen(club, person_at, coach, monkeypatch):
    table, others = await a_table_with_north_free(club)
    north = await person_at(club.url, NAMES[0])
    await north.choose_language(PSEUDO)
    async with north.screen() as screen:
        tour = Tour(screen, monkeypatch)
        tour.allowed.add(table)
        await tour.see(NAMES[1])
        await tour.open("n", "h", "j", "l", "r", "z", "b")
        await tour.press("i", "enter", "escape", "escape", "enter")
        north.table = table
        await tour.see(t.action.ready())
        await tour.open("escape", "2")
        await tour.press("escape", "t", "1", "escape")
        await north.send("table.ready")
        await tour.see(t.tui.type_a_bid())
        await tour.open("escape", "tab")

        async def move(command, **fields):
            await screen.until(lambda: north.update["you"]["legal"])
            await north.send(command, turn=north.update["view"]["turn"], **fields)

        await move("bid", bid="6H")
        for guest in others:
            await guest.do("bid", bid="PASS")
        await tour.see(t.tui.mark(marked=False))
        await move("discard", cards=DEAL["kitty"])
        await move("play", card="JK")
        for guest in others:
            await guest.move()
            await tour.read()
        await move("offer", kind="claim")
        await tour.read()
        await accept_claim(others[0], others[2])
        await tour.see(t.action.go_on())
        await north.send("table.go_on", turn=north.update["view"]["turn"])
        await end_the_game(others)
        await tour.see(t.action.rematch())
        await tour.open("tab")
        coach.will(BLUNDER, BLUNDER | {"hand": 2, "decisions": []})
        await screen.click(t.tui.review()[:5])
        await tour.see(t.review.costliest())
        await tour.press("escape")
        await screen.click(t.tui.mistakes()[:8])
        await tour.see(t.learn.show_me())

    for players in (2, 3, 5, 6):
        north.table = await with_bots(north.client.send, players)
        await north.send("table.watch")
        async with north.screen() as tour.screen:
            await tour.see(t.tui.type_a_bid())
            await north.send("bid", bid="10NT", turn=north.update["view"]["turn"])
            await tour.see(t.tui.mark(marked=False))
            await north.send("table.leave")

    evening = await a_night(club, north.client.send)
    north.table = evening.id
    director = await north.tournaments.open(evening.id)
    async with north.screen() as tour.screen:
        tour.allowed.add(evening.id)
        await tour.see(t.director.start_round(round=1))
        await director.send("start_round", round=1)
        await tour.see(t.night.key(key="watch"))
        await tour.open("escape", "i")
        await tour.press("d", "e", "escape")
        (held,) = (await evening.whole())["tables"]
        await director.send("end_table", table=held["table"])
        await director.send("correct", table=held["table"], scores=[100, 50], note="100")
        await tour.see(t.director.start_round(round=2))
        for tab in "1234":
            await tour.screen.press(tab)
            await tour.read()
    assert not tour.faults, "\n\n".join(f"{faults}\n{text}" for faults, text in tour.faults.items())


async def test_plain_mode(club, coach, fivehundred):
    table, others = await a_table_with_north_free(club)
    options = ("--server", club.url, "--name", NAMES[0], "--language", PSEUDO)
    north = await fivehundred(*options, FIVEHUNDRED_LOCALES=str(FOLDER))

    async def ask(*lines):
        """The answer to the last line shows that the others have had theirs."""
        north.type(*lines, "language")
        await north.hear(t.lobby.language_is()[:12])

    await ask("help", "tables", "rules", "glossary", "house", "levels", "opponents", "server", "join 9", "χχ")
    await ask(f"join {table}", "table", "invite", "swap")
    await north.ask("ready", t.plain.turn_to_bid(may_pass=True, last_raise=False, bids="").rstrip("."))
    await ask("help", "hand", "bids", "leave", "5h", "6h")
    await others[0].sees(to_act=1)
    for guest in others:
        await guest.do("bid", bid="PASS")
    await north.hear(t.plain.turn_to_discard(count=3, calls=False))
    await ask("5s 5c 4d")
    await others[0].sees(phase="play")
    await ask("4h", "joker")
    for guest in others:
        await guest.move()
    await north.hear(t.plain.turn_to_play(leads=True, source=""))
    await ask("trick", "last", "table", "claim")
    await accept_claim(others[0], others[2])
    await north.hear(t.prompt.go_on())
    await ask("score", "go")
    await end_the_game(others)
    await north.hear(t.plain.tip_coach())
    coach.will(BLUNDER, BLUNDER | {"hand": 2, "decisions": []})
    await north.ask("review", t.review.costliest())
    await north.ask("mistakes", t.learn.type_a_move())
    north.type(
        "show", "quit", "lobby", "learn", "1", "help", "show", "quit", "puzzle", "so far", "show", "quit"
    )
    await ask()
    evening = await a_night(club, others[0].do)
    await ask(f"join {evening.id}", "help", "about", "entrants", "tables", "standings", "time", "withdraw")
    assert await north.finish() == (0, "")
    allowed = {"fivehundred", table, evening.id}
    assert not (found := [line for line in north.lines if english_in(line, allowed)]), "\n".join(found)
