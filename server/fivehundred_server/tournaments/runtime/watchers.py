"""Telling a tournament's watchers what has changed, at most once a second."""

import asyncio
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import Raw
from msgspec.structs import asdict

from ...clock import Clock
from ...logs.broadcast import Viewer
from ...protocol.users import Person
from ...protocol.wording import worded
from .. import views
from ..model.tournament import Tournament
from ..own_parts import OwnParts

_INTERVAL_SECONDS = 1.0
_IN_A_SLICE = 32
# The lists whose rows can be sent singly, and the field that names a row.
_ROWS = {"tables": "table", "entrants": "id"}

Fields = dict[str, Any]


class _Version:
    """One state as it is sent, with its differences from earlier ones encoded once for each language."""

    def __init__(self, t: Tournament, last: "_Version | None") -> None:
        self.state = t
        old = last.state if last else None
        same_results = last and old and old.lines is t.lines and old.finished_rounds == t.finished_rounds
        standings = last.fields["standings"] if last and same_results else None
        self.fields: Fields = asdict(views.whole(t, standings))
        kept = last.own_parts if last and last.own_parts.holds_for(t) else None
        self.own_parts: OwnParts = kept or OwnParts(t, self.fields["standings"])
        self._changes: dict[tuple[int, bool, bool, str], Fields] = {}
        self.has_pads = False

    @cached_property
    def directors(self) -> "_Version":
        """The same, with each table's pad."""
        own = copy(self)
        own.fields = self.fields | {"tables": views.with_pads(self.state, self.fields["tables"])}
        own.has_pads, own._changes = True, {}
        return own

    def since(self, old: "_Version | None", by_row: bool, language: str) -> Fields:
        key = (old.state.seq if old else 0, old is not None and old.has_pads, by_row, language)
        if key not in self._changes:
            changed = {n: value for n, value in self.fields.items() if not old or value != old.fields[n]}
            if old and by_row:
                for name in changed.keys() & _ROWS.keys():
                    if (rows := _changed_rows(old.fields[name], changed[name], _ROWS[name])) is not None:
                        changed[f"changed_{name}"] = rows
                        del changed[name]
            self._changes[key] = {name: Raw(worded(value, language)) for name, value in changed.items()}
        return self._changes[key]


def _changed_rows(old: list[Any], new: list[Any], key: str) -> list[Any] | None:
    """None if a row has gone or moved, and the list must be sent whole."""
    if len(new) < len(old) or any(getattr(a, key) != getattr(b, key) for a, b in zip(old, new, strict=False)):
        return None
    return [b for a, b in zip(old, new, strict=False) if a != b] + new[len(old) :]


@dataclass(slots=True)
class _Watching:
    by_row: bool
    sent_at: float = 0
    version: _Version | None = None
    caller: Person | None = None
    own: Fields = field(default_factory=dict)

    def is_behind(self, state: Tournament) -> bool:
        return self.version is None or self.version.state is not state


class Watchers:
    _state: Tournament

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._watching: dict[Viewer, _Watching] = {}
        self._version: _Version | None = None
        self._timer: asyncio.Handle | None = None
        self._next_pass_at = 0.0

    def __bool__(self) -> bool:
        return bool(self._watching)

    @property
    def users(self) -> set[str]:
        return {viewer.caller.id for viewer in self._watching}

    def add(self, viewer: Viewer, t: Tournament, by_row: bool) -> None:
        """Send a viewer the whole at once."""
        self._state = t
        self._watching[viewer] = _Watching(by_row)
        self._send(viewer, self._watching[viewer])

    def remove(self, viewer: Viewer) -> None:
        self._watching.pop(viewer, None)

    def show(self, t: Tournament) -> None:
        self._state = t
        self._schedule()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._version = None

    def _schedule(self) -> None:
        if self._watching and self._timer is None:
            self._timer = asyncio.get_running_loop().call_at(self._next_pass_at, self._begin_pass)

    def _begin_pass(self) -> None:
        self._send_slice(list(self._watching))

    def _send_slice(self, waiting: list[Viewer]) -> None:
        loop, state = asyncio.get_running_loop(), self._state
        for viewer in waiting[-_IN_A_SLICE:]:
            watching = self._watching.get(viewer)
            if watching and watching.is_behind(state) and loop.time() >= watching.sent_at + _INTERVAL_SECONDS:
                self._send(viewer, watching)
        del waiting[-_IN_A_SLICE:]
        if waiting:
            self._timer = loop.call_soon(self._send_slice, waiting)
            return
        self._timer = None
        behind = [each.sent_at for each in self._watching.values() if each.is_behind(state)]
        if behind:
            self._next_pass_at = max(min(behind) + _INTERVAL_SECONDS, loop.time() + _INTERVAL_SECONDS / 10)
            self._schedule()

    def _send(self, viewer: Viewer, watching: _Watching) -> None:
        t = self._state
        if self._version is None or self._version.state is not t:
            self._version = _Version(t, self._version)
        sees_pads = t.has_real_cards and viewer.caller.id == t.director.id
        version = self._version.directors if sees_pads else self._version
        parts = version.own_parts
        is_same = (
            watching.version and watching.version.own_parts is parts and watching.caller is viewer.caller
        )
        own = watching.own if is_same else asdict(parts.of(viewer.caller))
        changed = version.since(watching.version, watching.by_row, viewer.language)
        changed = changed | {
            n: value for n, value in own.items() if n not in watching.own or value != watching.own[n]
        }
        watching.version, watching.caller, watching.own = version, viewer.caller, own
        if changed:
            watching.sent_at = asyncio.get_running_loop().time()
            viewer.send(b"tournament", worded({"id": t.id, "now": self._clock(), **changed}, viewer.language))
