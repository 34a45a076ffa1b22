"""From a side as it was typed to the bots that play for it."""

import importlib
import importlib.util
import re
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

from fivehundred.bots.arena.games import Player, Side
from fivehundred.bots.levels import LEVELS, make_bot

from ...errors import Problem

# A plus sign may also be part of a path, so it parts a pair only after a level or a class.
_PAIR = re.compile(rf"({'|'.join(LEVELS)}|.+?:\w+)\s*\+(.*)", re.IGNORECASE)


@cache
def load_side(text: str, think: float | None, samples: int | None) -> Side:
    pair = _PAIR.fullmatch(text)
    first, second = (pair[1].strip(), pair[2].strip()) if pair else (text, text)
    if _PAIR.fullmatch(second):
        raise Problem(f"A side has two players, and '{text}' names more.")
    return (_player(first, think, samples), _player(second, think, samples))


def _player(name: str, think: float | None, samples: int | None) -> Player:
    level = name.lower()
    if level == "expert" and think != 0:
        from fivehundred.bots import Expert

        # Compiling must not come out of the first move's time.
        Expert.warm_up()
    if level in LEVELS:
        return Player(level, lambda seed: make_bot(level, think=think, samples=samples, seed=seed))
    source, _, class_name = name.rpartition(":")
    if not source or not class_name.isidentifier():
        raise Problem(f"There is no bot '{name}'. Choose {', '.join(LEVELS)}, FILE.py:CLASS or MODULE:CLASS.")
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
