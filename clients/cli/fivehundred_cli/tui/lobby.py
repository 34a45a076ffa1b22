"""The lobby: your tables and tournaments, the public ones, and the ways to start a game."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import cast
from urllib.parse import urlsplit

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from fivehundred_client import Refused, Unreachable
from fivehundred_client.protocol import (
    Catalogue,
    Row,
    Rules,
    TournamentRow,
)

from ..errors import Problem
from ..session.addresses import find_table, is_tournament, normal_id, same_server_key
from ..session.session import Session, for_players, lobby_order, player_counts, players_in
from ..updates import may_knock, ways_in
from ..words.seating import cost_of_leaving
from ..words.text import counted, listed, number_word, upper_first
from ..words.tournaments import describe_progress, format_label
from .base_screen import BaseScreen, Go, show_error
from .buttons import Button, draw_buttons, press_key
from .canvas import Canvas, Picture, Span, wrap
from .cards import draw_card
from .dialogs import Menu, Question, confirmation
from .palette import BLACK_INK, FELT, FELT_TEXT, GAIN, GOLD, PANEL, QUIET, TEXT
from .rulebook import show_rules
from .settings import Chosen, SettingsDraft, SettingsForm
from .table.panels import rules_in_words
from .table.scene import points

_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
# The server sends changes to the list of tables, but not to that of tournaments.
_RELIST_SECONDS = 10


class LobbyScreen(BaseScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._mine: dict[str, Row] = {}
        self._tournaments: dict[str, TournamentRow] = {}
        # By id, so that tables coming and going never move the cursor to another.
        self._picked: str | None = None
        self._top = 0
        self._loaded = False
        self._busy = False
        self._house_rules: list[str] = []
        self._catalogue: Catalogue | None = None
        # How many are to play, once the player has said.
        self._players: int | None = None

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_notice, id="notice")
        yield Picture(self._draw_banner, id="banner")
        yield Picture(self._draw_ways, id="ways")
        yield Picture(self._draw_tables, id="tables")
        yield Picture(self._draw_details, id="details")
        yield Picture(self._draw_keys, id="keys")

    def on_mount(self) -> None:
        self.run_worker(self._load())
        self.set_interval(
            _RELIST_SECONDS, lambda: self.run_worker(self._list_tournaments(), "list", "list", exclusive=True)
        )

    def on_key(self, event: events.Key) -> None:
        if event.key in _STEPS:
            self._step(_STEPS[event.key])
        press_key(
            event,
            [*self._counts(), *self._ways_in(), *self._table_buttons(), *self._keys(), *self.notice_buttons],
        )

    def on_mouse_scroll_down(self) -> None:
        self._step(1)

    def on_mouse_scroll_up(self) -> None:
        self._step(-1)

    @property
    def rows(self) -> dict[str, Row]:
        return lobby_order(self._mine.values(), self.session.client.lobby.values())

    @property
    def _listed(self) -> list[str]:
        """The ids of the tournaments and tables, the player's own first."""
        own = [row["id"] for row in self._tournaments.values() if row["yours"]]
        return list(dict.fromkeys([*own, *self._mine, *self._tournaments, *self.rows]))

    def _counts(self) -> list[Button]:
        def choose(players: int) -> None:
            self._players = players
            self.redraw()

        if not self._catalogue:
            return []
        chosen = self._players or players_in(self._catalogue["default"])
        return [
            Button(str(count), number_word(count), partial(choose, count), main=count == chosen)
            for count in player_counts(self._catalogue)
        ]

    def _draw_ways(self, canvas: Canvas) -> None:
        if counts := self._counts():
            draw_buttons(canvas, 1, [Button("How many of you?", ""), *counts])
        draw_buttons(canvas, 3, self._ways_in())

    def _ways_in(self) -> list[Button]:
        own_rules = partial(self._start, partial(self._quick_play, self.session.profile.rules))
        return [
            Button("p", "Play now", partial(self._start, self._quick_play), main=True),
            *[Button("m", "With my rules", own_rules)] * bool(self._house_rules),
            Button("n", "New table", partial(self._start, self._new_table)),
            Button("j", "Join by link", partial(self._start, self._join_by_id)),
            Button("h", "House rules", partial(self._start, self._choose_rules)),
        ]

    def _table_buttons(self) -> list[Button]:
        if tournament := self._tournaments.get(self._picked or ""):
            enter, look = (
                partial(self._start, partial(self._open_tournament, tournament["id"], enter=entering))
                for entering in (True, False)
            )
            if tournament["yours"]:
                return [Button("enter", "Go back to it", look)]
            return [Button("enter", "Enter it", enter), Button("w", "Watch", look)]
        row = self.rows.get(self._picked or "")
        if row is None:
            return []
        sit, watch = (
            partial(self._start, partial(self._enter, c, row["table"])) for c in ("table.join", "table.watch")
        )
        if row["table"] in self._mine:
            return [
                Button("enter", "Go back to it", watch),
                Button("x", "Leave…", partial(self._ask_to_leave, row)),
            ]
        if row["free_seats"]:
            return [Button("enter", "Sit down", sit), Button("w", "Watch", watch)]
        return [Button("enter", "Watch", watch)]

    def _keys(self) -> list[Button]:
        return [
            Button("r", "How to play", lambda: self.run_worker(show_rules(self, self.session.profile.rules))),
            Button("q", "Quit", self.app.exit),
        ]

    def _start(self, task: Callable[[], Awaitable[None]]) -> None:
        """One at a time, so that a double click cannot make two tables."""

        async def run() -> None:
            try:
                await task()
            finally:
                self._busy = False

        if not self._busy:
            self._busy = True
            self.run_worker(run())

    def _step(self, step: int) -> None:
        if tables := self._listed:
            at = tables.index(self._picked) + step if self._picked in tables else 0
            self._picked = tables[max(0, min(at, len(tables) - 1))]
            self.redraw()

    def _click(self, table: str) -> None:
        if table == self._picked and (buttons := self._table_buttons()) and buttons[0].press:
            buttons[0].press()
        self._picked = table
        self.redraw()

    async def _load(self) -> None:
        self._mine = {row["table"]: row for row in await self.attempt(self.session.own_tables()) or ()}
        await self.request("lobby.watch")
        await self._list_tournaments()
        await self._name_rules()
        self._catalogue = await self.attempt(self.session.catalogue())
        self._loaded = True
        self._step(0)
        self.redraw()

    async def _list_tournaments(self) -> None:
        # The bar at the top says when the connection is lost.
        with suppress(Refused, Unreachable):
            self._tournaments = {row["id"]: row for row in await self.session.tournaments.listed()}
            self.redraw()

    async def _open_tournament(self, tournament: str, *, enter: bool) -> None:
        followed = await self.attempt(self.session.tournaments.open(tournament, enter=enter))
        if followed and (place := await self.attempt(followed.take_seat())):
            self.post_message(Go(place))

    async def _name_rules(self) -> None:
        if book := await self.attempt(self.session.rulebook(self.session.profile.rules)):
            self._house_rules = book["house_rules"] if self.session.profile.rules else []

    def _ask_to_leave(self, row: Row) -> None:
        cost, started = cost_of_leaving(rated=row.get("rated", False)), row["status"] == "playing"
        note = f"{cost}A bot takes your seat, and you will not see your cards again." * started
        leave = partial(self._start, partial(self._leave, row["table"]))
        self.app.push_screen(confirmation(f"Leave {row['name']}?", note, "Leave it for good", leave))

    async def _leave(self, table: str) -> None:
        if await self.request("table.leave", table=table):
            self._mine.pop(table, None)
            self._picked = next(iter(self._listed), None)
            self.redraw()

    async def _enter(self, command: str, table: str, **fields: object) -> None:
        try:
            await self.session.client.send(command, table=table, **fields)
        except Refused as refusal:
            self._offer_other_ways(table, refusal, may_watch=command != "table.watch")
        except Unreachable as failure:
            show_error(self, str(failure))
        else:
            self.post_message(Go(table))

    def _offer_other_ways(self, table: str, refusal: Refused, *, may_watch: bool) -> None:
        def entering(command: str, **fields: object) -> Callable[[], None]:
            return partial(self._start, partial(self._enter, command, table, **fields))

        verbs = {"table.join": "Take", "table.ask_seat": "Ask for"}
        items = [
            Button(
                str(way["seat"] + 1),
                f"{verbs[way['command']]} seat {way['seat'] + 1}",
                entering(way["command"], seat=way["seat"]),
            )
            for way in ways_in(refusal.actions)
        ]
        if may_knock(refusal.actions):
            items.append(Button("k", "Ask the host for one more seat", entering("table.knock")))
        if items:
            self.app.push_screen(Menu("For players only", items, refusal.message))
        elif may_watch and refusal.code in ("seat_taken", "forbidden"):
            watch = Button("w", "Watch it", entering("table.watch"))
            self.app.push_screen(Menu("No seat for you there", [watch], refusal.message))
        else:
            show_error(self, refusal.message)

    async def _quick_play(self, rules: Mapping[str, object] | None = None) -> None:
        if table := await self.attempt(self.session.quick_play(rules, self._players)):
            self.post_message(Go(table))

    async def _fill_in(
        self, heading: str, verb: str, make_table: Callable[[Chosen], Awaitable[None]] | None = None
    ) -> Chosen | None:
        if (catalogue := await self.attempt(self.session.catalogue())) is None:
            return None
        profile = self.session.profile
        draft = SettingsDraft(catalogue["settings"]) if make_table else None
        rules = for_players(self._players, profile.rules, catalogue) if self._players else profile.rules
        form = SettingsForm(heading, verb, self.session, catalogue, rules, draft, make_table)
        if chosen := await self.app.push_screen_wait(form):
            # Who turned up tonight is no house rule, so the number is kept only while the lobby is open.
            self._players, usual = players_in(chosen.rules), players_in(catalogue["default"])
            kept = for_players(usual, chosen.rules, catalogue)
            profile.rules = chosen.rules if self._players == usual else cast(Rules, kept)
            self.save_profile()
        return chosen

    async def _new_table(self) -> None:
        made: list[str] = []

        async def make_table(chosen: Chosen) -> None:
            made.append(await self.session.create(chosen.fields))

        if await self._fill_in("New table", "Make the table", make_table):
            self.post_message(Go(made[0]))

    async def _choose_rules(self) -> None:
        if await self._fill_in("Your house rules", "Keep these"):
            await self._name_rules()
            self.redraw()

    async def _join_by_id(self) -> None:
        question = Question("Join a table or a tournament", "its id, or the link you were sent")
        typed = await self.app.push_screen_wait(question)
        if not typed:
            return
        try:
            server, spelt = find_table(typed)
        except Problem as problem:
            show_error(self, str(problem))
            return
        table = normal_id(spelt)
        elsewhere = server is not None and same_server_key(server) != same_server_key(self.session.url)
        try:
            if is_tournament(table):
                table = await (await self.session.tournaments.open(table, enter=True)).take_seat()
            else:
                await self.session.sit(table)
        except Refused as refusal:
            if refusal.code == "not_found" and elsewhere:
                show_error(
                    self, f"{refusal.message} If it is on another server, run: fivehundred join {typed}"
                )
            else:
                self._offer_other_ways(table, refusal, may_watch=True)
        except Unreachable as failure:
            show_error(self, str(failure))
        else:
            self.post_message(Go(table))

    def _draw_banner(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, FELT)
        for index, card in enumerate(("JK", "JH", "JD")):
            draw_card(canvas, Region(2 + index * 8, 1, 7, 3), card)
        words = Region(28, 1, canvas.width - 29, 3)
        who = f"{self.session.user['name']} at {urlsplit(self.session.url).netloc}"
        canvas.line(words, 0, ("F I V E   H U N D R E D", f"bold {GOLD}"), align="left")
        canvas.line(words, 1, (who, TEXT), align="left")
        if self._house_rules:
            canvas.line(words, 2, (f"My rules: {'; '.join(self._house_rules)}", FELT_TEXT), align="left")
        if self.offline:
            self.draw_offline(canvas)

    def _draw_tables(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        rows, tables, room = self._listed, self.rows, max(1, canvas.height - 1)
        if not rows:
            words = "No tables yet. Press p to play now, with bots if nobody comes."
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

    def _draw_details(self, canvas: Canvas) -> None:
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
            *[rules_in_words(row["house_rules"])] * bool(row["house_rules"]),
        ]
        for y, line in enumerate(wrap(" · ".join(facts), room.width, canvas.height - 1), 1):
            canvas.line(room, y, (line, QUIET), align="left")

    def _draw_keys(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        if self._listed:
            draw_buttons(canvas, 0, [Button("↑↓", "Tables"), *self._table_buttons()], align="left", flat=True)
        draw_buttons(canvas, 0, self._keys(), align="right", flat=True)


def _tournament_cells(row: TournamentRow) -> list[Span]:
    return [
        (f"★ {row['name']}", GOLD) if row["yours"] else (row["name"], TEXT),
        (f"{row['entrants']} entered", TEXT),
        ("tournament", GAIN),
        (f"{format_label(row['format'])}, {describe_progress(row)}", QUIET),
    ]
