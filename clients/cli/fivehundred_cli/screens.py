"""The choice between the full screen and plain lines."""

from .console import full_screen_works
from .sitting import Sitting


async def show(sitting: Sitting, table: str | None, *, plain: bool, leave_after_game: bool = False) -> None:
    """Show a table that the client already watches, or the lobby, until the player quits."""
    if plain or not full_screen_works():
        from .plain import run as run_plain

        await run_plain(sitting, table, leave_after_game=leave_after_game)
    else:
        from .tui import run as run_full_screen

        await run_full_screen(sitting, table, leave_after_game=leave_after_game)
