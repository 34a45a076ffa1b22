"""`fivehundred bot`: one of our bots sits at a table from outside, and thinks on this computer."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from fivehundred.bots.levels import LEVELS, make_bot
from fivehundred_client import play_as_bot

from .addresses import find_table, server_url
from .levels import one_of
from .narration import describe_ending
from .text import harmless


async def seat_bot(server: str, typed: str, level: str, name: str | None, seat: int | None) -> None:
    level = one_of(level, list(LEVELS))
    linked, table = find_table(typed)
    url, name = linked or server_url(server), name or level.capitalize()
    if level == "expert":
        from fivehundred.bots.expert import Expert

        print("Warming up. The first time, this can take a minute.", flush=True)
        with _interruptible():
            Expert.warm_up()
    print(harmless(f"{name} is going to table {table}. Ctrl+C gives up its seat."), flush=True)
    view = await play_as_bot(make_bot(level), url, table, name=name, seat=seat)
    print(harmless(describe_ending(view, view)))


@contextmanager
def _interruptible() -> Iterator[None]:
    """asyncio would keep Ctrl+C waiting until the next await."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
