"""A thinker's process. It is the only part of a server that loads the expert, and so Numba."""

import os
import signal
import sys
import threading
import traceback
from queue import Queue
from typing import BinaryIO

from .frames import Advice, Failure, PastHand, Position, frame, read

_FIRST_OTHER_FILE, _LAST_OTHER_FILE = 3, 1024


def main() -> None:
    # A terminal's Ctrl-C comes here too, but it is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # uvloop passes on whatever is inheritable, which under --workers includes the port.
        os.closerange(_FIRST_OTHER_FILE, _LAST_OTHER_FILE)
    incoming, outgoing = _take_the_pipes()
    questions: Queue[Position | PastHand] = Queue(1)
    threading.Thread(target=_listen, args=(incoming, questions), daemon=True).start()

    def tell(news: object) -> None:
        outgoing.write(frame(news))
        outgoing.flush()

    try:
        from fivehundred.bots.coach import review_hand
        from fivehundred.bots.expert import Expert

        Expert.warm_up()
    except Exception:
        tell(Failure(traceback.format_exc()))
        os._exit(1)
    tell(None)
    while True:
        question = questions.get()
        try:
            if isinstance(question, PastHand):
                tell(review_hand(*question))
            else:
                tell(Advice(*Expert(think=question.seconds).advise(question.knowledge)))
        except Exception:
            tell(Failure(traceback.format_exc()))


def _take_the_pipes() -> tuple[BinaryIO, BinaryIO]:
    """So that no library prints into them. On Windows, loading one also hangs while stdin is being read."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    return pipes


def _listen(incoming: BinaryIO, questions: Queue[Position | PastHand]) -> None:
    """However the server ends, its pipe closes, and that ends this process even while it compiles."""
    try:
        while True:
            questions.put(read(incoming))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
