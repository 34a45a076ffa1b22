"""Structured logs: a JSON object a line, or `key=value` on a terminal."""

import json
import logging
import sys
from asyncio import InvalidStateError
from datetime import UTC, datetime

from aiohttp.http import HttpProcessingError
from aiohttp.web import RequestPayloadError

from .tracebacks import error_fields

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class _Formatter(logging.Formatter):
    def __init__(self, for_people: bool) -> None:
        super().__init__()
        self._for_people = for_people

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, event = record.levelname.lower(), record.getMessage()
        fields = {name: value for name, value in vars(record).items() if name not in _STANDARD}
        if record.exc_info and (error := record.exc_info[1]):
            fields |= error_fields(error)
        if self._for_people:
            details = (f"{name}={json.dumps(value, default=str)}" for name, value in fields.items())
            return " ".join((time, level, event, *details))
        return json.dumps(
            {"time": time, "level": level, "event": event, "pid": record.process} | fields, default=str
        )


def is_server_error(record: logging.LogRecord) -> bool:
    """A log filter that drops what aiohttp wrongly reports as the server's error.

    That is a client's malformed request or hang-up, and aiohttp's own race when a request ends just as a
    shutdown stops waiting for it.
    """
    blameless = HttpProcessingError | RequestPayloadError | ConnectionError | InvalidStateError
    return not (record.exc_info and isinstance(record.exc_info[1], blameless))


def configure_logs() -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Formatter(for_people=sys.stderr.isatty()))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("fivehundred_server").setLevel(logging.INFO)
    # These quote clients' headers, and repeat with a traceback what `Outage` says once.
    for chatty in ("aiohttp.websocket", "sqlalchemy.pool"):
        logging.getLogger(chatty).setLevel(logging.CRITICAL)


class Outage:
    """Logs once when a store goes down and once when it is back, however many calls fail between."""

    def __init__(self, store: str) -> None:
        self._store, self.down = store, False
        self._log = logging.getLogger(__name__)

    def failed(self, cause: str) -> None:
        if not self.down:
            self._log.warning("store unavailable", extra={"store": self._store, "cause": cause})
        self.down = True

    def answered(self) -> None:
        if self.down:
            self._log.info("store available", extra={"store": self._store})
        self.down = False
