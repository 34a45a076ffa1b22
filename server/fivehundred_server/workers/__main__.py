"""A worker's entry point. It is the only part of a server that searches, and so loads Numba."""

import os
import pickle
import signal
import sys
import threading
import traceback
from queue import Queue
from typing import BinaryIO

from fivehundred.question import Question

from ..process.tracebacks import error_fields
from .loading import load
from .messages import COACH, Advice, Failure, FirstLookRequest, Request, ReviewRequest, send


def main() -> None:
    # A terminal's Ctrl-C comes here too, but it is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = _detach_pipes()
    requests: Queue[Request] = Queue(1)
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()

    try:
        load(_warm_up, (incoming.fileno(), outgoing.fileno()))
    except Exception:
        send(outgoing, traceback.format_exc())  # It has seen no cards yet.
        os._exit(1)
    from fivehundred.bots.expert import Expert

    send(outgoing, None)
    while True:
        request = requests.get()
        try:
            if isinstance(request, ReviewRequest):
                from fivehundred.bots.coach import review_hand

                send(outgoing, review_hand(*request))
            elif isinstance(request, FirstLookRequest):
                from fivehundred.bots.coach import first_look

                send(outgoing, first_look(*request))
            elif isinstance(request, Question):
                from fivehundred.bots.advice import advise

                send(outgoing, advise(request))
            else:
                expert = Expert(think=request.seconds, to_win=request.to_win)
                send(outgoing, Advice(*expert.advise(request.knowledge)))
        except Exception as error:
            send(outgoing, Failure(error_fields(error)))


def _warm_up() -> None:
    """A table's worker does not wait for the coach's solver to compile."""
    if COACH in sys.argv:
        from fivehundred.bots.coach import warm_up

        warm_up()
    else:
        from fivehundred.bots.expert import Expert

        Expert.warm_up()


def _detach_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the server's pipes off stdin and stdout, so that no library prints into them.

    On Windows, loading a library also hangs while stdin is being read.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    return pipes


def _listen(incoming: BinaryIO, requests: Queue[Request]) -> None:
    """Queue each request, and exit when the pipe closes.

    However the server ends, that ends this process, even while it compiles.
    """
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
