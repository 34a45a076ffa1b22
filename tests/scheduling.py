"""A pytest plugin that chooses which tests run, and starts the slow ones first."""

import gc
import os
from itertools import cycle, groupby, islice

import pytest

from tests.installed import NotInstalled

BROWSER = "tests/web/"
# Their tests drive a screen, or play many games.
SLOW_FOLDERS = (BROWSER, "tests/bench/", "tests/engine/bots/", "tests/cli/tui/")
# Each starts other processes.
SLOW_FIXTURES = {"postgres", "shared_redis", "pebble", "fivehundred"}
# A file that imports one of these starts processes, or searches.
SLOW_IMPORTS = {
    "subprocess", "PIPE", "ServerProcess", "RedisServer", "PostgresServer",
    "Expert", "coach",
}  # fmt: skip


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")
    parser.addoption("--skip-not-installed", action="store_true", help="skip tests whose program is missing")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if (
        item.config.getoption("skip_not_installed")
        and call.excinfo
        and call.excinfo.errisinstance(NotInstalled)
    ):
        report.outcome, report.longrepr = "skipped", (*item.location[:2], str(call.excinfo.value))
    return report


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.stats.get("skipped", ()):
        terminalreporter.write_line(f"NOT RUN {report.nodeid}: {report.longrepr[2]}")


def is_slow(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return bool(
        item.nodeid.startswith(SLOW_FOLDERS)
        or SLOW_FIXTURES.intersection(item.fixturenames)
        or parameters.get("backend") == "networked"
        or parameters.get("seed", 0) != 0
        or SLOW_IMPORTS.intersection(vars(item.module))
        or item.get_closest_marker("slow")
    )


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    slow, quick = [item for item in items if is_slow(item)], [item for item in items if not is_slow(item)]
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=slow)
        items[:] = quick
    elif (workers := int(os.getenv("PYTEST_XDIST_WORKER_COUNT", "1"))) > 1:
        items[:] = slow_first_in_each_share(slow, quick, workers)
    # What is imported by now lasts the whole run, so the garbage collector need not look at it again.
    gc.freeze()
    gc.set_threshold(50_000)


def slow_first_in_each_share(slow, quick, workers):
    """xdist cuts the list into a share for each worker, and an idle worker takes from the end of another's.

    So each share begins with whole files of slow tests, which keeps a file's fixtures to one worker, and
    the run ends on quick ones. Half of the workers have the browser's tests, which mostly wait.
    """
    shares = [[] for _ in range(workers)]
    browsing, others = cycle(shares[: workers // 2]), cycle(shares[workers // 2 :])
    for path, tests in groupby(slow, lambda item: item.nodeid.partition("::")[0]):
        next(browsing if path.startswith(BROWSER) else others).extend(tests)
    size, left = (len(slow) + len(quick)) // workers, iter(quick)
    for share in shares[:-1]:
        share.extend(islice(left, max(0, size - len(share))))
    shares[-1].extend(left)
    return [item for share in shares for item in share]
