"""Pads in SQL. One is kept there, whole, for as long as any user keeps it."""

from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import delete, exists, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from ..db.database import Database, lock_user, upsert
from ..db.schema import pad_keepers, pads, users
from ..logs.codec import Codec
from ..protocol.pads import PadRow
from ..protocol.refusals import DamagedPad, UnknownPad
from ..store.interface import Stored
from . import views
from .entries import FORMAT, Change, Created
from .model import Pad, apply

CODEC = Codec[Pad, Change](format=FORMAT, changes=Change, apply=apply, damaged=DamagedPad)


class PadArchive:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def file(self, pad: Pad) -> None:
        if pad.match:  # Its result is its night's, and so are the names on it.
            return
        entry = CODEC.encode(
            Created(pad.names, pad.rules, pad.games, names_fixed=pad.names_fixed), pad.edited_at
        )
        row: dict[str, Any] = {
            "seq": pad.seq,
            "changed_at": pad.edited_at,
            "summary": msgspec.to_builtins(views.row(pad)),
            "entry": msgspec.json.decode(entry),
        }
        known = select(func.coalesce(users.c.merged_into, users.c.id)).where(users.c.id.in_(pad.keepers))
        async with self._database.transaction() as connection:
            keepers = set(await connection.scalars(known.order_by(users.c.id).with_for_update()))
            new = upsert(connection, pads).values(id=pad.id, **row)
            later = new.on_conflict_do_update(index_elements=["id"], set_=row, where=pads.c.seq < pad.seq)
            if (await connection.execute(later)).rowcount:
                await connection.execute(delete(pad_keepers).where(pad_keepers.c.pad_id == pad.id))
                for user in keepers:
                    await connection.execute(insert(pad_keepers).values(pad_id=pad.id, user_id=user))
                await _drop_unkept(connection, [pad.id])

    async def load(self, pad_id: str) -> Pad:
        found = await self._database.first(select(pads.c.seq, pads.c.entry).where(pads.c.id == pad_id))
        pad = found and CODEC.load(pad_id, [Stored("", msgspec.json.encode(found.entry))])
        if not (found and pad):
            raise UnknownPad
        return replace(pad, seq=found.seq, closed=True)

    async def rows(self, user: str, most: int | None = None) -> list[PadRow]:
        """A user's pads, latest first."""
        theirs = select(pads.c.summary).join(pad_keepers).where(pad_keepers.c.user_id == user)
        found = await self._database.rows(theirs.order_by(pads.c.changed_at.desc()).limit(most))
        return [msgspec.convert(summary, PadRow) for (summary,) in found]

    async def release(self, user: str, *, only: str | None = None, to: str | None = None) -> None:
        """Take pads off a user's list, and put them on the list of the account `to`."""
        theirs = (pad_keepers.c.user_id == user) & ((pad_keepers.c.pad_id == only) if only else True)
        async with self._database.transaction() as connection:
            await lock_user(connection, user)
            ids = list(await connection.scalars(select(pad_keepers.c.pad_id).where(theirs)))
            await connection.execute(delete(pad_keepers).where(theirs))
            for pad_id in ids if to else ():
                kept = upsert(connection, pad_keepers).values(pad_id=pad_id, user_id=to)
                await connection.execute(kept.on_conflict_do_nothing())
            await _drop_unkept(connection, ids)


async def _drop_unkept(connection: AsyncConnection, ids: list[str]) -> None:
    is_kept = exists().where(pad_keepers.c.pad_id == pads.c.id)
    await connection.execute(delete(pads).where(pads.c.id.in_(ids), ~is_kept))
