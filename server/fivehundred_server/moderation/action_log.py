"""The log of what operators have done, from the page or the command."""

import logging
from typing import Literal, NamedTuple

from sqlalchemy import delete, func, insert, select

from fivehundred_words import m

from ..clock import DAY, Clock
from ..db.database import Database, next_number
from ..db.schema import operator_actions as actions
from ..protocol import limits
from ..protocol.operating import ActionLog, LoggedAction, OperatorAction
from ..protocol.text import harmless

log = logging.getLogger(__name__)

PAGE = 50


class Actor(NamedTuple):
    name: str
    via: Literal["page", "command"]


class Actions:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def record(self, by: Actor, action: OperatorAction, target: str = "", detail: str = "") -> None:
        """`target` is an id, and `detail` a name or a text. Neither may be a secret."""
        detail, actor = _one_line(detail), _one_line(by.name)
        fields = {"actor": actor, "via": by.via, "action": action, "target": target}
        async with self._database.transaction() as connection:
            number = await next_number(connection, "last_operator_action")
            row = insert(actions).values(number=number, made_at=self._clock(), detail=detail, **fields)
            await connection.execute(row)
            await connection.execute(
                delete(actions).where(actions.c.number <= number - limits.ACTIONS_LOGGED)
            )
        log.info("operator action", extra=fields)

    async def page(self, before: int | None = None, size: int = PAGE) -> ActionLog:
        """The newest first."""
        query = (
            select(actions).where(actions.c.made_at > self._kept_since()).order_by(actions.c.number.desc())
        )
        if before is not None:
            query = query.where(actions.c.number < before)
        rows = await self._database.rows(query.limit(size + 1))
        listed = [
            LoggedAction(
                id=str(row.number),
                at=row.made_at,
                by=row.actor,
                via=row.via,
                action=row.action,
                target=row.target,
                detail=row.detail,
                text=m.operator_log.action(action=row.action, target=row.target, detail=row.detail),
            )
            for row in rows[:size]
        ]
        return ActionLog(listed, listed[-1].id if len(rows) > size else None)

    async def last_time(self, action: OperatorAction) -> int | None:
        row = await self._database.first(
            select(func.max(actions.c.made_at)).where(actions.c.action == action)
        )
        return row[0] if row else None

    async def prune(self) -> None:
        await self._database.write(delete(actions).where(actions.c.made_at <= self._kept_since()))

    def _kept_since(self) -> int:
        return self._clock() - limits.ACTION_DAYS * DAY


def _one_line(text: str) -> str:
    return harmless(text.encode(errors="replace").decode())[: limits.CHAT_LENGTH]
