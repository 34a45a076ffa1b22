"""The lobby's list of tables and tournaments, and the ways into one of them."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from fivehundred_client import Refused, Unreachable
from fivehundred_client.protocol import Action, Row, TournamentRow
from fivehundred_words import joined

from ...errors import Problem
from ...session.addresses import find_table, normal_id, same_server_key
from ...session.session import Session, lobby_order
from ...updates import action_fields, may_knock, ways_in
from ...words.language import t, text_of
from ...words.lobby import facts_of, progress_at, seated
from ...words.table import describe_changes
from ...words.text import commas
from ...words.tournaments import describe_listed, describe_progress
from ..canvas import Button, Canvas, Span, wrap
from ..dialogs import Question
from ..palette import GAIN, GOLD, PANEL, QUIET, TEXT
from ..sheet import Column, Sheet, SheetScreen


class ListingScreen(SheetScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._mine: dict[str, Row] = {}
        self._tournaments: dict[str, TournamentRow] = {}
        self._loaded = False

    async def load_list(self) -> None:
        try:
            self._mine = {row["table"]: row for row in await self.session.own_tables()}
            await self.session.client.send("lobby.watch")
            await self.list_tournaments()
        finally:
            self._loaded = True
            self.step(0)

    @property
    def rows(self) -> dict[str, Row]:
        return lobby_order(self._mine.values(), self.session.client.lobby.values())

    @property
    def ids(self) -> list[str]:
        """The ids of the tournaments and tables, the player's own first."""
        own = [row["id"] for row in self._tournaments.values() if row["yours"]]
        return list(dict.fromkeys([*own, *self._mine, *self._tournaments, *self.rows]))

    def keys(self) -> list[Button]:
        picked, look, enter = self.picked, self.session.look_at, self.session.enter
        night, row = self._tournaments.get(picked), self.rows.get(picked)
        keys, way = [Button("↑↓", t.lobby.tables())] * bool(self.ids), partial(self._way_in, picked)
        if (night and night["yours"]) or picked in self._mine:
            keys.append(way("enter", t.lobby.go_back(), look))
            if row and "daily" not in row:
                keys.append(Button("x", t.lobby.leave_more(), partial(self._ask_to_leave, row)))
        elif night or (row and row["free_seats"]):
            verb = t.lobby.enter_it() if night else t.lobby.sit_down()
            keys += [way("enter", verb, enter), way("w", t.lobby.watch(), look)]
        elif row:
            keys.append(way("w", t.lobby.watch(), look))
        return keys

    def _way_in(self, place: str, key: str, label: str, way: Callable[[str], Awaitable[str]]) -> Button:
        return Button(key, label, partial(self.go, self._try, place, way))

    async def join_by_link(self) -> str | None:
        link = await self.app.push_screen_wait(Question(t.lobby.join_question(), t.lobby.join_example()))
        if not link:
            return None
        server, place = find_table(link)
        try:
            return await self._try(normal_id(place), self.session.enter)
        except Refused as refusal:
            if server and same_server_key(server) != same_server_key(self.session.url):
                elsewhere = t.connection.elsewhere(link=link)
                raise Problem(t.list.sentences(first=refusal.message, last=elsewhere)) from None
            raise

    async def _try(self, place: str, way: Callable[[str], Awaitable[str]]) -> str | None:
        """The id to show, or None once the other ways in are on offer."""

        async def act(action: Action, table: str) -> str:
            await self.session.client.send(action["command"], table=table, **action_fields(action))
            return table

        try:
            return await way(place)
        except Refused as refusal:
            actions = {str(action["seat"] + 1): action for action in ways_in(refusal.actions)}
            if may_knock(refusal.actions):
                actions["k"] = Action(command="table.knock", label=t.action.one_more())
            items = [self._way_in(place, key, a["label"], partial(act, a)) for key, a in actions.items()]
            if not items and way != self.session.look_at and refusal.code in ("seat_taken", "forbidden"):
                items = [self._way_in(place, "w", t.lobby.watch(), self.session.look_at)]
            if not items:
                raise
            self.menu(t.lobby.players_only() if actions else t.lobby.no_seat(), items, refusal.message)
            return None

    async def list_tournaments(self) -> None:
        # The bar at the top says when the connection is lost.
        with suppress(Refused, Unreachable):
            self._tournaments = {row["id"]: row for row in await self.session.tournaments.listed()}
            self.redraw()

    def _ask_to_leave(self, row: Row) -> None:
        async def leave() -> None:
            await self.session.client.send("table.leave", table=row["table"])
            self._mine.pop(row["table"], None)
            self.picked = ""
            self.step(0)

        note = t.lobby.leaving_caution(started=row["status"] == "playing", rated=row.get("rated", False))
        question = t.lobby.leave_question(name=row["name"])
        self.confirm(question, note, t.lobby.leave_table(), partial(self.start, leave))

    def draw_tables(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        self.draw_sheet(canvas, canvas.region.shrink((0, 1, 0, 2)))

    def sheet(self, width: int) -> Sheet:
        tables, spare = self.rows, width - 28
        columns = [
            Column(t.lobby.table_count(count=len(tables)), spare // 3),
            Column(t.waiting.seats(), 12),
            Column(t.lobby.game_column(), 17),
            Column(t.lobby.rules_column(), spare - spare // 3 - 1),
        ]
        cells = {id: partial(self._cells, row) for id, row in tables.items()}
        cells |= {id: partial(_tournament_cells, row) for id, row in self._tournaments.items()}
        return Sheet(columns, {id: cells[id] for id in self.ids}, t.lobby.empty_list(loaded=self._loaded))

    def _cells(self, row: Row) -> list[Span]:
        progress = (text_of(progress_at(row)), GAIN if row["free_seats"] else QUIET)
        return [
            (f"★ {row['name']}", GOLD) if row["table"] in self._mine else (row["name"], TEXT),
            (" ".join("○" if seat in row["free_seats"] else "●" for seat in range(len(row["seats"]))), TEXT),
            (t.slow.your_turn(), f"bold {GOLD}") if row.get("your_turn") else progress,
            (commas([row["summary"][0], *row["changes"], *row["summary"][1:]]), QUIET),
        ]

    def draw_details(self, canvas: Canvas) -> None:
        room, facts = canvas.region.shrink((0, 2, 0, 2)), ""
        if night := self._tournaments.get(self.picked):
            facts = describe_listed(night)
        elif row := self.rows.get(self.picked):
            sides = (joined(seated(row, row["seats"][seat]) for seat in side) for side in row["sides"])
            canvas.line(room, 0, (text_of(joined(sides, "list.against", "list.against")), TEXT), align="left")
            rules = f" · {describe_changes(row['changes'])}" if row["changes"] else ""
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
