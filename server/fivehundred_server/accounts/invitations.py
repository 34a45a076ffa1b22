"""The invitation code, without which a members-only server makes no new guest."""

from hmac import compare_digest

from sqlalchemy import delete, select

from fivehundred.notation import fold_text

from ..db.database import Database, upsert
from ..db.schema import settings
from ..protocol.refusals import BadRequest, InvitationNeeded
from ..protocol.text import harmless

SHORTEST, LONGEST = 6, 40
_SETTING = "invitation_code"


class Invitations:
    """A code that the operator has stored takes the place of the one that the server was started with."""

    def __init__(self, database: Database, started_with: str | None) -> None:
        self._database, self._started_with = database, started_with
        self.code = started_with  # As last read, for when the database is down.

    async def refresh(self) -> None:
        async with self._database.reading() as connection:
            stored = await connection.scalar(select(settings.c.value).where(settings.c.name == _SETTING))
        self.code = stored or self._started_with

    async def check(self, typed: str) -> None:
        await self.refresh()
        if self.code is None or compare_digest(_essence(typed).encode(), _essence(self.code).encode()):
            return
        problem = "That is not the invitation code." if typed.strip() else "This server is for members."
        raise InvitationNeeded(f"{problem} Ask whoever runs it for the code, or sign in.")

    async def store(self, code: str | None) -> None:
        async with self._database.transaction() as connection:
            if code is None:
                await connection.execute(delete(settings).where(settings.c.name == _SETTING))
            else:
                row = upsert(connection, settings).values(name=_SETTING, value=code)
                await connection.execute(
                    row.on_conflict_do_update(index_elements=["name"], set_={"value": code})
                )


def clean_code(typed: str) -> str:
    code = harmless(typed.encode(errors="replace").decode())
    if len(_essence(code)) < SHORTEST or len(code) > LONGEST:
        raise BadRequest(f"An invitation code has {SHORTEST} to {LONGEST} letters or digits.")
    return code


def _essence(code: str) -> str:
    """Its letters and digits, since it is read aloud, and cut out of links."""
    return "".join(filter(str.isalnum, fold_text(code)))
