"""Members-only servers: the invitation code, and who is a member."""

from hmac import compare_digest

from sqlalchemy import delete, select

from fivehundred_words import m
from fivehundred_words.typed import fold_text

from ..db.database import Database, read_setting, write_setting
from ..db.schema import HAS_NOTHING, settings, users
from ..pads.log import listed_under as pads_of
from ..protocol.refusals import BadRequest, InvitationNeeded
from ..protocol.text import harmless
from ..protocol.users import UNNAMED, Person
from ..store.interface import Store
from ..tables.runtime.tables import tables_of
from ..tournaments.runtime.night import listed_under

SHORTEST, LONGEST = 6, 40
# The code that the operator stored, which comes first, and the last that a server was started with.
_STORED, _STARTED_WITH = "invitation_code", "started_with_code"


class Invitations:
    def __init__(self, database: Database, started_with: str | None) -> None:
        self._database, self._started_with = database, started_with
        self.code = started_with  # As last read, for when the database is down.
        self._has_read = False

    async def refresh(self) -> None:
        if self._started_with and not self._has_read:
            async with self._database.transaction() as connection:
                await write_setting(connection, _STARTED_WITH, self._started_with)
        async with self._database.reading() as connection:
            stored, remembered = [await read_setting(connection, name) for name in (_STORED, _STARTED_WITH)]
        self.code, self._has_read = stored or self._started_with or remembered, True

    async def check_code(self, typed: str) -> bool:
        """Whether a new guest needed the code, and so is a member by it."""
        await self.refresh()
        if self.code is None or compare_digest(_normalised(typed).encode(), _normalised(self.code).encode()):
            return self.code is not None
        raise InvitationNeeded(m.refusal.wrong_code() if typed.strip() else m.refusal.members_only())

    async def is_closed(self) -> bool:
        """A server that started while its database was down cannot tell until it has read the code."""
        if not self._has_read:
            await self.refresh()
        return self.code is not None

    async def store(self, code: str | None) -> None:
        async with self._database.transaction() as connection:
            if code is None:
                await connection.execute(
                    delete(settings).where(settings.c.name.in_([_STORED, _STARTED_WITH]))
                )
            else:
                await write_setting(connection, _STORED, code)


class Members:
    """Whoever was here before the server closed is a member, unless they only opened the page."""

    def __init__(self, database: Database, store: Store, invitations: Invitations) -> None:
        self._database, self._store, self._invitations = database, store, invitations

    async def check(self, person: Person | None) -> None:
        if (person and person.name != UNNAMED) or not await self._invitations.is_closed():
            return
        if not (person and await self._has_joined(person.id)):
            raise InvitationNeeded(m.refusal.members_only())

    async def _has_joined(self, user: str) -> bool:
        # The live store is asked first, so that a seat can be resumed while the database is down.
        if await is_taking_part(self._store, user):
            return True
        theirs = select(users.c.id).where(users.c.id == user, users.c.member | ~HAS_NOTHING)
        return bool(await self._database.rows(theirs))


async def is_taking_part(store: Store, user: str) -> bool:
    """Whether a live table, tournament or pad has this user."""
    others = [await store.logs_of(name) for name in (listed_under(user), pads_of(user))]
    return any([await tables_of(store, user), *others])


def clean_code(typed: str) -> str:
    code = harmless(typed.encode(errors="replace").decode())
    if len(_normalised(code)) < SHORTEST or len(code) > LONGEST:
        raise BadRequest(m.refusal.code_length(least=SHORTEST, most=LONGEST))
    return code


def _normalised(code: str) -> str:
    """The part of a code that is compared, since it is read aloud, and cut out of links."""
    return "".join(filter(str.isalnum, fold_text(code)))
