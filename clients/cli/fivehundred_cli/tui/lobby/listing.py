"""The lobby's list of tables and tournaments, and what can be done with the one that is picked."""

from contextlib import suppress
from functools import partial

from textual.geometry import Region

from fivehundred_client import Refused, Unreachable
from fivehundred_client.protocol import (
    Row,
    TournamentRow,
)

from ...session.session import lobby_order
from ...words.seating import cost_of_leaving, describe_house_rules
from ...words.text import counted, listed, upper_first
from ...words.tournaments import describe_progress, format_label
from ..base_screen import BaseScreen
from ..buttons import Button
from ..canvas import Canvas, Span, wrap
from ..dialogs import confirmation
from ..palette import BLACK_INK, GAIN, GOLD, PANEL, QUIET, TEXT
from ..table.scene import points
from .joining import Joining


class Listing:
    def __init__(self, screen: BaseScreen, joining: Joining) -> None:
        self._screen, self._session, self._joining = screen, screen.session, joining
        self._mine: dict[str, Row] = {}
        self._tournaments: dict[str, TournamentRow] = {}
        # By id, so that tables coming and going never move the cursor to another.
        self._picked: str | None = None
        self._top = 0
        self._loaded = False

    async def load(self) -> None:
        own = await self._screen.attempt(self._session.own_tables())
        self._mine = {row["table"]: row for row in own or ()}
        await self._screen.request("lobby.watch")
        await self.list_tournaments()
        self._loaded = True
        self.step(0)
        self._screen.redraw()

    @property
    def rows(self) -> dict[str, Row]:
        return lobby_order(self._mine.values(), self._session.client.lobby.values())

    @property
    def ids(self) -> list[str]:
        """The ids of the tournaments and tables, the player's own first."""
        own = [row["id"] for row in self._tournaments.values() if row["yours"]]
        return list(dict.fromkeys([*own, *self._mine, *self._tournaments, *self.rows]))

    def buttons(self) -> list[Button]:
        if tournament := self._tournaments.get(self._picked or ""):
            enter, look = (
                partial(
                    self._screen.start,
                    partial(self._joining.open_tournament, tournament["id"], enter=entering),
                )
                for entering in (True, False)
            )
            if tournament["yours"]:
                return [Button("enter", "Go back to it", look)]
            return [Button("enter", "Enter it", enter), Button("w", "Watch", look)]
        row = self.rows.get(self._picked or "")
        if row is None:
            return []
        sit, watch = (
            partial(self._screen.start, partial(self._joining.enter, c, row["table"]))
            for c in ("table.join", "table.watch")
        )
        if row["table"] in self._mine:
            leave = [] if "daily" in row else [Button("x", "Leave…", partial(self._ask_to_leave, row))]
            return [Button("enter", "Go back to it", watch), *leave]
        if row["free_seats"]:
            return [Button("enter", "Sit down", sit), Button("w", "Watch", watch)]
        return [Button("enter", "Watch", watch)]

    def step(self, step: int) -> None:
        if tables := self.ids:
            at = tables.index(self._picked) + step if self._picked in tables else 0
            self._picked = tables[max(0, min(at, len(tables) - 1))]
            self._screen.redraw()

    def _click(self, table: str) -> None:
        if table == self._picked and (buttons := self.buttons()) and buttons[0].press:
            buttons[0].press()
        self._picked = table
        self._screen.redraw()

    async def list_tournaments(self) -> None:
        # The bar at the top says when the connection is lost.
        with suppress(Refused, Unreachable):
            self._tournaments = {row["id"]: row for row in await self._session.tournaments.listed()}
            self._screen.redraw()

    def _ask_to_leave(self, row: Row) -> None:
        cost, started = cost_of_leaving(rated=row.get("rated", False)), row["status"] == "playing"
        note = f"{cost}A bot takes your seat, and you will not see your cards again." * started
        leave = partial(self._screen.start, partial(self._leave, row["table"]))
        self._screen.app.push_screen(confirmation(f"Leave {row['name']}?", note, "Leave it for good", leave))

    async def _leave(self, table: str) -> None:
        if await self._screen.request("table.leave", table=table):
            self._mine.pop(table, None)
            self._picked = next(iter(self.ids), None)
            self._screen.redraw()

    def draw_tables(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        rows, tables, room = self.ids, self.rows, max(1, canvas.height - 1)
        if not rows:
            words = "No tables yet. Press p to play now, with bots."
            canvas.line(canvas.region, room // 2, (words if self._loaded else "Looking for tables…", QUIET))
            return
        at = rows.index(self._picked) if self._picked in rows else self._top
        self._top = max(0, min(self._top, at, len(rows) - room), at - room + 1)
        spare = canvas.width - 28
        widths = (spare // 3, 12, 14, spare - spare // 3)

        def draw_row(y: int, cells: list[Span]) -> None:
            x = 2
            for width, span in zip(widths, cells, strict=True):
                canvas.line(Region(x, y, width - 1, 1), 0, span, align="left")
                x += width

        draw_row(
            0,
            [
                (title, f"bold {QUIET}")
                for title in (
                    counted(len(tables), "table") if tables else "",
                    "Seats",
                    "Game",
                    "Rules, clock and pace",
                )
            ],
        )
        for y, row in enumerate(rows[self._top : self._top + room], 1):
            line = Region(1, y, canvas.width - 2, 1)
            cells = self._cells(tables[row]) if row in tables else _tournament_cells(self._tournaments[row])
            if row == self._picked:
                canvas.fill(line, GOLD)
                cells = [(text, f"bold {BLACK_INK}") for text, _ in cells]
            draw_row(y, cells)
            canvas.spot(row, line, partial(self._click, row))

    def _cells(self, row: Row) -> list[Span]:
        free = len(row["free_seats"])
        scores = " to ".join(map(points, row["scores"])) if len(row["scores"]) == 2 else "playing"
        state = scores if row["status"] == "playing" else "starting"
        return [
            (f"★ {row['name']}", GOLD) if row["table"] in self._mine else (row["name"], TEXT),
            (" ".join("○" if seat in row["free_seats"] else "●" for seat in range(len(row["seats"]))), TEXT),
            (f"{counted(free, 'seat')} free", GAIN) if free else (state, QUIET),
            (", ".join(row["summary"]), QUIET),
        ]

    def draw_details(self, canvas: Canvas) -> None:
        row, room = self.rows.get(self._picked or ""), canvas.region.shrink((0, 2, 0, 2))
        if tournament := self._tournaments.get(self._picked or ""):
            about = f"A {format_label(tournament['format'])} tournament"
            canvas.line(room, 0, (tournament["name"], TEXT), align="left")
            canvas.line(room, 1, (f"{about}, directed by {tournament['director']}", QUIET), align="left")
        if row is None:
            return
        names = [
            "(empty)"
            if not seat
            else seat["name"] + (" (bot)" if seat["bot"] else "" if seat["present"] else " (away)")
            for seat in row["seats"]
        ]
        sides = [(listed([names[seat] for seat in seats]), TEXT) for seats in row["sides"]]
        canvas.line(
            room, 0, *[span for side in sides for span in ((" against ", QUIET), side)][1:], align="left"
        )
        facts = [
            *["Your table"] * (row["table"] in self._mine),
            *["Private"] * row["private"],
            *["Rated"] * row.get("rated", False),
            *map(upper_first, row["summary"]),
            *["Set deals"] * row["set"],
            *[describe_house_rules(row["house_rules"])] * bool(row["house_rules"]),
        ]
        for y, line in enumerate(wrap(" · ".join(facts), room.width, canvas.height - 1), 1):
            canvas.line(room, y, (line, QUIET), align="left")


def _tournament_cells(row: TournamentRow) -> list[Span]:
    return [
        (f"★ {row['name']}", GOLD) if row["yours"] else (row["name"], TEXT),
        (f"{row['entrants']} entered", TEXT),
        ("invites you", GOLD) if row.get("invited") else ("tournament", GAIN),
        (f"{format_label(row['format'])}, {describe_progress(row)}", QUIET),
    ]
