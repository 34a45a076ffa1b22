"""Watches the event loop, and says in the log why it stalled, or why a command was slow."""

import asyncio
import logging
import sys
import threading
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic, process_time, thread_time
from traceback import walk_stack
from typing import NamedTuple

from . import memory, metrics, timings
from .timings import MEANT, PASSWORDS, SLOW, Span

log = logging.getLogger(__name__)

LOOP, OTHER = "loop", "other"
RECENT_SECONDS = 600

_TICK_SECONDS = 0.1
_TICKS_KEPT = 600
_MEASURE_SECONDS = 5
_QUIET_SECONDS = 60  # After a line, for the same event and cause.
_BUSY = 0.8  # Of a core.
_FRAMES = 3


class _Tick(NamedTuple):
    """From `held_from`, the loop ran nothing new."""

    held_from: float
    ended: float


@dataclass
class _Minute:
    began: float
    lag: float
    slow: Counter[str]


class Recent:
    """The longest lag, and the slow commands by cause, of the last ten minutes."""

    def __init__(self) -> None:
        self._minutes: deque[_Minute] = deque(maxlen=RECENT_SECONDS // 60)

    def minute(self, now: float) -> _Minute:
        if not self._minutes or now - self._minutes[-1].began >= 60:
            self._minutes.append(_Minute(now, 0, Counter()))
        return self._minutes[-1]

    @property
    def lag(self) -> float:
        return max((minute.lag for minute in self._minutes), default=0)

    @property
    def slow(self) -> Counter[str]:
        return sum((minute.slow for minute in self._minutes), Counter())


recent = Recent()


class Monitor:
    def __init__(self) -> None:
        self._ticks: deque[_Tick] = deque(maxlen=_TICKS_KEPT)
        self._said: dict[tuple[str, str], float] = {}
        self._unsaid: Counter[tuple[str, str]] = Counter()
        self._due, self._stop = monotonic(), threading.Event()
        self._cpu_counted = self._measure_at = 0.0
        self._seen: tuple[float, list[str]] = 0, []  # The stack of the loop when it was late for that tick.

    def __enter__(self) -> None:
        threading.Thread(target=self._watch, args=[threading.get_ident()], daemon=True).start()
        self._measure()
        self._set_timer()

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._timer.cancel()

    def _set_timer(self) -> None:
        now = monotonic()
        self._due, loop = now + _TICK_SECONDS, asyncio.get_running_loop()
        self._timer = loop.call_later(_TICK_SECONDS, self._tick, now, thread_time(), process_time())

    def _tick(self, began: float, own_cpu: float, all_cpu: float) -> None:
        try:
            self._note_lag(began, own_cpu, all_cpu)
            self._explain_slow_commands()
            if began >= self._measure_at:
                self._measure()
        finally:
            self._set_timer()

    def _measure(self) -> None:
        cpu = process_time()
        metrics.CPU_SECONDS.inc(cpu - self._cpu_counted)
        metrics.measure_memory()
        self._cpu_counted, self._measure_at = cpu, monotonic() + _MEASURE_SECONDS

    def _note_lag(self, began: float, own_cpu: float, all_cpu: float) -> None:
        now = monotonic()
        lag, is_busy = max(now - self._due, 0), thread_time() - own_cpu > _BUSY * (now - began)
        # A stall may have begun at any time in the tick, and under load no one step need be long.
        self._ticks.append(_Tick(began if is_busy or lag > _TICK_SECONDS else now - lag, now))
        metrics.LOOP_LAG[()].append(lag)
        minute = recent.minute(now)
        minute.lag = max(minute.lag, lag)
        if lag > SLOW:
            cpu, where = process_time() - all_cpu, self._seen[1] if self._seen[0] == self._due else []
            # If the watching thread did not run either, the machine held up the whole process.
            cause = "busy" if cpu > lag / 4 else "blocked" if where else "not running"
            figures = {"seconds": round(lag, 3), "cpu_seconds": round(cpu, 3), "where": where}
            self._say("event loop stalled", cause, 1, figures)

    def _watch(self, loop_thread: int) -> None:
        """In a thread, since only another can see where a stalled loop is."""
        woke = monotonic()
        while not self._stop.wait(_TICK_SECONDS):
            slept, woke, due = monotonic() - woke, monotonic(), self._due
            if woke - due > _TICK_SECONDS and slept < SLOW and self._seen[0] != due:
                self._seen = due, _stack_of(loop_thread)

    def _explain_slow_commands(self) -> None:
        """The slowest of each name stands for the rest, so that explaining adds little to an overload."""
        for name in list(timings.slow):
            spans = timings.slow.pop(name)
            worst = max(spans, key=lambda span: span.ended - span.began)
            parts = self._parts_of(worst)
            seconds = worst.ended - worst.began
            if seconds - parts.pop(MEANT, 0) <= SLOW:
                continue
            cause = max(parts, key=parts.__getitem__)
            metrics.SLOW.labels(cause.partition(":")[0]).inc(len(spans))
            recent.minute(monotonic()).slow[cause.partition(":")[0]] += len(spans)
            spent = {part: round(each, 3) for part, each in parts.items() if each >= 0.001}
            figures = {"command": name, "seconds": round(seconds, 3), "spent": spent}
            self._say("slow command", cause, len(spans), figures)

    def _parts_of(self, command: Span) -> dict[str, float]:
        """Where its time went. A store is not blamed while the loop was too late to take its answer."""
        held = _within(command, self._ticks)
        waits = [wait for wait in timings.waits if wait.ended > command.began and wait.began < command.ended]
        own = [wait for wait in waits if wait.task == command.task]
        explained = _length(_within(command, [*held, *((wait.began, wait.ended) for wait in own)]))
        if explained < (command.ended - command.began) / 2:
            # It waited for another task's calls: in a table's queue, or to share an answer.
            own = [wait for wait in waits if wait.task == command.task or wait.name not in (MEANT, PASSWORDS)]
        parts = {LOOP: _length(held)}
        for name in {wait.name for wait in own}:
            spans = [(wait.began, wait.ended) for wait in own if wait.name == name]
            parts[name] = _length(_within(command, [*held, *spans])) - parts[LOOP]
        return parts | {OTHER: max(command.ended - command.began - sum(parts.values()), 0)}

    def _say(self, event: str, cause: str, times: int, figures: dict[str, object]) -> None:
        key, now = (event, cause), monotonic()
        self._unsaid[key] += times
        if key not in self._said or now - self._said[key] >= _QUIET_SECONDS:
            self._said[key] = now
            megabytes = sum(memory.resident().values()) // 1_000_000 or None
            more = {"times": self._unsaid.pop(key), "memory_mb": megabytes}
            log.warning(event, extra={"cause": cause, **figures, **more})


def _within(command: Span, spans: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
    cut = ((max(began, command.began), min(ended, command.ended)) for began, ended in spans)
    return sorted((began, ended) for began, ended in cut if began < ended)


def _length(ordered: list[tuple[float, float]]) -> float:
    """Time that several cover counts once."""
    total = reached = 0.0
    for began, ended in ordered:
        total, reached = total + max(ended - max(began, reached), 0), max(reached, ended)
    return total


def _stack_of(thread: int) -> list[str]:
    """The innermost function, and then the nearest of our own."""
    places = [
        f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}:{line}"
        for frame, line in walk_stack(sys._current_frames()[thread])
    ]
    return [places[0], *(place for place in places[1:] if place.startswith("fivehundred"))][:_FRAMES]
