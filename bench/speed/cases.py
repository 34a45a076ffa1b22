"""Each case measures two or more arms in turn, round after round, so that they share the machine's moods."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path

from .rig import Load, Reading, Served, load, ours, peer

TABLES, RATE, CROWD = 200, 300, 1000
FEW, MANY = 250, 2500
# 2,500 tables, at about a move every four seconds.
RATE_OF_MANY = 600
SECONDS = 4
MOVES_IN_A_HAND, MOVES_IN_A_GAME = 45, 230
ENDLESS = {"trick_points": False}

ARMS: dict[str, Callable[[], AbstractContextManager[Served]]] = {
    "ours": ours,
    "boardgame.io": partial(peer, "boardgameio"),
    "colyseus": partial(peer, "colyseus"),
    "colyseus-redis": partial(peer, "colyseus", with_redis=True),
    "whole-views": ours,
    "embedded": partial(ours, embedded=True),
    **{f"{count}-processes": partial(ours, processes=count) for count in (2, 3, 4)},
}
USUAL_ARMS = ("ours", "boardgame.io", "colyseus", "colyseus-redis", "whole-views", "4-processes")


def peers(rounds: range, arms: Sequence[str] = USUAL_ARMS, seconds: float = SECONDS) -> Iterator[Reading]:
    with ExitStack() as stack, load() as players:
        servers = {name: stack.enter_context(ARMS[name]()) for name in dict.fromkeys(arms)}
        for name, served in servers.items():
            players.seat(name, served, TABLES, deltas=name != "whole-views")
            # Ours are spread through their games, so that games end, are filed and begin in every round.
            players.order("stagger", group=name, most=MOVES_IN_A_GAME if served.archive else MOVES_IN_A_HAND)
        for _ in rounds:
            for name, served in servers.items():
                flat_out = players.measure(served, "saturate", group=name, seconds=seconds)
                before = served.cpu_seconds
                time.sleep(1.2)  # Games that have just ended are filed within a second.
                moves = flat_out["moves_a_second"] * seconds
                flat_out["cpu_us"] += 1e6 * (served.cpu_seconds - before) / moves
                yield f"{name}, flat out", flat_out | {"resident_mb": served.resident_bytes / 1e6}
                paced = players.measure(served, "pace", group=name, seconds=seconds, rate=RATE)
                yield f"{name}, paced", paced


def memory(rounds: range) -> Iterator[Reading]:
    """What 10,000 seated players and their tables add to the server and to Redis, in their first hand."""
    with ours() as served, load() as players:
        players.seat("many", served, MANY)
        players.order("stagger", group="many", most=MOVES_IN_A_HAND // 2)
        for _ in rounds:
            players.order("pace", group="many", seconds=SECONDS, rate=RATE_OF_MANY)
            yield "memory", {"kb": (served.resident_bytes - served.idle_bytes) / 1000 / (4 * MANY)}


def scale(rounds: range) -> Iterator[Reading]:
    with ours() as few, ours() as many, load() as players, load() as crowd, load() as probe:
        probe.order("gather", url=many.urls[0], tokens=many.new_tokens(1))
        _start_probing(probe)
        players.seat("few", few, FEW)
        players.seat("many", many, MANY)
        yield "pauses while seating", {"longest_ms": probe.order("rest")["longest_ms"]}
        _start_probing(probe)
        for group in ("few", "many"):
            players.order("stagger", group=group, most=MOVES_IN_A_HAND // 2)
        yield "queue of every table at once", {"longest_ms": probe.order("rest")["longest_ms"]}
        _start_probing(probe)
        for _ in rounds:
            for group, served in (("few", few), ("many", many)):
                yield (
                    f"{group} tables",
                    players.measure(served, "pace", group=group, seconds=SECONDS, rate=RATE_OF_MANY),
                )
        crowd.order("gather", url=many.urls[0], tokens=many.new_tokens(CROWD))
        for _ in rounds:
            for name, command in (("lobby unwatched", "lobby.unwatch"), ("lobby watched", "lobby.watch")):
                crowd.order("all", command=command)
                with _tables_coming_and_going(crowd):
                    reading = players.measure(many, "pace", group="many", seconds=SECONDS, rate=RATE)
                yield name, reading
        yield "pauses in play", {"longest_ms": probe.order("rest")["longest_ms"]}


def _start_probing(probe: Load) -> None:
    """One client asks for nothing, a hundred times a second. Its longest wait is the longest pause."""
    probe.order("repeat", commands=[["lobby.unwatch"]], count=1, ms=10)


@contextmanager
def _tables_coming_and_going(crowd: Load) -> Iterator[None]:
    """Four times a second, so that the lobby always has news."""
    done = threading.Event()

    def churn() -> None:
        while not done.wait(0.25):
            table = crowd.order("all", command="table.create", count=1)["answer"]["table"]
            crowd.order("all", command="table.configure", fields={"table": table, "name": "New"}, count=1)
            crowd.order("all", command="table.leave", fields={"table": table}, count=1)

    thread = threading.Thread(target=churn)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def long_games(rounds: range) -> Iterator[Reading]:
    """Contracts of six with no trick points keep the score small for as long as is needed."""
    with ours() as served, load() as players:
        players.seat("old", served, 30, opening="6S", rules=ENDLESS)
        players.order("hands", group="old", until=29)
        for round_ in rounds:
            players.seat("new", served, 30, opening="6S", rules=ENDLESS)
            yield "first hand", players.measure(served, "hands", group="new", until=1)
            yield "thirtieth hand", players.measure(served, "hands", group="old", until=30 + round_)


def experts(rounds: range) -> Iterator[Reading]:
    """Bots play only while somebody watches, which is what turns them on and off here."""
    with ours() as served, load() as players, load() as crowd:
        players.seat("people", served, TABLES)
        crowd.order("gather", url=served.urls[0], tokens=served.new_tokens(1))
        tables = [
            crowd.order(
                "all",
                command="table.create",
                fields={"pace": "instant", "rules": {"win": "contract", "trick_points": False}},
            )
            for _ in range(10)
        ]
        ids = [{"table": made["answer"]["table"]} for made in tables]
        for table in ids:
            crowd.order("all", command="table.fill", fields=table | {"level": "expert"})
        crowd.order("all", command="table.watch", fields=ids[0])
        served.wait_for("thinker ready")
        for _ in rounds:
            for name, command in (("experts resting", "table.unwatch"), ("experts thinking", "table.watch")):
                for table in ids:
                    crowd.order("all", command=command, fields=table)
                time.sleep(1)
                before = served.thinkers_cpu_seconds
                reading = players.measure(served, "pace", group="people", seconds=SECONDS, rate=RATE)
                yield (
                    name,
                    reading | {"thinkers_share_of_a_core": (served.thinkers_cpu_seconds - before) / SECONDS},
                )


def start_up(rounds: range) -> Iterator[Reading]:
    commands = {
        "--help": [str(Path(sys.executable).with_name("fivehundred")), "--help"],
        "import typer": [sys.executable, "-c", "import typer"],
    }
    for _ in rounds:
        for name, command in commands.items():
            started = time.perf_counter()
            for _ in range(5):
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            yield name, {"ms": 1000 * (time.perf_counter() - started) / 5}
