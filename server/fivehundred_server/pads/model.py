"""A pad's state, and what each entry does to it."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from fivehundred import Rules
from fivehundred.scoring import Result, Tally, dealer_after, is_counted
from fivehundred.variants import BySide

from ..clock import DAY
from ..logs import Head
from ..protocol import limits
from . import entries as e

IDLE = 60 * DAY
_RECENT_KEYS = 64


class Sheet:
    """One game, as far as its hands count."""

    def __init__(self, rules: Rules, dealer: int, lines: Iterable[e.Line]) -> None:
        self.rules, self.dealer, self.played, self.stopped = rules, dealer, 0, False
        self.hands: list[tuple[Tally, Result]] = []
        self.last = Result(rules.variant.zeros, rules.variant.zeros)
        for line in lines:
            self.add(line)

    def add(self, line: e.Line) -> None:
        if line.result:
            self.hands.append((line.tally, line.result))
            self.last, self.played = line.result, self.played + is_counted(self.rules, line.tally)
            self.dealer = dealer_after(self.rules, self.dealer, thrown_in=line.tally.is_thrown_in)

    def stop(self) -> None:
        """End the game before its last hand. The highest score wins."""
        leaders = tuple(side for side, total in enumerate(self.last.scores) if total == max(self.last.scores))
        self.stopped, won = True, len(leaders) == 1
        self.last = Result(self.last.points, self.last.scores, "won" if won else "tied", leaders * won)

    @property
    def over(self) -> bool:
        return self.last.outcome is not None


class Pad(Head, frozen=True, kw_only=True):
    names: tuple[str, ...]
    rules: Rules
    games: tuple[e.Game, ...]
    match: e.Match | None
    names_fixed: bool
    keepers: frozenset[str]
    edited_at: int
    lines_written: int = 0  # An edit counts as one at least, so this bounds the log.
    recent_keys: tuple[str, ...] = ()
    unfiled: int = 0  # The latest entry that the archive, or its club night, lacks.
    closed: bool = False

    def sheet(self, game: int = 0) -> Sheet:
        """By its number from 1, or else the current one."""
        chosen = self.games[game - 1]
        sheet = Sheet(self.rules, chosen.dealer, chosen.lines)
        if chosen.stopped and sheet.hands and not sheet.over:
            sheet.stop()
        return sheet

    @property
    def standings(self) -> list[Result]:
        """How each game stands."""
        return [self.sheet(number).last for number in range(1, len(self.games) + 1)]

    @property
    def wins(self) -> BySide:
        winners = [side for result in self.standings for side in result.winners]
        return tuple(map(winners.count, range(len(self.rules.sides))))

    @property
    def members(self) -> frozenset[str]:
        return frozenset() if self.closed else self.keepers

    @property
    def expires_at(self) -> int:
        return self.changed_at + IDLE

    @property
    def deadline(self) -> int | None:
        """Work that is owed is overdue from the moment that it is stored, so any process will take it up."""
        return None if self.closed else self.changed_at if self.unfiled else self.expires_at


def apply(pad_id: str, before: Pad | None, entry_id: str, change: e.Change, at: int) -> Pad:
    if isinstance(change, e.Created):
        assert before is None
        return Pad(
            id=pad_id,
            seq=1,
            head=entry_id,
            changed_at=at,
            edited_at=at,
            names=change.names,
            rules=change.rules,
            games=change.games,
            match=change.match,
            names_fixed=change.names_fixed,
            keepers=frozenset(filter(None, [change.by])),
        )
    assert before is not None
    pad = replace(before, seq=before.seq + 1, head=entry_id, changed_at=at)
    match change:
        case e.Written(game, hand, lines):
            games, old = list(pad.games), pad.games[game - 1]
            stopped = old.stopped and bool(lines)  # An undo opens the game again.
            games[game - 1] = replace(old, lines=old.lines[: hand - 1] + lines, stopped=stopped)
            pad = _edited(replace(pad, games=tuple(games)), change, len(lines))
        case e.Configured(names, dealer):
            current = replace(pad.games[-1], dealer=dealer)
            pad = _edited(replace(pad, names=names, games=(*pad.games[:-1], current)), change)
        case e.GameBegun(dealer):
            pad = _edited(replace(pad, games=(*pad.games, e.Game(dealer))), change)
        case e.GameTakenBack():
            pad = _edited(replace(pad, games=pad.games[:-1]), change)
        case e.Stopped(stopped):
            pad = _edited(replace(pad, games=(replace(pad.games[0], stopped=stopped),)), change)
        case e.Directed(match, names):
            return replace(pad, match=match, names=names)
        case e.Released(user, to):
            pad = replace(pad, keepers=pad.keepers.difference([user]).union(filter(None, [to])))
        case e.Filed(seq):
            return replace(pad, unfiled=pad.unfiled if pad.unfiled > seq else 0)
        case e.Redated():
            return pad
        case e.Closed(erased):
            return replace(pad, closed=True, keepers=frozenset() if erased else pad.keepers)
        case _:
            assert_never(change)
    return replace(pad, unfiled=pad.seq) if pad.match or _has_a_result(before) or _has_a_result(pad) else pad


def _edited(pad: Pad, edit: e.Edit, lines: int = 1) -> Pad:
    return replace(
        pad,
        edited_at=pad.changed_at,
        lines_written=pad.lines_written + max(lines, 1),
        keepers=pad.keepers | {edit.by} if len(pad.keepers) < limits.KEEPERS_OF_A_PAD else pad.keepers,
        recent_keys=(*pad.recent_keys[-_RECENT_KEYS:], edit.key) if edit.key else pad.recent_keys,
    )


def _has_a_result(pad: Pad) -> bool:
    return len(pad.games) > 1 or pad.sheet().over
