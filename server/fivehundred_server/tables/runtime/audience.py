"""The viewers of one table in this process, and what each is sent."""

from collections.abc import Iterator
from typing import cast

from msgspec import Raw
from msgspec.json import encode

from ...protocol import updates
from ...protocol.refusals import Forbidden, Refusal, UpdateNeeded
from ...store.interface import CHAT_KEPT
from ..model.changes import Change
from ..model.table import Seat, Settings, Table
from ..views import actions, view
from ..views.events import events
from .broadcast import Broadcast, Viewer


class Audience:
    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self.users: dict[str, list[Viewer]] = {}
        self.spectators = Broadcast()
        self._seats: tuple[Seat | None, ...] = ()
        self._seated: dict[str, int] = {}
        self._shown: tuple[Settings, object, Raw] | None = None  # A third of a view, and it seldom changes.
        self._actions: tuple[Table, actions.ActionLists] | None = None
        self._own: tuple[Table, dict[int, bytes]] | None = None  # Each seat's `you`, as last sent.
        self._chat: list[updates.ChatMessage] = []

    def __iter__(self) -> Iterator[Viewer]:
        return iter([viewer for viewers in self.users.values() for viewer in viewers])

    @property
    def last_chat(self) -> int:
        return self._chat[-1].id if self._chat else 0

    def oldest_protocol(self, user: str) -> int:
        return min(viewer.caller.protocol for viewer in self.users[user])

    def add(self, viewer: Viewer) -> None:
        if self._table_id not in viewer.tables:
            viewer.tables.add(self._table_id)
            self.users.setdefault(viewer.caller.id, []).append(viewer)
            if viewer.caller.id not in self._seated:
                self.spectators.add(viewer)

    def remove(self, viewer: Viewer) -> None:
        if self._table_id in viewer.tables:
            viewer.tables.remove(self._table_id)
            self.spectators.discard(viewer)
            self.users[viewer.caller.id].remove(viewer)
            if not self.users[viewer.caller.id]:
                del self.users[viewer.caller.id]

    def dismiss(self, viewer: Viewer, why: Refusal) -> None:
        self.remove(viewer)
        viewer.send(b"dismissed", encode({"table": self._table_id, **why.as_json()}))

    def start(self, viewer: Viewer, table: Table, now: int) -> None:
        """Send a viewer the whole table, with its history."""
        self._follow_seats(table)
        self.spectators.catch_up(viewer)
        user = viewer.caller.person
        number = table.seat_of(user.id)
        you = None if number is None else view.you(table, number)
        history = view.history(table, [line for line in self._chat if _may_read(table, user.id, line)])
        own = (encode(you), self._action_lists(table).json(user), encode(history))
        viewer.send(
            b"update", b'%b,"you":%b,"actions":%b,"history":%b}' % (self._public(table, [], now), *own)
        )

    def restart(self, table: Table, now: int) -> None:
        """Start everyone afresh."""
        self._dismiss_outdated(table)
        self._dismiss_barred(table)
        for viewer in self:
            self.start(viewer, table, now)

    def update(self, before: Table, change: Change, table: Table, now: int) -> None:
        if table.settings is not before.settings:
            self._dismiss_outdated(table)
        if self._actions and self._actions[0] is before and actions.are_unchanged(before, change, table):
            self._actions = (table, self._actions[1])
        lists, public = self._action_lists(table), self._public(table, events(before, change, table), now)
        self._follow_seats(table)
        touched = view.seats_touched(before, change, table)
        yous = self._own[1] if touched and self._own and self._own[0] is before else {}
        self._own = (table, yous)
        for number in touched or ():
            yous.pop(number, None)
        for user, number in self._seated.items():
            if viewers := self.users.get(user):
                if (you := yous.get(number)) is None:
                    you = yous[number] = encode(view.you(table, number))
                listed = lists.json(viewers[0].caller.person)
                own = b'%b,"you":%b,"actions":%b}' % (public, you, listed)
                for viewer in viewers:
                    viewer.send(b"update", own)
        if self.spectators:
            self.spectators.post(
                b"update",
                lambda viewer: b'%b,"you":null,"actions":%b}' % (public, lists.json(viewer.caller.person)),
            )
        if not table.settings.spectators:
            self._dismiss_barred(table)

    def hear(self, table: Table, line: updates.ChatMessage) -> None:
        self._chat = [*self._chat, line][-CHAT_KEPT:]
        json = encode(line)
        self._follow_seats(table)
        for user in self._seated:
            if _may_read(table, user, line):
                for viewer in self.users.get(user, ()):
                    viewer.send(b"chat", json)
        self.spectators.post(b"chat", json)

    def _dismiss_outdated(self, table: Table) -> None:
        protocol = table.protocol
        for viewer in self:
            if viewer.caller.protocol < protocol:
                self.dismiss(viewer, UpdateNeeded())

    def _dismiss_barred(self, table: Table) -> None:
        for viewer in self:
            if not table.may_watch(viewer.caller.id):
                self.dismiss(viewer, Forbidden("This table is closed to spectators."))

    def _action_lists(self, table: Table) -> actions.ActionLists:
        if not (self._actions and self._actions[0] is table):
            self._actions = (table, actions.ActionLists(table))
        return self._actions[1]

    def _follow_seats(self, table: Table) -> None:
        if table.seats is self._seats:
            return
        # Reversed, so that whoever an old log has in two seats is shown the one that `seat_of` gives.
        seated = {seat.person.id: number for number, seat in reversed(table.people.items())}
        for user in seated.keys() ^ self._seated.keys():
            for viewer in self.users.get(user, ()):
                (self.spectators.discard if user in seated else self.spectators.add)(viewer)
        self._seats, self._seated = table.seats, seated

    def _public(self, table: Table, happened: list[updates.Event], now: int) -> bytes:
        """The part of an update that all viewers share, encoded once and left open for the rest."""
        if not (self._shown and self._shown[0] is table.settings and self._shown[1] is table.seats):
            self._shown = (table.settings, table.seats, Raw(encode(view.settings_of(table))))
        shown = view.view(table, cast(updates.SettingsView, self._shown[2]))
        return encode(updates.PublicUpdate(table.id, table.seq, now, happened, shown))[:-1]


def _may_read(table: Table, user: str, line: updates.ChatMessage) -> bool:
    game_is_on = table.started and not table.over
    return not (line.spectator and game_is_on and table.seat_of(user) is not None)
