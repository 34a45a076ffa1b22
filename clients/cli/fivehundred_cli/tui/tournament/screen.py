"""A tournament between games: its lists, its clock, and what the viewer can do now."""

from functools import partial

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from ...console.qr_code import qr_code_lines
from ...session.session import Session
from ...session.tournaments import FollowedTournament
from ...words.text import counted, upper_first
from ...words.tournaments import (
    clock_face,
    describe_own_place,
    describe_partnering,
    describe_progress,
    ranked,
    still_playing,
)
from ..base_screen import BaseScreen
from ..buttons import Button, draw_buttons, press_key
from ..canvas import Canvas, Picture, wrap
from ..palette import BLACK_INK, FELT, GOLD, PANEL, QR_CODE, QUIET, TEXT
from .controller import TournamentController
from .director_menu import DirectorMenu
from .menus import Menus
from .sheets import SHEETS, Sheet

_STEPS = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, "home": -100_000, "end": 100_000}
_TURNS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}
_NARROWEST_LIST = 40


class TournamentScreen(BaseScreen):
    def __init__(self, session: Session, followed: FollowedTournament) -> None:
        super().__init__(session)
        self.followed = followed
        self._tournament = TournamentController(self, followed)
        self._menus, self._director_menu = Menus(self._tournament), DirectorMenu(self._tournament)
        self._qr_code = qr_code_lines(self._tournament.link)
        self._stage, self._tab = self._current_stage, self._usual_tab
        self._picked: str | None = None
        self._top = 0

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_notice, id="notice")
        yield Picture(self._draw_header, id="header")
        yield Picture(self._draw_tabs, id="tabs")
        yield Picture(self._draw_sheet, id="sheet")
        yield Picture(self._draw_latest, id="latest")
        yield Picture(self._draw_standing, id="standing")
        yield Picture(self._draw_keys, id="keys")

    def on_mount(self) -> None:
        self.set_interval(0.5, self._tick)

    def follow(self) -> None:
        """The tournament has changed. A new stage turns to the list that suits it."""
        if self._stage != self._current_stage:
            self._stage = self._current_stage
            self._turn_to(self._usual_tab)
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if event.key in _STEPS:
            self._step(_STEPS[event.key])
        elif event.key in _TURNS:
            tabs = list(SHEETS)
            self._turn_to(tabs[(tabs.index(self._tab) + _TURNS[event.key]) % len(tabs)])
        press_key(event, [*self._tabs(), *self._buttons(), *self._keys(), *self.notice_buttons])

    def on_mouse_scroll_down(self) -> None:
        self._step(1)

    def on_mouse_scroll_up(self) -> None:
        self._step(-1)

    @property
    def _current_stage(self) -> tuple[str, int]:
        return self.followed.state["status"], self.followed.state["round"]

    @property
    def _usual_tab(self) -> str:
        state = self.followed.state
        if state["status"] == "playing" and (self.followed.is_director or not ranked(state)):
            return "Tables"
        return "Standings" if ranked(state) else "Players"

    def _sheet(self, width: int) -> Sheet:
        return SHEETS[self._tab](self.followed.state, self.followed.user, width)

    def _tick(self) -> None:
        if self.followed.state["ends_at"] or self.followed.state["starts_at"]:
            self.query_one("#header", Picture).redraw()

    def _turn_to(self, tab: str) -> None:
        self._tab, self._picked, self._top = tab, None, 0
        self.redraw()

    def _step(self, step: int) -> None:
        sheet = self._sheet(self.size.width - 2)
        if keys := [line.key for line in sheet.lines]:
            at = keys.index(self._picked if self._picked in keys else str(sheet.own_key))
            self._picked = keys[
                max(0, min(at + step * (self._picked in keys or abs(step) > 1), len(keys) - 1))
            ]
            self.redraw()

    def _click(self, key: str) -> None:
        if key == self._picked and self._may_watch_picked:
            self._tournament.watch(key)
        self._picked = key
        self.redraw()

    @property
    def _may_watch_picked(self) -> bool:
        state = self.followed.state
        return not state["sealed"] and any(table["table"] == self._picked for table in still_playing(state))

    def _tabs(self) -> list[Button]:
        return [
            Button(str(number), tab, partial(self._turn_to, tab), tab == self._tab)
            for number, tab in enumerate(SHEETS, 1)
        ]

    def _buttons(self) -> list[Button]:
        followed, tournament, state = self.followed, self._tournament, self.followed.state
        offered = {
            Button("g", "Go to your table", partial(tournament.go, followed.take_seat), True): state["you"],
            Button(
                "e", "Enter", partial(tournament.send, "enter"), not followed.is_director
            ): followed.may_enter,
            Button("p", "Partner…", self._menus.partner): followed.may_name_partner,
            Button("w", "Watch a table…", self._menus.watch): still_playing(state) and not state["sealed"],
            Button("r", "Resume", partial(tournament.send, "resume"), True): followed.action("resume"),
            Button("a", "The next night" if state["next"] else "Same again", tournament.open_next_night): (
                state["next"] or followed.action("repeat")
            ),
            Button("d", "Direct…", self._director_menu.menu): followed.is_director and state["actions"],
        }
        return [*self._director_menu.start_button(), *(button for button, shown in offered.items() if shown)]

    def _keys(self) -> list[Button]:
        watch = Button("enter", "Watch it", partial(self._tournament.watch, self._picked or ""))
        menu = "Menu: withdraw, lobby…" if self.followed.action("withdraw") else "Menu"
        return [
            Button("←→", "Lists"),
            Button("↑↓", "Scroll"),
            *[watch] * self._may_watch_picked,
            Button("i", "Invite", self._menus.invite),
            Button("escape", menu, self._menus.main),
        ]

    def _draw_header(self, canvas: Canvas) -> None:
        if self.offline:
            self.draw_offline(canvas)
            return
        canvas.fill(canvas.region, FELT)
        state, left = self.followed.state, self.followed.seconds_until
        progress = upper_first(describe_progress(state))
        if state["paused"]:
            progress += " · Paused"
        elif state["ends_at"]:
            progress += (
                f" · {clock_face(seconds)} left" if (seconds := left(state["ends_at"])) else " · Time is up"
            )
        elif state["starts_at"]:
            progress += f" · Next in {clock_face(left(state['starts_at']))}"
        about = " · " + ", ".join(state["settings"]["summary"][:2])
        room = canvas.region.shrink((0, 1, 0, 1))
        beside = room.shrink((0, cell_len(progress) + 2, 0, 0))
        canvas.line(beside, 0, (state["name"], f"bold {GOLD}"), (about, TEXT), align="left")
        canvas.line(room, 0, (progress, f"bold {TEXT}"), align="right")

    def _draw_tabs(self, canvas: Canvas) -> None:
        draw_buttons(canvas, 0, self._tabs(), align="left")
        if playing := still_playing(self.followed.state):
            canvas.line(
                canvas.region, 0, (f"{counted(len(playing), 'table')} playing ", QUIET), align="right"
            )

    def _draw_sheet(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        area = canvas.region.shrink((0, 1 + self._draw_qr_code(canvas), 0, 1))
        sheet, room = self._sheet(area.width), max(1, area.height - 1)
        if not sheet.lines:
            canvas.line(area, room // 2, (sheet.when_empty, QUIET))
            return
        keys = [line.key for line in sheet.lines]
        # The standings open at the leaders, since the viewer's own place is said below them.
        usual = keys[0] if self._tab == "Standings" else str(sheet.own_key)
        at = keys.index(self._picked if self._picked in keys else usual)
        # The last row says how many more there are.
        room -= len(keys) > room > 1
        self._top = max(0, min(self._top, at, len(keys) - room), at - room + 1)

        def draw_row(y: int, cells: list[str], ink: str) -> None:
            x = area.x
            for column, cell in zip(sheet.columns, cells, strict=True):
                inset = column.align == "right"
                canvas.line(Region(x + inset, y, column.width - 1, 1), 0, (cell, ink), align=column.align)
                x += column.width

        draw_row(0, [column.title for column in sheet.columns], f"bold {QUIET}")
        for y, line in enumerate(sheet.lines[self._top : self._top + room], 1):
            row = Region(area.x, y, area.width, 1)
            if line.key == self._picked:
                canvas.fill(row, GOLD)
            draw_row(y, line.cells, f"bold {BLACK_INK}" if line.key == self._picked else line.ink)
            canvas.spot(line.key, row, partial(self._click, line.key))
        if len(keys) > room:
            more = {"↑ {} above": self._top, "↓ {} below": len(keys) - room - self._top}
            canvas.line(
                area, room + 1, ("   ".join(words.format(n) for words, n in more.items() if n), QUIET)
            )

    def _draw_qr_code(self, canvas: Canvas) -> int:
        """Beside the players, for the director to show as they arrive. Gives the width that it takes."""
        width = len(self._qr_code[0])
        wanted = (
            self._tab == "Players"
            and self.followed.is_director
            and self.followed.state["status"] == "entering"
        )
        if not wanted or len(self._qr_code) > canvas.height or canvas.width - width < _NARROWEST_LIST:
            return 0
        for y, line in enumerate(self._qr_code):
            canvas.put(canvas.width - width, y, line, QR_CODE)
        return width

    def _draw_latest(self, canvas: Canvas) -> None:
        state, room = self.followed.state, canvas.region.shrink((0, 1, 0, 1))
        if state["announcements"]:
            canvas.line(
                room, 0, ("Announcement: ", f"bold {GOLD}"), (state["announcements"][-1]["text"], TEXT)
            )
        elif state["status"] == "entering":
            canvas.line(room, 0, ("Players enter at ", QUIET), (self._tournament.link, f"bold {TEXT}"))

    def _draw_standing(self, canvas: Canvas) -> None:
        followed, words = self.followed, self.followed.state["standing"]
        if followed.is_director and not followed.is_entered and followed.state["status"] != "over":
            caveat = self.session.invite_caveat if followed.state["status"] == "entering" else None
            words = f"You are directing. {caveat or ''}"
        elif place := describe_own_place(followed.state, followed.user):
            words = f"{words} {place}"
        elif followed.may_name_partner:
            words = f"{words} {describe_partnering(followed.state, followed.user, followed.awaited_partner)}"
        for row, line in enumerate(wrap(words, canvas.width - 2, 2)):
            canvas.line(canvas.region, row, (line, TEXT))
        draw_buttons(canvas, 2, self._buttons())

    def _draw_keys(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        draw_buttons(canvas, 0, self._keys(), align="left", flat=True)
