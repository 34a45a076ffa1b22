"""When to order a certificate, within the authority's limits. It blocks, and one process does it at a time.

Let's Encrypt allows a name five failed challenges an hour and five certificates a week.
"""

from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from ..clock import DAY, HOUR, MINUTE, SECOND, retry_time
from ..config import Config
from .failures import Failure, explained
from .files import Certificate, Files, Schedule, new_key

# After each order in a row that gave nothing. Two are free, for someone who is mending a firewall.
_ORDER_WAITS = (0, 0, 5 * MINUTE, 15 * MINUTE, 45 * MINUTE, *[HOUR] * 24, 6 * HOUR)
_FIRST_RETRY, _LONGEST_RETRY = 5 * SECOND, HOUR
_MOST_ISSUED, _WEEK = 4, 7 * DAY
_ASK_EVERY = 6 * HOUR


@dataclass(frozen=True)
class Standing:
    certificate: Certificate | None
    schedule: Schedule

    def is_usable(self, now: int) -> bool:
        return self.certificate is not None and now < self.certificate.expires

    @property
    def renewal_due(self) -> int:
        return max(self.schedule.renew_at, self.schedule.order_at, self.schedule.retry_at)

    @property
    def due(self) -> int:
        """When there is next something to do."""
        schedule = self.schedule
        return schedule.ask_at if schedule.ask_at < schedule.renew_at else self.renewal_due


class Renewal:
    def __init__(self, config: Config, files: Files) -> None:
        self._config, self._files, self._clock = config, files, config.clock

    def standing(self) -> Standing:
        """What the files hold, with the schedule made to fit the certificate, the authority and the clock."""
        certificate, schedule = self._files.certificate(), self._files.schedule()
        authority, now = self._config.acme_directory, self._clock()
        if schedule.authority != authority or schedule.saved_at > now + HOUR:
            schedule = Schedule(authority, issuer=schedule.issuer)
        if certificate and certificate.serial != schedule.serial:
            schedule.serial, schedule.ask_at = certificate.serial, 0
            schedule.renew_at = certificate.expires - certificate.lifetime // 3
        if not certificate or now >= certificate.expires or schedule.issuer not in ("", authority):
            schedule.serial, schedule.renew_at = "", 0
        if now < schedule.renew_at:
            schedule.failures, schedule.error = 0, None
        else:
            schedule.ask_at = schedule.renew_at  # There is no more to ask.
        return Standing(certificate, schedule)

    def attend(self, started_at: int = 0) -> Standing:
        """Do what is due. Raises `filelock.Timeout` while another process is at it.

        A new start retries a failure from before it, unless that would press on the authority's limits.
        """
        if (standing := self.standing()).due > self._clock() and not started_at:
            return standing
        with self._files.locked():
            standing, now = self.standing(), self._clock()
            certificate, schedule = standing.certificate, standing.schedule
            if schedule.failed_at <= started_at:
                schedule.retry_at = 0
            if certificate and schedule.ask_at <= now < schedule.renew_at:
                self._ask(certificate, schedule)
            if standing.renewal_due <= now:
                try:
                    self._order(certificate, schedule)
                except Failure as failure:
                    self._note(failure, schedule)
            return self.standing()

    def _ask(self, certificate: Certificate, schedule: Schedule) -> None:
        """The authority may want it renewed early, as before it revokes it (RFC 9773)."""
        from .authority import calling  # Its libraries take memory, and time to load.

        now = self._clock()
        schedule.ask_at = now + _ASK_EVERY
        with suppress(Failure), calling(schedule.authority, self._files) as authority:
            suggested, retry_after = authority.suggested_renewal(certificate.pem)
            if suggested is not None:
                # Never so late that a failure would leave no time to mend it.
                schedule.renew_at = min(suggested, certificate.expires - certificate.lifetime // 6)
            if retry_after:
                schedule.ask_at = min(max(retry_time(retry_after, now), now + MINUTE), now + DAY)
        self._save(schedule)

    def _order(self, old: Certificate | None, schedule: Schedule) -> None:
        from .authority import calling

        key, ours = new_key(), old.pem if old and schedule.issuer == schedule.authority else None
        with calling(schedule.authority, self._files) as authority:
            authority.sign_in()
            # Counted first, so that an order in which the process dies counts too.
            wait = _ORDER_WAITS[min(schedule.unfilled_orders, len(_ORDER_WAITS) - 1)]
            schedule.unfilled_orders += 1
            schedule.order_at = self._clock() + wait
            self._save(schedule)
            chain = authority.order(str(self._config.domain), key, ours)
            schedule.issued_at = [*schedule.issued_at, self._clock()][-_MOST_ISSUED:]
            schedule.order_at = max(schedule.order_at, _next_issue(schedule, _WEEK))
            self._save(schedule)
            self._files.keep_certificate(key, chain)
        if not (new := self._files.certificate()):
            raise Failure("garbled", "its certificate is for another name")
        # The second bound is for a clock that is ahead, by which a new certificate is already old.
        renew_at = max(new.expires - new.lifetime // 3, self._clock() + new.lifetime // 3)
        fresh = Schedule(schedule.authority, serial=new.serial, issuer=schedule.authority, renew_at=renew_at)
        order_at = _next_issue(schedule, min(_WEEK, new.lifetime))
        self._save(replace(fresh, issued_at=schedule.issued_at, order_at=order_at))

    def _note(self, failure: Failure, schedule: Schedule) -> None:
        now = self._clock()
        schedule.retry_at = now + min(_FIRST_RETRY * 3 ** min(schedule.failures, 10), _LONGEST_RETRY)
        schedule.failures += 1
        schedule.failed_at, schedule.error = now, explained(failure, self._config)
        asked = retry_time(failure.retry_after, now)
        if failure.kind == "rateLimited" and asked <= now:
            asked = now + HOUR
        schedule.order_at = max(schedule.order_at, min(asked, now + _WEEK))
        self._save(schedule)

    def _save(self, schedule: Schedule) -> None:
        schedule.saved_at = self._clock()
        self._files.keep_schedule(schedule)


def _next_issue(schedule: Schedule, period: int) -> int:
    return schedule.issued_at[0] + period if len(schedule.issued_at) >= _MOST_ISSUED else 0
