"""The viewers of one table in this process, and what each is sent."""

from collections.abc import Iterator
from functools import partial

from msgspec.json import encode

from ...protocol import updates
from ...protocol.refusals import Banned, ClosedToSpectators, Forbidden, Refusal, Sealed
from ...protocol.users import Person
from ..model.changes import Change, Moved, SpectatorRemoved
from ..model.table import Seat, Table
from ..views import view
from ..views.actions import ActionLists
from ..views.deltas import Delta, Own
from ..views.events import events
from .broadcast import Broadcast, Viewer
from .chat import Chat, is_withheld


class Audience:
    _lists: ActionLists

    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self.users: dict[str, list[Viewer]] = {}
        self.spectators = Broadcast()
        self._seats: tuple[Seat | None, ...] = ()
        self._seated: dict[str, int] = {}
        self._parts = view.Parts()
        self._shown: tuple[Table, updates.View] | None = None
        self._cached_for: Table | None = None
        self._own: dict[int, Own] = {}  # By seat.
        self._whole: dict[int, bytes] = {}  # The same, encoded for those who take no deltas.
        self._had: dict[Viewer, Own | None] = {}  # What each viewer who takes deltas was last sent.
        self._whole_viewers = 0
        self._spectators_start: tuple[Table, int, bytes] | None = None
        self.chat = Chat()
        # The spectators who saw a private game end, and so may follow its rematch.
        self.witnesses: set[str] = set()
        self.unsaved_witnesses: list[str] = []

    def __iter__(self) -> Iterator[Viewer]:
        return iter([viewer for viewers in self.users.values() for viewer in viewers])

    def add(self, viewer: Viewer) -> None:
        if self._table_id not in viewer.tables:
            viewer.tables.add(self._table_id)
            self.users.setdefault(viewer.caller.id, []).append(viewer)
            if viewer.deltas:
                self._had[viewer] = None
            else:
                self._whole_viewers += 1
            if viewer.caller.id not in self._seated:
                self.spectators.add(viewer)

    def remove(self, viewer: Viewer) -> None:
        if self._table_id in viewer.tables:
            viewer.tables.remove(self._table_id)
            self.spectators.discard(viewer)
            if viewer.deltas:
                del self._had[viewer]
            else:
                self._whole_viewers -= 1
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
        own = self._own_part(table, self._action_lists(table), user, number)
        if viewer.deltas:
            self._had[viewer] = own
        history = self._history(table, user.id) if number is not None else self._spectators_history(table)
        viewer.send(b"update", b'%b,"history":%b%b' % (self._public(table, [], now), history, own.whole()))

    def restart(self, before: Table | None, table: Table, now: int) -> None:
        """Start everyone afresh."""
        self._dismiss_barred(table)
        if before and table.over and not before.over:
            self._note_witnesses(table)
        for viewer in self:
            self.start(viewer, table, now)

    def update(self, before: Table, change: Change, table: Table, now: int) -> None:
        if table.sealed and table.seats is not before.seats:
            self._dismiss_barred(table)
        lists = self._follow(before, change, table)
        happened, had = events(before, change, table), self._had
        delta = Delta(before, change, table, happened, now, self._parts) if had else None
        public = b""
        if self._whole_viewers:
            if self._shown and self._shown[0] is before and view.is_plain_move(before, change, table):
                self._shown = table, view.after_plain_move(self._shown[1], table, self._parts)
            public = self._public(table, happened, now)
        for user, number in self._seated.items():
            for viewer in self.users.get(user, ()):
                if (own := self._own.get(number)) is None:
                    own = self._own[number] = self._own_part(table, lists, viewer.caller.person, number)
                if delta and (last := had.get(viewer)):
                    had[viewer] = own
                    viewer.send(b"update", delta.to(last, own))
                else:
                    if (whole := self._whole.get(number)) is None:
                        whole = self._whole[number] = own.whole()
                    viewer.send(b"update", public + whole)
        if self.spectators:
            self.spectators.post(b"update", partial(self._to_spectator, table, lists, public, delta))
        if type(change) is not Moved:
            self._dismiss_unwelcome(before, change, table)
        if table.over and not before.over:
            self._note_witnesses(table)
            for line in self.chat.release(table):
                self._tell_players(encode(line))

    def hear(self, table: Table, line: updates.ChatMessage) -> None:
        self.chat.add(table, line)
        self._follow_seats(table)
        json = encode(line)
        if not is_withheld(table, line):
            self._tell_players(json)
        self.spectators.post(b"chat", json)

    def _tell_players(self, line: bytes) -> None:
        for user in self._seated:
            for viewer in self.users.get(user, ()):
                viewer.send(b"chat", line)

    def _to_spectator(
        self, table: Table, lists: ActionLists, public: bytes, delta: Delta | None, viewer: Viewer
    ) -> bytes:
        own = self._own_part(table, lists, viewer.caller.person, None)
        if delta and (last := self._had.get(viewer)):
            self._had[viewer] = own
            return delta.to(last, own)
        return public + own.whole()

    def _history(self, table: Table, user: str) -> bytes:
        return encode(view.history(table, self.chat.shown_to(table, user)))

    def _spectators_history(self, table: Table) -> bytes:
        """It is the same for all of them, and a crowd arrives together."""
        kept = self._spectators_start
        if not (kept and kept[0] is table and kept[1] == self.chat.last_id):
            kept = self._spectators_start = table, self.chat.last_id, self._history(table, "")
        return kept[2]

    def _own_part(self, table: Table, lists: ActionLists, user: Person, number: int | None) -> Own:
        you = None if number is None else view.you(table, number)
        # A finished game's link is often shared, and must not lead a stranger to a private table.
        follows = table.rematched and (
            number is not None or not table.settings.private or user.id in self.witnesses
        )
        next_table = b',"next_table":' + encode(table.rematch_id) if follows else b""
        actions, cannot_sit = lists.json(user)
        return Own(you, actions, cannot_sit + next_table)

    def _note_witnesses(self, table: Table) -> None:
        if table.settings.private:
            self.unsaved_witnesses = [user for user in self.users if table.seat_of(user) is None]
            self.witnesses.update(self.unsaved_witnesses)

    def _dismiss_unwelcome(self, before: Table, change: Change, table: Table) -> None:
        if isinstance(change, SpectatorRemoved) and not change.ban:
            for viewer in list(self.users.get(change.person.id, ())):
                self.dismiss(
                    viewer, Forbidden("The host has removed you from this table. You may come back.")
                )
        if table.banned is not before.banned or not table.settings.spectators:
            self._dismiss_barred(table)

    def _dismiss_barred(self, table: Table) -> None:
        for viewer in self:
            if not table.may_watch(viewer.caller.id):
                closed = Sealed() if table.sealed else ClosedToSpectators()
                self.dismiss(viewer, Banned() if table.is_banned(viewer.caller.id) else closed)

    def _follow(self, before: Table, change: Change, table: Table) -> ActionLists:
        """Bring what is cached up to `table`, keeping all that the change leaves true."""
        lists = self._action_lists(before).after(before, change, table)
        touched = view.seats_touched(before, change, table) if lists is self._lists else None
        for number in touched or list(self._own):
            self._own.pop(number, None)
            self._whole.pop(number, None)
        self._cached_for, self._lists = table, lists
        self._follow_seats(table)
        return lists

    def _action_lists(self, table: Table) -> ActionLists:
        if self._cached_for is not table:
            self._cached_for, self._lists, self._own, self._whole = table, ActionLists(table), {}, {}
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
        if not (self._shown and self._shown[0] is table):
            self._shown = table, view.view(table, self._parts)
        return encode(updates.PublicUpdate(table.id, table.seq, now, happened, self._shown[1]))[:-1]
