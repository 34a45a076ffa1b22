"""The viewers of one table in this process, and what each is sent."""

from collections import deque
from collections.abc import Iterator
from typing import Protocol

from msgspec.json import encode

from ..refusals import Forbidden, Refusal
from ..store.interface import CHAT_KEPT
from . import views, wire
from .deadlines import Deadline, next_deadline
from .table import Person, Table


class Viewer(Protocol):
    user: Person
    tables: set[str]

    def send(self, event: bytes, json: bytes) -> None:
        """Never waits: a viewer that cannot keep up is dropped."""


class Audience:
    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self.users: dict[str, list[Viewer]] = {}
        self._chat: deque[wire.ChatMessage] = deque(maxlen=CHAT_KEPT)

    def __iter__(self) -> Iterator[Viewer]:
        return iter([viewer for viewers in self.users.values() for viewer in viewers])

    @property
    def last_chat(self) -> int:
        return self._chat[-1].id if self._chat else 0

    def add(self, viewer: Viewer) -> None:
        if self._table_id not in viewer.tables:
            viewer.tables.add(self._table_id)
            self.users.setdefault(viewer.user.id, []).append(viewer)

    def remove(self, viewer: Viewer) -> None:
        if self._table_id in viewer.tables:
            viewer.tables.remove(self._table_id)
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
        number = table.seat_of(viewer.user.id)
        you = None if number is None else views.you(table, number)
        history = views.history(
            table, [line for line in self._chat if _may_read(table, viewer.user.id, line)]
        )
        public = _public(table, [], next_deadline(table), now)
        viewer.send(b"update", b'%b,"you":%b,"history":%b}' % (public, encode(you), encode(history)))

    def update(self, table: Table, events: list[wire.Event], deadline: Deadline | None, now: int) -> None:
        public = _public(table, events, deadline, now)
        seated = {seat.person.id: number for number, seat in table.people.items()}
        for user, number in seated.items():
            if viewers := self.users.get(user):
                own = b'%b,"you":%b}' % (public, encode(views.you(table, number)))
                for viewer in viewers:
                    viewer.send(b"update", own)
        spectators = public + b',"you":null}'
        for user, viewers in self.users.items():
            if user not in seated:
                for viewer in viewers:
                    viewer.send(b"update", spectators)

    def hear(self, table: Table, line: wire.ChatMessage) -> None:
        self._chat.append(line)
        json = encode(line)
        for viewer in self:
            if _may_read(table, viewer.user.id, line):
                viewer.send(b"chat", json)


def _public(table: Table, events: list[wire.Event], deadline: Deadline | None, now: int) -> bytes:
    """Encoded once for all viewers, and left open for what is each one's own."""
    return encode(wire.PublicUpdate(table.id, table.seq, now, events, views.view(table, deadline)))[:-1]


def _may_read(table: Table, user: str, line: wire.ChatMessage) -> bool:
    game_is_on = table.started and not table.over
    return not (line.spectator and game_is_on and table.seat_of(user) is not None)
