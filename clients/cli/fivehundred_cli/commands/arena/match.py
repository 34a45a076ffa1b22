"""Loading a match's bots, and playing its games on all cores."""

import importlib
import importlib.util
import json
import multiprocessing
import os
import re
import signal
import sys
import threading
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from fivehundred import Rules
from fivehundred.bots.arena.games import GameResult, Player, Side, play_game
from fivehundred.bots.arena.tally import Tally
from fivehundred.bots.levels import LEVELS, make_bot
from fivehundred_server.process.cores import usable_cores

from ...console.output import save_new
from ...errors import Problem
from ...words.text import file_error
from .program import Program, read_command

_FORMAT = 1
_QUEUED_FOR_EACH_JOB = 4
_PROGRAM = "exec:"
_LEVEL = "|".join(LEVELS)
# A plus sign may also be part of a path, so it parts a pair only after a level or a class.
_PAIR = re.compile(rf"({_LEVEL}|.+?:\w+)\s*\+(.*)", re.IGNORECASE)
# In a command it does so only before another bot.
_PROGRAM_PAIR = re.compile(
    rf"(.+?)\+\s*({_PROGRAM}.*|(?:{_LEVEL}|[^\s+]+:[^\W\d]\w*)(?:\s*\+.*)?)", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Match:
    """Plain values, from which each process loads the bots for itself."""

    sides: tuple[str, str]
    rules: Rules
    seed: int
    think: float | None
    samples: int | None
    timeout: float
    folder: Path | None

    def load(self) -> list[Side]:
        # What a bot prints must not get into the figures.
        with redirect_stdout(sys.stderr):
            return [load_side(side, self.think, self.samples, self.timeout) for side in self.sides]

    def play(self, number: int) -> GameResult:
        save = partial(_save, self.folder / f"game-{number + 1:04}.json") if self.folder else None
        with redirect_stdout(sys.stderr):
            return play_game(self.load(), self.rules, self.seed, number, save)


def play_match(match: Match, games: int, jobs: int | None) -> dict[str, Any]:
    # Here first, so that a bad name is told at once, and the search is compiled only once.
    sides, teams = match.load(), match.rules.sides
    if len(teams[0]) == 1 and any(first.name != second.name for first, second in sides):
        raise Problem(f"With {match.rules.players} players nobody has a fixed partner. Name one bot a side.")
    if match.folder:
        _make_folder(match.folder)
    games += -games % len(teams)
    tally = Tally(len(teams))
    columns = ("Games", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(elapsed_when_finished=True))
    progress = Progress(*columns, console=Console(stderr=True), redirect_stdout=False)
    task = progress.add_task("", total=games)
    with progress, closing(_results(match, games, min(games, jobs or usable_cores()))) as results:
        try:
            for result in results:
                tally.add(result)
                progress.advance(task)
        finally:
            # A bar cut short would only get in the way of the reason.
            progress.update(task, visible=progress.finished)
    settings = {"seed": match.seed, "think": match.think, "samples": match.samples}
    return {"format": _FORMAT, **tally.figures(match.sides), **settings, "rules": match.rules.to_dict()}


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.glob("game-*.json")):
            raise Problem(f"{folder} already has saved games. Choose another folder.")
    except FileExistsError:
        raise Problem(
            f"{folder} is a file. --save takes a folder, and writes a file for each game."
        ) from None
    except OSError as error:
        raise Problem(f"The folder {folder} could not be made: {file_error(error)}") from None


def _save(path: Path, record: dict[str, Any]) -> None:
    save_new(path, f"{json.dumps(record)}\n".encode())


def _results(match: Match, games: int, jobs: int) -> Generator[GameResult, None, None]:
    numbers = iter(range(games))
    if jobs == 1:
        yield from map(match.play, numbers)
        return
    others = set(multiprocessing.active_children())
    pending: set[Future[GameResult]] = set()
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker) as pool:
        try:
            while True:
                room = _QUEUED_FOR_EACH_JOB * jobs - len(pending)
                pending |= {pool.submit(match.play, number) for number in islice(numbers, room)}
                if not pending:
                    return
                done, pending = wait(pending, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
        except BrokenProcessPool:
            raise Problem("A process died in mid-game: a bot crashed it, or memory ran out.") from None
        except BaseException:
            # The pool would wait for the games in play, which can take minutes.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _prepare_worker() -> None:
    """A worker leaves Ctrl-C to its parent, and never outlives it."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


@cache
def load_side(text: str, think: float | None, samples: int | None, timeout: float) -> Side:
    pair = _as_pair(text)
    first, second = (pair[1].strip(), pair[2].strip()) if pair else (text, text)
    if _as_pair(second):
        raise Problem(f"A side has two players, and '{text}' names more.")
    return (_player(first, think, samples, timeout), _player(second, think, samples, timeout))


def _as_pair(text: str) -> re.Match[str] | None:
    return (_PROGRAM_PAIR if text.lower().startswith(_PROGRAM) else _PAIR).fullmatch(text)


def _player(name: str, think: float | None, samples: int | None, timeout: float) -> Player:
    level = name.lower()
    if level.startswith(_PROGRAM):
        command = read_command(name[len(_PROGRAM) :])
        return Player(name, lambda _: Program(command, timeout), Program.close)
    if level == "expert" and think != 0:
        from fivehundred.bots import Expert

        # Compiling must not come out of the first move's time.
        Expert.warm_up()
    if level in LEVELS:
        return Player(level, lambda seed: make_bot(level, think=think, samples=samples, seed=seed))
    source, _, class_name = name.rpartition(":")
    if not source or not class_name.isidentifier():
        kinds = ", ".join((*LEVELS, "FILE.py:CLASS", "MODULE:CLASS"))
        raise Problem(f"There is no bot '{name}'. Choose {kinds} or {_PROGRAM}COMMAND.")
    bot_class = getattr(_module(source), class_name, None)
    if not isinstance(bot_class, type):
        raise Problem(f"{source} has no class {class_name}.")
    if not hasattr(bot_class, "choose"):
        raise Problem(f"{name} is not a bot: it needs a method choose(knowledge).")
    return Player(name, lambda _: bot_class())


@cache
def _module(source: str) -> ModuleType:
    path = Path(source).expanduser() if source.endswith(".py") else None
    if path and not path.is_file():
        raise Problem(f"There is no file {source}.")
    # As under `python FILE` or `python -m MODULE`, a bot may import its neighbours.
    sys.path.append(str(path.resolve().parent if path else Path.cwd()))
    try:
        return _run_file(path) if path else importlib.import_module(source)
    except (Exception, SystemExit) as error:
        raise Problem(f"{source} could not be loaded: {type(error).__name__}: {error}") from error


def _run_file(path: Path) -> ModuleType:
    # A name of its own, since both sides' files may be called bot.py.
    spec = importlib.util.spec_from_file_location(f"arena_bot_{len(sys.modules)}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
