"""Chooses between the full screen and plain mode."""

from .console.keyboard import Keyboard
from .console.output import full_screen_works
from .session.exercises import Exercises
from .session.session import Session


async def show(
    session: Session, table: str | None, *, plain: bool, leave_after_game: bool = False, course: bool = False
) -> None:
    """Show a table or a tournament that the client already watches, or the lobby or the `course`."""
    if plain or not full_screen_works():
        from .plain.input_loop import run
    else:
        from .tui.app import run
    await run(session, table, leave_after_game=leave_after_game, course=course)


async def practise(exercises: Exercises, *, plain: bool) -> bool:
    """Put exercises to the player, one after another. Says whether they went through them all."""
    if plain or not full_screen_works():
        from .plain.practice_commands import practise as in_plain_mode

        return await in_plain_mode(exercises, Keyboard())
    from .tui.table.exercise import practise as on_the_full_screen

    return await on_the_full_screen(exercises)
