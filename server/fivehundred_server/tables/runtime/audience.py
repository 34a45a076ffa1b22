"""The viewers of one table in this process, and what each is sent."""

from collections.abc import Iterator
from typing import cast

from msgspec import Raw
from msgspec.json import encode

from ...protocol import updates
from ...protocol.refusals import Forbidden, Refusal
from ...store.interface import CHAT_KEPT
from ..model.deadlines import Deadline, next_deadline
from ..model.table import Seat, Settings, Table
from ..views import view as views
from .broadcast import Crowd, Viewer


class Audience:
    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self.users: dict[str, list[Viewer]] = {}
        self.spectators = Crowd()
        self._seats: tuple[Seat | None, ...] = ()
        self._seated: dict[str, int] = {}
        self._shown: tuple[Settings, object, Raw] | None = None  # A third of a view, and it seldom changes.
        self._chat: list[updates.ChatMessage] = []

    def __iter__(self) -> Iterator[Viewer]:
        return iter([viewer for viewers in self.users.values() for viewer in viewers])

    @property
    def last_chat(self) -> int:
        return self._chat[-1].id if self._chat else 0

    def add(self, viewer: Viewer) -> None:
        if self._table_id not in viewer.tables:
            viewer.tables.add(self._table_id)
            self.users.setdefault(viewer.user.id, []).append(viewer)
            if viewer.user.id not in self._seated:
                self.spectators.add(viewer)

    def remove(self, viewer: Viewer) -> None:
        if self._table_id in viewer.tables:
            viewer.tables.remove(self._table_id)
            self.spectators.discard(viewer)
            self.users[viewer.user.id].remove(viewer)
            if not self.users[viewer.user.id]:
                del self.users[viewer.user.id]

    def dismiss(self, viewer: Viewer, why: Refusal) -> None:
        self.remove(viewer)
        viewer.send(b"dismissed", encode({"table": self._table_id, **why.as_json()}))

    def dismiss_barred(self, table: Table) -> None:
        barred = [] if table.settings.spectators else [v for v in self if not table.may_watch(v.user.id)]
        for viewer in barred:
            self.dismiss(viewer, Forbidden("This table is closed to spectators."))

    def start(self, viewer: Viewer, table: Table, now: int) -> None:
        self._follow_seats(table)
        self.spectators.catch_up(viewer)
        number = table.seat_of(viewer.user.id)
        you = None if number is None else views.you(table, number)
        history = views.history(
            table, [line for line in self._chat if _may_read(table, viewer.user.id, line)]
        )
        public = self._public(table, [], next_deadline(table), now)
        viewer.send(b"update", b'%b,"you":%b,"history":%b}' % (public, encode(you), encode(history)))

    def update(self, table: Table, events: list[updates.Event], deadline: Deadline | None, now: int) -> None:
        public = self._public(table, events, deadline, now)
        self._follow_seats(table)
        for user, number in self._seated.items():
            if viewers := self.users.get(user):
                own = b'%b,"you":%b}' % (public, encode(views.you(table, number)))
                for viewer in viewers:
                    viewer.send(b"update", own)
        if self.spectators:
            self.spectators.post(b"update", public + b',"you":null}')

    def hear(self, table: Table, line: updates.ChatMessage) -> None:
        self._chat = [*self._chat, line][-CHAT_KEPT:]
        json = encode(line)
        self._follow_seats(table)
        for user in self._seated:
            if _may_read(table, user, line):
                for viewer in self.users.get(user, ()):
                    viewer.send(b"chat", json)
        self.spectators.post(b"chat", json)

    def _follow_seats(self, table: Table) -> None:
        if table.seats is self._seats:
            return
        seated = {seat.person.id: number for number, seat in table.people.items()}
        for user in seated.keys() ^ self._seated.keys():
            for viewer in self.users.get(user, ()):
                (self.spectators.discard if user in seated else self.spectators.add)(viewer)
        self._seats, self._seated = table.seats, seated

    def _public(
        self, table: Table, events: list[updates.Event], deadline: Deadline | None, now: int
    ) -> bytes:
        """Encoded once for all viewers, and left open for what is each one's own."""
        if not (self._shown and self._shown[0] is table.settings and self._shown[1] is table.seats):
            self._shown = (table.settings, table.seats, Raw(encode(views.settings_of(table))))
        view = views.view(table, deadline, cast(updates.SettingsView, self._shown[2]))
        return encode(updates.PublicUpdate(table.id, table.seq, now, events, view))[:-1]


def _may_read(table: Table, user: str, line: updates.ChatMessage) -> bool:
    game_is_on = table.started and not table.over
    return not (line.spectator and game_is_on and table.seat_of(user) is not None)
