"""Several server processes on one port, and the supervisor that replaces one that dies."""

import logging
import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from prometheus_client.multiprocess import mark_process_dead

from ..config import Config, StartupError
from . import event_loop
from .listening import Listeners, claim
from .logs import configure_logs

log = logging.getLogger(__name__)

_START_SECONDS = 120
_STOP_SECONDS = 1.5
_SHORTEST_LIFE_SECONDS = 1
_METRICS_DIR = "PROMETHEUS_MULTIPROC_DIR"


@dataclass
class _StartReport:
    """How a worker's start went."""

    failure: str | None = None
    invitation_code: str | None = None
    about_the_day: str | None = None


@dataclass
class _Child:
    process: BaseProcess
    report: Connection
    started: float


def serve(app: event_loop.App, config: Config, announce: event_loop.Announce) -> None:
    if config.workers == 1:
        event_loop.run(app, config, announce)
        return
    if not config.redis_url:
        raise StartupError("Several workers need Redis, to share their tables. Add --redis-url.")
    configure_logs()
    with claim(config) as listeners, tempfile.TemporaryDirectory(prefix="fivehundred-") as metrics_dir:
        os.environ[_METRICS_DIR] = metrics_dir
        workers: list[_Child] = []
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            workers.append(_start(app, config, listeners))
            config = replace(config, compile_ahead=False)  # The first does it for all.
            workers += (_start(app, config, listeners) for _ in range(config.workers - 1))
            for worker in workers:
                if (report := _report_of(worker, _START_SECONDS)).failure:
                    raise StartupError(report.failure)
            announce(listeners.url, report.invitation_code, report.about_the_day)
            _supervise(workers, app, config, listeners)
        except KeyboardInterrupt:
            pass
        finally:
            _stop(workers)


def _supervise(workers: list[_Child], app: event_loop.App, config: Config, listeners: Listeners) -> None:
    while True:
        wait([worker.process.sentinel for worker in workers], timeout=1)
        for place, worker in enumerate(workers):
            if not worker.process.is_alive():
                details = {"worker": worker.process.pid, "exit_code": worker.process.exitcode}
                log.warning("replacing a worker", extra=details | {"cause": _report_of(worker, 0).failure})
                mark_process_dead(worker.process.pid)  # type: ignore[no-untyped-call]
                time.sleep(max(0, worker.started + _SHORTEST_LIFE_SECONDS - time.monotonic()))
                worker.report.close()
                workers[place] = _start(app, config, listeners)


def _start(app: event_loop.App, config: Config, listeners: Listeners) -> _Child:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(app, config, listeners, theirs))
    # A terminal sends Ctrl-C to the workers too. Inherited, this saves a traceback from one that is starting.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        worker.start()
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
    theirs.close()
    return _Child(worker, ours, time.monotonic())


def _report_of(worker: _Child, seconds: float) -> _StartReport:
    try:
        if not worker.report.poll(seconds):
            return _StartReport("A worker did not start in time.")
        report: _StartReport = worker.report.recv()
    except EOFError:
        return _StartReport("A worker ended without a word.")
    return report


def _stop(workers: list[_Child]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    for worker in workers:
        worker.process.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for worker in workers:
        worker.process.join(max(0, deadline - time.monotonic()))
        worker.process.kill()
        worker.process.join()


def _work(app: event_loop.App, config: Config, listeners: Listeners, report: Connection) -> None:
    def send(message: _StartReport) -> None:
        with suppress(BrokenPipeError):
            report.send(message)

    def ready(_: str, invitation_code: str | None, about_the_day: str | None) -> None:
        log.info("worker ready")
        send(_StartReport(invitation_code=invitation_code, about_the_day=about_the_day))

    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    try:
        event_loop.run(app, config, ready, listeners)
    except StartupError as error:
        send(_StartReport(str(error)))
    supervisor = multiprocessing.parent_process()
    if supervisor and not supervisor.is_alive():
        shutil.rmtree(os.environ[_METRICS_DIR], ignore_errors=True)


def _end_with_supervisor() -> None:
    """Stop this worker when its supervisor dies. An orphan would keep the port from the next one."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)
