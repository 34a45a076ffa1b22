"""Sending what is owed. Each service has its own share of requests, so none waits for another.

A notice is marked as sent only once its service has taken it. A crash between the two sends it again, with
the same id, by which the service worker knows not to alert twice.
"""

import asyncio
import logging
from contextlib import suppress
from hashlib import sha256
from http import HTTPStatus

import msgspec

from fivehundred_words import ENGLISH

from ..clock import HOUR, MINUTE, SECOND, retry_time
from ..db.database import AnyRow
from ..logs.bus import Bus, Missed
from ..process import metrics
from ..protocol.refusals import Unavailable
from .base64url import from_base64url
from .outbox import LONGEST_LIFE, Outbox, Outcome
from .services import SERVICES, Answer, Services, endpoint_at
from .subscriptions import Subscribed
from .vapid import Vapid

log = logging.getLogger(__name__)

AT_ONCE = 16
FIRST_RETRY, _LAST_RETRY = 5 * SECOND, HOUR
# How often a process looks for what a dead one left, while anybody is subscribed.
_LOOK_AGAIN = MINUTE
_CLOSING_SECONDS = 1
_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# Microsoft's service throttles with 406.
_LATER = (HTTPStatus.NOT_ACCEPTABLE, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


class Sender:
    def __init__(self, outbox: Outbox, vapid: Vapid, services: Services, bus: Bus) -> None:
        self._outbox, self._vapid, self._services = outbox, vapid, services
        self._clock, self._tasks = bus.runtime.clock, bus.runtime.tasks
        # By service, the notices that this process has taken up and not yet settled.
        self._taken: dict[str, set[tuple[str, str]]] = {service: set() for service in SERVICES}
        self._tried: list[tuple[AnyRow, Outcome]] = []
        self._troubles: dict[str, str | None] = {}
        self._look_at: int | None = None
        self._working = self._wanted = self._closing = False
        self._idle = asyncio.Event()
        self._idle.set()
        outbox.on_owed = self._wake
        bus.on(Missed, self._hear)
        bus.on(Subscribed, self._hear)

    async def tick(self) -> None:
        """It asks the archive nothing unless something is due. A time far ahead shows a clock put back."""
        if self._look_at is not None and not 0 < self._look_at - self._clock() <= _LOOK_AGAIN:
            self._wake()

    async def until_idle(self) -> None:
        """Wait until all that is due has been tried."""
        await self.tick()
        await self._idle.wait()

    async def close(self) -> None:
        """Give the requests under way a moment to end, or the next start would repeat them."""
        self._closing = True
        if any(self._taken.values()):
            with suppress(TimeoutError):
                async with asyncio.timeout(_CLOSING_SECONDS):
                    await self._idle.wait()

    async def _hear(self, _: object) -> None:
        self._wake()

    def _wake(self) -> None:
        self._wanted = True
        if not self._working:
            self._working = True
            self._idle.clear()
            self._tasks.start(self._work())

    async def _work(self) -> None:
        try:
            while self._wanted:
                self._wanted, self._look_at = False, self._clock() + FIRST_RETRY
                await self._settle()
                if not self._closing:
                    await self._take_up()
        except Unavailable:
            pass
        finally:
            self._working = False
            if sum(map(len, self._taken.values())) == len(self._tried):
                self._idle.set()

    async def _settle(self) -> None:
        if tried := self._tried[:]:
            await self._outbox.settle(tried)
            del self._tried[: len(tried)]
            for row, _ in tried:
                self._taken[row.service].remove((row.subscription_id, row.key))

    async def _take_up(self) -> None:
        if (due := await self._outbox.next_due()) is None:
            self._look_at = None
            return
        now = self._clock()
        for service, at in due.items():
            taken = self._taken[service]
            if at <= now and len(taken) < AT_ONCE:
                await self._vapid.load()
                for row in await self._outbox.lease(service, AT_ONCE - len(taken)):
                    if (row.subscription_id, row.key) not in taken:  # The clock may have leapt its lease.
                        taken.add((row.subscription_id, row.key))
                        self._tasks.start(self._try(row))
                self._wanted = True
        self._look_at = min([now + _LOOK_AGAIN, *(at for at in due.values() if at > now)])

    async def _try(self, row: AnyRow) -> None:
        try:
            outcome = self._outcome_of(row, await self._send(row))
        except Exception:
            log.exception("a notice could not be sent")
            outcome = Outcome()
        self._tried.append((row, outcome))
        self._wake()

    async def _send(self, row: AnyRow) -> Answer:
        from .encryption import encrypt

        # Checked again, as the row may have come from a backup.
        if (endpoint := endpoint_at(row.endpoint)) is None:
            return Answer(HTTPStatus.GONE, "not a push service")
        headers = {
            "Authorization": await self._vapid.authorization(endpoint.origin, row.site),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(max((row.expires_at - self._clock()) // SECOND, 1)),
            "Urgency": "high",  # Or a sleeping phone may be told only when it is picked up.
        }
        body = encrypt(_payload_of(row), from_base64url(row.p256dh), from_base64url(row.auth))
        return await self._services.post(endpoint, headers, body)

    def _outcome_of(self, row: AnyRow, answer: Answer) -> Outcome:
        status, now = answer.status, self._clock()
        if status in _GONE:
            metrics.NOTICES.labels("gone").inc()
            return Outcome(is_gone=True)
        if status and 200 <= status < 300:
            self._note(row.service, "sent", None)
            return Outcome()
        asked = min(retry_time(answer.retry_after, now), now + LONGEST_LIFE)
        if status and status < 500 and status not in _LATER and asked <= now:
            self._note(row.service, "refused", answer.cause)
            return Outcome()
        self._note(row.service, "delayed", answer.cause)
        backed_off = now + min(FIRST_RETRY * 3**row.attempts, _LAST_RETRY)
        return Outcome(max(backed_off, asked), asked if asked > now else 0)

    def _note(self, service: str, outcome: str, trouble: str | None) -> None:
        """Count a try, and log it only if the service's answer has changed."""
        metrics.NOTICES.labels(outcome).inc()
        if trouble != self._troubles.get(service):
            self._troubles[service] = trouble
            if trouble:
                log.warning("push service failing", extra={"service": service, "cause": trouble})
            else:
                log.info("push service working", extra={"service": service})


def _payload_of(row: AnyRow) -> bytes:
    """What the service worker is given."""
    language = row.language if row.language in row.notice["title"] else ENGLISH
    return msgspec.json.encode(
        {
            "id": sha256(row.key.encode()).hexdigest()[:16],
            "tag": row.tag,
            "title": row.notice["title"][language],
            "body": row.notice["body"][language],
            "path": row.notice["path"],
            "language": language,
        }
    )
