"""A tournament between games: its lists, its clock, and what the viewer can do now."""

from functools import partial

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult

from ...console.output import qr_code_lines
from ...session.session import Session
from ...session.tournaments import FollowedTournament
from ...words.language import t
from ...words.tournaments import clock_face, describe_progress, still_playing
from ..canvas import Button, Canvas, Picture, draw_buttons, press_key, wrap
from ..palette import FELT, GOLD, PANEL, QR_CODE, QUIET, TEXT
from ..sheet import Sheet, SheetScreen
from .menus import Menus
from .sheets import SHEETS

_TURNS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
_NARROWEST_LIST = 40


class TournamentScreen(SheetScreen):
    def __init__(self, session: Session, followed: FollowedTournament) -> None:
        super().__init__(session)
        self.followed, self._menus = followed, Menus(self, followed)
        self._qr_code = qr_code_lines(self._menus.link)
        self._stage, self._tab = self._current_stage, self._usual_tab

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_notice, id="notice")
        yield Picture(self._draw_header, id="header")
        yield Picture(self._draw_tabs, id="tabs")
        yield Picture(self._draw_sheet, id="sheet")
        yield Picture(self._draw_latest, id="latest")
        yield Picture(self._draw_standing, id="standing")
        yield Picture(self.draw_keys, id="keys")

    def on_mount(self) -> None:
        self.set_interval(0.5, self._tick)

    def follow(self) -> None:
        """The tournament has changed. A new stage turns to the list that suits it."""
        if self._stage != self._current_stage:
            self._stage = self._current_stage
            self._turn_to(self._usual_tab)
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if event.key in _TURNS:
            tabs = list(SHEETS)
            self._turn_to(tabs[(tabs.index(self._tab) + _TURNS[event.key]) % len(tabs)])
        press_key(event, [*self._tabs(), *self._menus.buttons(), *self.keys(), *self.notice_buttons])

    @property
    def _current_stage(self) -> tuple[str, int]:
        return self.followed.state["status"], self.followed.state["round"]

    @property
    def _usual_tab(self) -> str:
        state = self.followed.state
        if state["status"] == "playing" and (self.followed.is_director or not state["standings"]):
            return "tables"
        return "standings" if state["standings"] else "players"

    def sheet(self, width: int) -> Sheet:
        return SHEETS[self._tab](self.followed.state, self.followed.user, width)

    def _tick(self) -> None:
        if self.followed.state["ends_at"] or self.followed.state["starts_at"]:
            self.query_one("#header", Picture).redraw()

    def _turn_to(self, tab: str) -> None:
        self._tab, self.picked, self._top = tab, "", 0
        self.redraw()

    def _tabs(self) -> list[Button]:
        return [
            Button(str(number), t.night.tab(tab=tab), partial(self._turn_to, tab), tab == self._tab)
            for number, tab in enumerate(SHEETS, 1)
        ]

    def keys(self) -> list[Button]:
        menu = t.night.key(key="withdraw" if "withdraw" in self.followed.actions else "menu")
        watch = Button("enter", t.lobby.watch(), partial(self.go, self.session.watch, self.picked))
        return [
            Button("←→", t.night.key(key="lists")),
            Button("↑↓", t.lobby.scroll()),
            *[watch] * any(table["table"] == self.picked for table in self.followed.watchable),
            Button("i", t.table.invite(), self._menus.invite),
            Button("escape", menu, self._menus.main, short=t.night.key(key="menu")),
        ]

    def _draw_header(self, canvas: Canvas) -> None:
        if self.session.news.offline:
            self.draw_offline(canvas)
            return
        canvas.fill(canvas.region, FELT)
        state, (clock, left) = self.followed.state, self.followed.clock()
        progress = t.night.header(progress=describe_progress(state), state=clock, time=clock_face(left))
        room = canvas.region.shrink((0, 1, 0, 1))
        beside = room.shrink((0, cell_len(progress) + 2, 0, 0))
        # The settings are under the news in full, so here there are as many as fit.
        ways = (" · ".join(["", *state["settings"]["summary"][:count]]) for count in (2, 1))
        about = next((way for way in ways if cell_len(state["name"] + way) <= beside.width), "")
        canvas.line(beside, 0, (state["name"], f"bold {GOLD}"), (about, TEXT), align="left")
        canvas.line(room, 0, (progress, f"bold {TEXT}"), align="right")

    def _draw_tabs(self, canvas: Canvas) -> None:
        draw_buttons(canvas, 0, self._tabs(), align="left")
        if playing := still_playing(self.followed.state):
            count = sum(table["round"] == playing[0]["round"] for table in self.followed.state["tables"])
            words = t.night.tables_playing(playing=len(playing), count=count)
            if sum(tab.width + 1 for tab in self._tabs()) + cell_len(words) < canvas.width:
                canvas.line(canvas.region, 0, (f"{words} ", QUIET), align="right")

    def _draw_sheet(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        area = canvas.region.shrink((0, 1 + self._draw_qr_code(canvas), 0, 1))
        # The viewer's own place in the standings is said below them.
        self.draw_sheet(canvas, area, from_the_top=self._tab == "standings")

    def _draw_qr_code(self, canvas: Canvas) -> int:
        """Beside the players, for the director to show as they arrive. Gives the width that it takes."""
        width, status = len(self._qr_code[0]), self.followed.state["status"]
        wanted = self._tab == "players" and self.followed.is_director and status == "entering"
        if not wanted or len(self._qr_code) > canvas.height or canvas.width - width < _NARROWEST_LIST:
            return 0
        for y, line in enumerate(self._qr_code):
            canvas.put(canvas.width - width, y, line, QR_CODE)
        return width

    def _draw_latest(self, canvas: Canvas) -> None:
        state, room = self.followed.state, canvas.region.shrink((0, 1, 0, 1))
        if state["announcements"]:
            canvas.line(room, 0, (t.night.announcement(text=state["announcements"][-1]["text"]), GOLD))
        elif state["status"] == "entering":
            canvas.line(room, 0, (t.night.enter_at(link=self._menus.link), f"bold {TEXT}"))

    def _draw_standing(self, canvas: Canvas) -> None:
        followed, state = self.followed, self.followed.state
        is_inviting = followed.is_director and not followed.is_entered and state["status"] == "entering"
        more = self.session.invite_caveat if is_inviting else state["place"] or followed.pairing
        words = t.list.sentences(first=state["standing"], last=more or "")
        for row, line in enumerate(wrap(words, canvas.width - 2, 2)):
            canvas.line(canvas.region, row, (line, TEXT))
        draw_buttons(canvas, 2, self._menus.buttons())
