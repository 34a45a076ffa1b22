"""The lobby's list of tables and tournaments, and the ways into one of them."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from fivehundred_client import Refused, Unreachable
from fivehundred_client.protocol import Action, Row, TournamentRow
from fivehundred_words import joined

from ...errors import Problem
from ...session.addresses import find_table, normal_id, same_server_key
from ...session.session import lobby_order
from ...updates import action_fields, may_knock, ways_in
from ...words.language import t, text_of
from ...words.lobby import facts_of, progress_at, seated
from ...words.seating import describe_house_rules
from ...words.tournaments import describe_listed, describe_progress
from ..base_screen import BaseScreen
from ..buttons import Button
from ..canvas import Canvas, Span, wrap
from ..dialogs import Menu, Question, confirmation
from ..palette import GAIN, GOLD, PANEL, QUIET, TEXT
from ..sheet import Column, Sheet, SheetView

Way = Callable[[str], Awaitable[str]]


class Listing:
    def __init__(self, screen: BaseScreen) -> None:
        self._screen, self._session = screen, screen.session
        self._mine: dict[str, Row] = {}
        self._tournaments: dict[str, TournamentRow] = {}
        self.view = SheetView(screen, self._sheet, self._choose)
        self._loaded = False

    async def load(self) -> None:
        own = await self._screen.attempt(self._session.own_tables())
        self._mine = {row["table"]: row for row in own or ()}
        await self._screen.request("lobby.watch")
        await self.list_tournaments()
        self._loaded = True
        self.view.step(0)

    @property
    def rows(self) -> dict[str, Row]:
        return lobby_order(self._mine.values(), self._session.client.lobby.values())

    @property
    def ids(self) -> list[str]:
        """The ids of the tournaments and tables, the player's own first."""
        own = [row["id"] for row in self._tournaments.values() if row["yours"]]
        return list(dict.fromkeys([*own, *self._mine, *self._tournaments, *self.rows]))

    def buttons(self) -> list[Button]:
        night, row = self._tournaments.get(self.view.picked), self.rows.get(self.view.picked)
        look = partial(way_to, self._screen, place=self.view.picked, way=self._session.look_at)
        if (night and night["yours"]) or self.view.picked in self._mine:
            leave = (
                [Button("x", t.lobby.leave_more(), partial(self._ask_to_leave, row))]
                if row and "daily" not in row
                else []
            )
            return [look("enter", t.lobby.go_back()), *leave]
        if night or (row and row["free_seats"]):
            verb = t.lobby.enter_it() if night else t.lobby.sit_down()
            return [
                way_to(self._screen, "enter", verb, self.view.picked, self._session.enter),
                look("w", t.lobby.watch()),
            ]
        return [look("enter", t.lobby.watch())] if row else []

    def _choose(self) -> None:
        if (buttons := self.buttons()) and buttons[0].press:
            buttons[0].press()

    async def list_tournaments(self) -> None:
        # The bar at the top says when the connection is lost.
        with suppress(Refused, Unreachable):
            self._tournaments = {row["id"]: row for row in await self._session.tournaments.listed()}
            self._screen.redraw()

    def _ask_to_leave(self, row: Row) -> None:
        async def leave() -> None:
            if await self._screen.request("table.leave", table=row["table"]):
                self._mine.pop(row["table"], None)
                self.view.picked = ""
                self.view.step(0)

        note = t.lobby.leaving_caution(started=row["status"] == "playing", rated=row.get("rated", False))
        question, press = t.lobby.leave_question(name=row["name"]), partial(self._screen.start, leave)
        self._screen.app.push_screen(confirmation(question, note, t.lobby.leave_table(), press))

    def draw_tables(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        self.view.draw(canvas, canvas.region.shrink((0, 1, 0, 2)))

    def _sheet(self, width: int) -> Sheet:
        tables, spare = self.rows, width - 28
        columns = [
            Column(t.lobby.table_count(count=len(tables)), spare // 3),
            Column(t.waiting.seats(), 12),
            Column(t.lobby.game_column(), 17),
            Column(t.lobby.rules_column(), spare - spare // 3 - 1),
        ]
        lines = {
            row: partial(self._cells, tables[row])
            if row in tables
            else partial(_tournament_cells, self._tournaments[row])
            for row in self.ids
        }
        return Sheet(columns, lines, t.lobby.empty_list(loaded=self._loaded))

    def _cells(self, row: Row) -> list[Span]:
        return [
            (f"★ {row['name']}", GOLD) if row["table"] in self._mine else (row["name"], TEXT),
            (" ".join("○" if seat in row["free_seats"] else "●" for seat in range(len(row["seats"]))), TEXT),
            (text_of(progress_at(row)), GAIN if row["free_seats"] else QUIET),
            (", ".join(row["summary"]), QUIET),
        ]

    def draw_details(self, canvas: Canvas) -> None:
        room, facts = canvas.region.shrink((0, 2, 0, 2)), ""
        if night := self._tournaments.get(self.view.picked):
            facts = describe_listed(night)
        elif row := self.rows.get(self.view.picked):
            sides = (joined(seated(row["seats"][seat]) for seat in side) for side in row["sides"])
            canvas.line(room, 0, (text_of(joined(sides, "list.against", "list.against")), TEXT), align="left")
            rules = f" · {describe_house_rules(row['house_rules'])}" if row["house_rules"] else ""
            facts = t.lobby.capital(text=facts_of(row)) + rules
        for y, line in enumerate(wrap(facts, room.width, canvas.height - 1), 1):
            canvas.line(room, y, (line, QUIET), align="left")


def _tournament_cells(row: TournamentRow) -> list[Span]:
    invited = row.get("invited", False)
    return [
        (f"★ {row['name']}", GOLD) if row["yours"] else (row["name"], TEXT),
        (t.lobby.entered(count=row["entrants"]), TEXT),
        (t.lobby.night_cell(invited=invited), GOLD if invited else GAIN),
        (t.list.comma(first=t.night.format(format=row["format"]), last=describe_progress(row)), QUIET),
    ]


def way_to(screen: BaseScreen, key: str, label: str, place: str, way: Way) -> Button:
    return Button(key, label, partial(screen.start, lambda: screen.go(_try(screen, place, way))))


async def join_by_link(screen: BaseScreen) -> None:
    async def follow(link: str) -> str:
        server, place = find_table(link)
        try:
            return await _try(screen, normal_id(place), screen.session.enter)
        except Refused as refusal:
            if server and same_server_key(server) != same_server_key(screen.session.url):
                raise Problem(
                    t.list.sentences(first=refusal.message, last=t.connection.elsewhere(link=link))
                ) from None
            raise

    if link := await screen.app.push_screen_wait(Question(t.lobby.join_question(), t.lobby.join_example())):
        await screen.go(follow(link))


async def _try(screen: BaseScreen, place: str, way: Way) -> str:
    """The id to show, or nothing once the other ways are on offer."""
    session = screen.session

    async def act(action: Action, table: str) -> str:
        await session.client.send(action["command"], table=table, **action_fields(action))
        return table

    try:
        return await way(place)
    except Refused as refusal:
        actions = {str(action["seat"] + 1): action for action in ways_in(refusal.actions)}
        if may_knock(refusal.actions):
            actions["k"] = Action(command="table.knock", label=t.action.one_more())
        items = [
            way_to(screen, key, each["label"], place, partial(act, each)) for key, each in actions.items()
        ]
        if not items and way != session.look_at and refusal.code in ("seat_taken", "forbidden"):
            items = [way_to(screen, "w", t.lobby.watch(), place, session.look_at)]
        if not items:
            raise
        screen.app.push_screen(
            Menu(t.lobby.players_only() if actions else t.lobby.no_seat(), items, refusal.message)
        )
        return ""
