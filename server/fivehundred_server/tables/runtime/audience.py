"""The viewers of one table in this process, and what each is sent."""

from collections.abc import Iterator

from msgspec.json import encode

from ...protocol import updates
from ...protocol.refusals import Forbidden, Refusal, UpdateNeeded
from ...store.interface import CHAT_KEPT
from ..model.changes import Change
from ..model.table import Seat, Table
from ..views import view
from ..views.actions import ActionLists
from ..views.events import events
from .broadcast import Broadcast, Viewer


class Audience:
    _lists: ActionLists

    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self.users: dict[str, list[Viewer]] = {}
        self.spectators = Broadcast()
        self._seats: tuple[Seat | None, ...] = ()
        self._seated: dict[str, int] = {}
        self._parts = view.Parts()
        self._cached_for: Table | None = None
        self._own: dict[int, bytes] = {}  # By seat, the end of an update: `you` and `actions`.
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
        lists = self._follow(before, change, table)
        public, own = self._public(table, events(before, change, table), now), self._own
        for user, number in self._seated.items():
            if viewers := self.users.get(user):
                if number not in own:
                    mine = (encode(view.you(table, number)), lists.json(viewers[0].caller.person))
                    own[number] = b',"you":%b,"actions":%b}' % mine
                for viewer in viewers:
                    viewer.send(b"update", public + own[number])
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
        for viewer in self:
            if viewer.caller.protocol < table.protocol:
                self.dismiss(viewer, UpdateNeeded())

    def _dismiss_barred(self, table: Table) -> None:
        for viewer in self:
            if not table.may_watch(viewer.caller.id):
                self.dismiss(viewer, Forbidden("This table is closed to spectators."))

    def _follow(self, before: Table, change: Change, table: Table) -> ActionLists:
        """Bring what is cached up to `table`, keeping all that the change leaves true."""
        lists = self._action_lists(before).after(before, change, table)
        touched = view.seats_touched(before, change, table) if lists is self._lists else None
        for number in touched or list(self._own):
            self._own.pop(number, None)
        self._cached_for, self._lists = table, lists
        self._follow_seats(table)
        return lists

    def _action_lists(self, table: Table) -> ActionLists:
        if self._cached_for is not table:
            self._cached_for, self._lists, self._own = table, ActionLists(table), {}
        return self._lists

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
        shown = view.view(table, self._parts)
        return encode(updates.PublicUpdate(table.id, table.seq, now, happened, shown))[:-1]


def _may_read(table: Table, user: str, line: updates.ChatMessage) -> bool:
    game_is_on = table.started and not table.over
    return not (line.spectator and game_is_on and table.seat_of(user) is not None)
