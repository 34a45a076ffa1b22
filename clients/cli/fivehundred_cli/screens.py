"""Chooses between the full screen and plain mode."""

from .console.streams import full_screen_works
from .session.session import Session


async def show(session: Session, table: str | None, *, plain: bool, leave_after_game: bool = False) -> None:
    """Show a table or a tournament that the client already watches, or the lobby, until the player quits."""
    if plain or not full_screen_works():
        from .plain import run as run_plain

        await run_plain(session, table, leave_after_game=leave_after_game)
    else:
        from .tui import run as run_full_screen

        await run_full_screen(session, table, leave_after_game=leave_after_game)
