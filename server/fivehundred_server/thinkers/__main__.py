"""A thinker's entry point. It is the only part of a server that searches, and so loads Numba."""

import os
import signal
import threading
import traceback
from queue import Queue
from typing import BinaryIO

from ..process.tracebacks import error_fields
from .frames import Advice, Failure, MoveRequest, ReviewRequest, frame, read


def main() -> None:
    # A terminal's Ctrl-C comes here too, but it is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = _detach_pipes()
    questions: Queue[MoveRequest | ReviewRequest] = Queue(1)
    threading.Thread(target=_listen, args=(incoming, questions), daemon=True).start()

    def send(message: object) -> None:
        outgoing.write(frame(message))
        outgoing.flush()

    try:
        from fivehundred.bots.expert import Expert

        Expert.warm_up()
    except Exception:
        send(traceback.format_exc())  # It has seen no cards yet.
        os._exit(1)
    send(None)
    while True:
        question = questions.get()
        try:
            if isinstance(question, ReviewRequest):
                # Late, so that a table's thinker does not wait for the solver to compile.
                from fivehundred.bots.coach import review_hand

                send(review_hand(*question))
            else:
                expert = Expert(think=question.seconds, to_win=question.to_win)
                send(Advice(*expert.advise(question.knowledge)))
        except Exception as error:
            send(Failure(error_fields(error)))


def _detach_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the server's pipes off stdin and stdout, so that no library prints into them.

    On Windows, loading a library also hangs while stdin is being read.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    return pipes


def _listen(incoming: BinaryIO, questions: Queue[MoveRequest | ReviewRequest]) -> None:
    """Queue each request, and exit when the pipe closes.

    However the server ends, that ends this process, even while it compiles.
    """
    try:
        while True:
            questions.put(read(incoming))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
