"""Telling those who are not watching a tournament that a round has begun."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from ...clock import MINUTE
from ...logs.bus import Bus, Message
from ...protocol.push import Notices, PushNotice
from ...protocol.refusals import Unavailable
from ..model.creation import title
from ..model.tournament import Round, Tournament
from ..own_parts import start_of_round

_LASTS = 30 * MINUTE
_ASKING_SECONDS, _WAITING_SECONDS = 1.5, 0.5
_MOST_ATTEMPTS, _RETRY_SECONDS = 12, 10


class WhoWatches(Message, frozen=True):
    tournament: str


class RoundNotices:
    def __init__(self, bus: Bus, notices: Notices, watchers_of: Callable[[str], Collection[str]]) -> None:
        self._bus, self._notices, self._watchers_of = bus, notices, watchers_of
        bus.on(WhoWatches, self._answer)

    async def owe(self, t: Tournament, begun: Round) -> None:
        """It goes on by itself if the archive is slow or down, so that the round starts on time."""
        tried = asyncio.Event()

        async def keep_trying() -> None:
            for _ in range(_MOST_ATTEMPTS):
                with suppress(Unavailable):
                    await self._store(t, begun)
                    break
                tried.set()
                await asyncio.sleep(_RETRY_SECONDS)
            tried.set()

        self._bus.runtime.tasks.start(keep_trying())
        with suppress(TimeoutError):
            await asyncio.wait_for(tried.wait(), _WAITING_SECONDS)

    async def _store(self, t: Tournament, begun: Round) -> None:
        away = {each.person.id for each in t.people if not each.is_member} - {*self._watchers_of(t.id)}
        if not away or not (away := await self._notices.subscribers(away)):
            return
        elsewhere, _ = await self._bus.ask(WhoWatches(t.id), list[str], _ASKING_SECONDS)
        name, owed = title(t.settings.name, t.director.name), {}
        for user in away.difference(*elsewhere):
            if said := start_of_round(t, begun, user):
                sitting = None if t.has_real_cards else t.seat_of(user)
                part, page = ("t", sitting[0].table) if sitting else ("n", t.id)
                owed[user] = PushNotice(title=name, body=said, path=f"/{part}/{page}", tag=page, lasts=_LASTS)
        await self._notices.owe_each(f"round:{t.id}:{begun.started_by}", owed)

    async def _answer(self, asked: WhoWatches) -> list[str]:
        return list(self._watchers_of(asked.tournament))
