"""The viewers of one table in this process, and what each is sent."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from msgspec import Raw, Struct
from msgspec.json import encode
from msgspec.structs import replace

from fivehundred_words import m, sentences

from ...logs.broadcast import Broadcast, Viewer
from ...protocol import updates
from ...protocol.refusals import Banned, ClosedToSpectators, Forbidden, Refusal, Sealed
from ...protocol.wording import ENCODERS, worded
from ..entries import Change, Moved, SpectatorRemoved
from ..model.deadlines import yet_to_go_on
from ..model.seating import why_unseated
from ..model.table import Table
from ..views import deltas, view
from ..views.actions import ActionLists, Choices
from ..views.events import events
from ..views.missed import missed
from .chat import Chat, is_withheld

_NO_CHOICES = Choices()


class _Update(Struct, frozen=True, gc=False):
    """What all viewers share of one step, by language. Each form is made only if someone takes it."""

    whole: dict[str, bytes]  # Left open for a viewer's own fields.
    delta: updates.PublicDelta | None
    plain: dict[str, bytes]  # The delta, for a viewer whose own fields have not changed.


class _Screen:
    """A viewer's own fields as they were last sent."""

    __slots__ = ("choices", "encode", "seat", "viewer", "you")

    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.choices, self.encode = viewer, _NO_CHOICES, ENCODERS[viewer.language]
        self.seat: int | None = None
        self.you: updates.You | None = None

    def whole(self, shared: bytes) -> bytes:
        actions, prompts, trailer = self.choices
        trailer += prompts and b',"prompts":' + prompts
        return b'%b,"you":%b,"actions":%b%b}' % (shared, self.encode(self.you), actions, trailer)

    def message(self, update: _Update, you: updates.You | None, choices: Choices) -> bytes:
        had, had_choices, delta, language = self.you, self.choices, update.delta, self.viewer.language
        self.you, self.choices = you, choices
        if not (delta and self.viewer.deltas):
            return self.whole(update.whole[language])
        if you is not had or choices != had_choices:
            patch, unset = delta.set.copy(), delta.unset.copy()
            if you and had:
                deltas.compare("you", had, you, patch, unset)
            elif you is not had:
                patch["you"] = you
            if choices.actions != had_choices.actions:
                patch["actions"] = Raw(choices.actions)
            if choices.prompts != had_choices.prompts:
                patch["prompts"] = Raw(choices.prompts)
            json = self.encode(replace(delta, set=patch, unset=unset))
        else:
            json = update.plain.get(language) or update.plain.setdefault(language, self.encode(delta))
        return b"%b%b}" % (json[:-1], choices.trailer) if choices.trailer else json


class Audience:
    _actions: ActionLists

    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self.users: dict[str, list[Viewer]] = {}
        self.spectators = Broadcast()
        self.chat = Chat()
        # The spectators who saw a private game end, and so may follow its rematch.
        self.witnesses: set[str] = set()
        self._screens: dict[Viewer, _Screen] = {}
        self._players: list[_Screen] = []
        self._whole_viewers: Counter[str] = Counter()  # Those who take no deltas, by language.
        self._settings: tuple[updates.SettingsView | None, dict[str, Raw]] = None, {}
        self._shown: tuple[Table, updates.View] | None = None
        self._crowds_history: tuple[tuple[int, int], dict[str, bytes]] | None = None

    def __iter__(self) -> Iterator[Viewer]:
        return iter(list(self._screens))

    def start(self, viewer: Viewer, table: Table, now: int) -> None:
        """Send a viewer the whole table, with its history, and then every change."""
        if not self._screens:
            self._actions, self._shown = ActionLists(table), None
        if viewer not in self._screens:
            viewer.tables.add(self._table_id)
            self.users.setdefault(viewer.caller.id, []).append(viewer)
            self._screens[viewer] = _Screen(viewer)
            self._whole_viewers += {viewer.language: not viewer.deltas}
        self.spectators.catch_up(viewer)
        screen = self._screens[viewer]
        self._place(screen, table.seat_of(viewer.caller.id))
        screen.you = None if screen.seat is None else view.you(table, screen.seat)
        screen.choices = self._choices(table, self._actions, viewer)
        whole = self._whole(table, [], now, [viewer.language])[viewer.language]
        shared = b'%b,"history":%b' % (whole, self._history(table, screen))
        viewer.send(b"update", screen.whole(shared))

    def restart(self, table: Table, now: int) -> None:
        self._actions, self._shown, self._crowds_history = ActionLists(table), None, None
        self._dismiss_barred(table, table)
        for viewer in self:
            self.start(viewer, table, now)

    def remove(self, viewer: Viewer) -> None:
        if screen := self._screens.get(viewer):
            self._place(screen, None)
            self.spectators.discard(viewer)
            viewer.tables.remove(self._table_id)
            del self._screens[viewer]
            self._whole_viewers -= {viewer.language: not viewer.deltas}
            self.users[viewer.caller.id].remove(viewer)
            if not self.users[viewer.caller.id]:
                del self.users[viewer.caller.id]

    def dismiss(self, viewer: Viewer, why: Refusal) -> None:
        self.remove(viewer)
        viewer.send(b"dismissed", worded({"table": self._table_id, **why.as_json()}, viewer.language))

    def update(self, before: Table, change: Change, table: Table, now: int) -> None:
        happened = events(before, change, table)
        if not (type(change) is Moved and (patches := deltas.of_plain_move(before, change, table))):
            return self._update_all(before, change, table, happened, now)
        patch, yours = patches
        delta = updates.PublicDelta(table.id, table.seq, now, happened, patch)
        whole = self._whole(table, happened, now, self._whole_viewers) if self._whole_viewers else {}
        plain = encode(delta)  # An ordinary move has no words.
        for screen in self._players:
            viewer, own = screen.viewer, yours.get(screen.seat)
            if not viewer.deltas:
                screen.you = view.you(table, screen.seat) if own else screen.you  # type: ignore[arg-type]
                viewer.send(b"update", screen.whole(whole[viewer.language]))
            elif own:
                screen.you = None  # It is worked out again if it is needed.
                viewer.send(b"update", encode(replace(delta, set=patch | own)))
            else:
                viewer.send(b"update", plain)
        if self.spectators.viewers:
            update = _Update(whole, delta, {})
            self.spectators.post(b"update", partial(self._to_spectator, update, table, self._actions))
        return None

    def hear(self, table: Table, line: updates.ChatMessage) -> None:
        self.chat.add(table, line)
        json = encode(line)
        if not is_withheld(table, line):
            self._tell_players(json)
        self.spectators.post(b"chat", json)

    def _update_all(
        self, before: Table, change: Change, table: Table, happened: list[updates.Event], now: int
    ) -> None:
        for screen in self._players:
            screen.you = screen.you or view.you(before, screen.seat)  # type: ignore[arg-type]
        is_new_setup = table.setup_seq != before.setup_seq
        if is_new_setup or yet_to_go_on(before) or yet_to_go_on(table):
            self._actions = ActionLists(table)
        if table.seats is not before.seats:
            if table.sealed:
                self._dismiss_barred(before, table)
            for user in {seat.person.id for seat in (*before.seats, *table.seats) if seat}:
                for viewer in self.users.get(user, ()):
                    self._place(self._screens[viewer], table.seat_of(user))
        delta = None
        if len(self._screens) > self._whole_viewers.total():
            delta = updates.PublicDelta(table.id, table.seq, now, happened, {})
            deltas.compare("view", self._view(before), self._view(table), delta.set, delta.unset)
        whole = self._whole(table, happened, now, self._whole_viewers) if self._whole_viewers else {}
        update = _Update(whole, delta, {})
        for screen in self._players:
            assert screen.seat is not None
            choices = self._choices(table, self._actions, screen.viewer)
            screen.viewer.send(b"update", screen.message(update, view.you(table, screen.seat), choices))
        self.spectators.post(b"update", partial(self._to_spectator, update, table, self._actions))
        if isinstance(change, SpectatorRemoved) and not change.ban:
            for viewer in list(self.users.get(change.person.id, ())):
                self.dismiss(viewer, Forbidden(m.refusal.removed_for_now()))
        if is_new_setup and (table.banned is not before.banned or not table.settings.spectators):
            self._dismiss_barred(before, table)
        if table.game.outcome and not before.over:
            for line in self.chat.release(table):
                self._tell_players(encode(line))

    def _place(self, screen: _Screen, seat: int | None) -> None:
        """Players are sent each update at once, and spectators in batches."""
        if screen.seat is not None:
            self._players.remove(screen)
        if seat is None:
            self.spectators.add(screen.viewer)
        else:
            self.spectators.discard(screen.viewer)
            self._players.append(screen)
        screen.seat = seat

    def _tell_players(self, line: bytes) -> None:
        for screen in self._players:
            screen.viewer.send(b"chat", line)

    def _to_spectator(self, update: _Update, table: Table, actions: ActionLists, viewer: Viewer) -> bytes:
        return self._screens[viewer].message(update, None, self._choices(table, actions, viewer))

    def _choices(self, table: Table, actions: ActionLists, viewer: Viewer) -> Choices:
        user = viewer.caller
        # A finished game's link is often shared, and must not lead a stranger to a private table.
        may_follow = table.rematched and (
            not table.settings.private or user.id in self.witnesses or table.seat_of(user.id) is not None
        )
        return actions.choices(user, viewer.language, viewer.prompts, may_follow)

    def _view(self, table: Table) -> updates.View:
        of, shown = self._shown or (None, None)
        if not (shown and of is table):
            shown = view.view(table, shown if of and of.setup_seq == table.setup_seq else None)
            self._shown = table, shown
        return shown

    def _whole(
        self, table: Table, happened: list[updates.Event], now: int, languages: Iterable[str]
    ) -> dict[str, bytes]:
        shown, found = self._view(table), {}
        # The settings have most of a view's words, and seldom change.
        if self._settings[0] is not shown.settings:
            self._settings = shown.settings, {}
        settings = self._settings[1]
        for language in languages:
            if language not in settings:
                settings[language] = Raw(worded(shown.settings, language))
            own = replace(shown, settings=settings[language])
            found[language] = worded(updates.PublicUpdate(table.id, table.seq, now, happened, own), language)[
                :-1
            ]
        return found

    def _history(self, table: Table, screen: _Screen) -> bytes:
        """It is the same for all spectators of one language, and a crowd arrives together."""
        viewer, moment = screen.viewer, (table.seq, self.chat.last_id)
        if not (self._crowds_history and self._crowds_history[0] == moment):
            self._crowds_history = moment, {}
        kept = self._crowds_history[1] if screen.seat is None else {}
        if viewer.language not in kept:
            history = view.history(table, self.chat.shown_to(table, viewer.caller.id), screen.seat)
            if screen.seat is not None:
                history = replace(history, missed=missed(table, screen.seat) or None)
            kept[viewer.language] = screen.encode(history)
        return kept[viewer.language]

    def _dismiss_barred(self, before: Table, table: Table) -> None:
        for viewer in self:
            if table.is_banned(viewer.caller.id):
                self.dismiss(viewer, Banned())
            elif not table.may_watch(viewer.caller.id):
                self.dismiss(viewer, Sealed() if table.sealed else self._shut_out(before, table, viewer))

    def _shut_out(self, before: Table, table: Table, viewer: Viewer) -> Refusal:
        """Whoever had a seat, or had asked for one, is told what became of it and what is left to them."""
        user = viewer.caller
        had_asked = any(each.id == user.id for each in before.askers)
        why = m.prompt.request_failed(lapsed=table.started != before.started) if had_asked else None
        if not (why := why or why_unseated(table, user.id)):
            return ClosedToSpectators()
        refusal = ClosedToSpectators(sentences(why, m.refusal.no_spectators()))
        refusal.actions = self._actions.ways_to_a_seat(user, viewer.prompts)
        return refusal
