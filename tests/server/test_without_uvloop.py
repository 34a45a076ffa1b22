"""The event loop that a server has on Windows, with `select` held to a few sockets as it is there to 512."""

import signal
import sys

from tests.processes import ServerProcess
from tests.server.guests import play_until

AS_ON_WINDOWS = """
import itertools, select, sys
from fivehundred_cli.main import main
from fivehundred_server.process import event_loop

def limited(*sets, real=select.select):
    assert max(map(len, sets[:3])) <= event_loop._MOST_SOCKETS
    if next(calls) == 0:
        print("select was used", flush=True)
    return real(*sets)

calls = itertools.count()
sys.modules["uvloop"], select.select, event_loop._MOST_SOCKETS = None, limited, 3
main()
"""


async def test_more_people_play_than_one_select_can_watch(networked, visitors):
    with ServerProcess(networked.flags, command=(sys.executable, "-c", AS_ON_WINDOWS)) as server:
        visitors.url = server.url
        players = await visitors.game(4, pace="instant", rules="hands=1")
        await play_until(players, "over")
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(20) == 0
        assert "select was used" in server.log and "traceback" not in server.log.lower()
