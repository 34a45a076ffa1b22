"""One process's part in HTTPS: its current certificate, and the plain port that redirects."""

import asyncio
import logging
import ssl
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from urllib.parse import quote, urlsplit

from aiohttp import web
from filelock import Timeout

from ..clock import MINUTE, SECOND
from ..config import Config, StartupError
from ..http.responses import tolerate_malformed_requests
from ..process import metrics
from ..process.listening import Listeners
from ..protocol.operating import CertificateHealth
from ..tasks import Tasks
from .files import Certificate, Files, Schedule
from .renewal import Renewal, Standing

log = logging.getLogger(__name__)

_CHALLENGES = "/.well-known/acme-challenge/"
_LOCK_SECONDS = 0.2
# The clock may jump, and the files may change, so no sleep is longer.
_LONGEST_SLEEP = MINUTE
# One failure may be the authority's bad minute. This many need someone to look.
_FAILURES_TO_ALARM = 3


class Https:
    certificate: Certificate

    def __init__(self, config: Config, public_url: str) -> None:
        self._config, self._clock = config, config.clock
        self._origin = f"https://{urlsplit(public_url).netloc}"
        self._files = Files(config.data_dir, str(config.domain))
        self._renewal = Renewal(config, self._files)
        self.schedule = Schedule()

    @classmethod
    @asynccontextmanager
    async def serving(cls, config: Config, listeners: Listeners) -> AsyncIterator["Https"]:
        """Ready once there is a certificate. One that is kept is used without a call to the authority."""
        assert listeners.redirect
        https, tasks = cls(config, listeners.url), Tasks()
        server = web.Server(https._answer_plain_http, access_log=None, keepalive_timeout=10)
        runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await runner.setup()
        try:
            tolerate_malformed_requests(runner)
            await web.SockSite(runner, listeners.redirect).start()
            await https._start(listeners.opened_at)
            tasks.start(https._keep_fresh())
            yield https
        finally:
            await tasks.close()
            await runner.cleanup()

    def context(self) -> ssl.SSLContext:
        """For the listener. Each handshake takes the current certificate, so a renewal disturbs nobody."""

        def choose(connection: ssl.SSLSocket | ssl.SSLObject, *_: object) -> None:
            connection.context = self.certificate.context

        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.sni_callback = choose
        return context

    async def refresh(self) -> int:
        """Do what is due, and take up what another process did. Gives the time to look again."""
        try:
            standing = await self._attend()
        except OSError as error:
            self.schedule.failures, self.schedule.error = self.schedule.failures + 1, self._unkept(error)
            self._report_failure()
            return self._clock() + _LONGEST_SLEEP
        self._take_up(standing)
        return standing.due

    async def health(self) -> CertificateHealth:
        return CertificateHealth(
            domain=str(self._config.domain), expires_at=self.certificate.expires, error=self.schedule.error
        )

    async def _start(self, started_at: int) -> None:
        try:
            standing = await asyncio.to_thread(self._renewal.standing)
            if not standing.is_usable(self._clock()):
                if sys.stderr.isatty():  # Elsewhere, a start that fails has only its one line.
                    log.info("getting a certificate", extra={"domain": self._config.domain})
                standing = await self._attend(started_at)
        except OSError as error:
            raise StartupError(self._unkept(error)) from None
        if not (standing.certificate and standing.is_usable(self._clock())):
            raise StartupError(self._why_none(standing))
        self.certificate = standing.certificate
        self._take_up(standing)

    async def _keep_fresh(self) -> None:
        while True:
            try:
                wait = await self.refresh() - self._clock()
            except Exception:
                log.exception("background job failed")
                wait = _LONGEST_SLEEP
            await asyncio.sleep(min(max(wait / SECOND, _LOCK_SECONDS), _LONGEST_SLEEP / SECOND))

    async def _attend(self, started_at: int = 0) -> Standing:
        while True:
            try:
                return await asyncio.to_thread(self._renewal.attend, started_at)
            except Timeout:
                await asyncio.sleep(_LOCK_SECONDS)

    def _take_up(self, standing: Standing) -> None:
        earlier, self.schedule = self.schedule, standing.schedule
        if standing.certificate and standing.certificate.serial != self.certificate.serial:
            self.certificate = standing.certificate
            log.info("certificate renewed", extra={"expires": _when(self.certificate.expires)})
        if self.schedule.error and self.schedule.failed_at != earlier.failed_at:
            self._report_failure()
        metrics.CERTIFICATE_EXPIRY.labels(self._config.domain).set(self.certificate.expires / SECOND)
        metrics.CERTIFICATE_FAILURES.labels(self._config.domain).set(self.schedule.failures)

    def _report_failure(self) -> None:
        failures, expires = self.schedule.failures, _when(self.certificate.expires)
        metrics.CERTIFICATE_FAILURES.labels(self._config.domain).set(failures)
        log.log(
            logging.ERROR if failures >= _FAILURES_TO_ALARM else logging.WARNING,
            "certificate not renewed",
            extra={"cause": self.schedule.error, "failures": failures, "expires": expires},
        )

    def _why_none(self, standing: Standing) -> str:
        certificate, schedule, now = standing.certificate, standing.schedule, self._clock()
        sentences = [schedule.error or f"There is no certificate for {self._config.domain}."]
        if certificate and not schedule.error:
            sentences = [f"The certificate expired at {_when(certificate.expires)}. Is the clock right?"]
        elif certificate:
            sentences.insert(0, f"The certificate expired at {_when(certificate.expires)}.")
        if schedule.order_at > now:
            then = _when(schedule.order_at)
            sentences.append(f"To keep within the authority's limits, the next try is not before {then}.")
        return " ".join(sentences)

    def _unkept(self, error: OSError) -> str:
        return f"Cannot keep certificates in {self._files.root}: {error.strerror or error}."

    async def _answer_plain_http(self, request: web.BaseRequest) -> web.Response:
        target = request.rel_url.raw_path_qs
        if target.startswith(_CHALLENGES):
            answer = await asyncio.to_thread(self._files.answer_to, target.removeprefix(_CHALLENGES))
            return web.Response(text=answer, status=200 if answer else 404)
        # The host is never the request's, and the path cannot run on into ours.
        path = quote(target, safe="/?:@!$&'()*+,;=%", errors="replace") if target.startswith("/") else "/"
        response = web.Response(status=308, headers={"Location": self._origin + path})
        response.force_close()
        return response


def _when(at: int) -> str:
    return f"{datetime.fromtimestamp(at / SECOND, UTC):%Y-%m-%d %H:%M:%S} UTC"
