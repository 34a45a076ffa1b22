"""A bot that is another program, which is asked for each move over its standard input and output."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from fivehundred import InvalidNotation, Knowledge, Move
from fivehundred.bots.arena.games import BotFailed
from fivehundred.bots.arena.lines import question, read_answer

from ...errors import Problem

_MOST_BYTES = 65_536
_SECONDS_TO_EXIT = 1
# It leads the program's process group, and ends that when its input closes: so also if the arena is killed.
_WATCHDOG = ("/bin/sh", "-c", "read _; kill -s KILL 0")


def read_command(typed: str) -> list[str]:
    """A command's words, split as a shell would. Its program must exist."""
    try:
        words = shlex.split(typed.replace("\\", "/") if sys.platform == "win32" else typed)
    except ValueError as error:
        raise Problem(f"The command '{typed}' could not be read: {error}.") from None
    if not words:
        raise Problem("Give a command after exec:, such as 'exec:node bot.mjs'.")
    name, *arguments = map(os.path.expanduser, words)
    if found := shutil.which(name):
        return [found, *arguments]
    if not Path(name).is_file():
        raise Problem(f"There is no program {name}.")
    if os.access(name, os.X_OK):
        raise Problem(f"{name} is not on the PATH. Write exec:./{name}.")
    raise Problem(f"{name} is not executable. Name what runs it first, as in 'exec:node bot.mjs'.")


class Program:
    """One running copy, for one seat of one game. What it writes to standard error is shown."""

    def __init__(self, command: list[str], timeout: float) -> None:
        self._timeout = timeout
        self._watchdog: subprocess.Popen[bytes] | None = None
        if sys.platform != "win32":
            self._watchdog = subprocess.Popen(_WATCHDOG, stdin=subprocess.PIPE, process_group=0)
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                process_group=self._watchdog.pid if self._watchdog else None,
            )
        except OSError:
            self._end_group()
            raise
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout

    def choose(self, knowledge: Knowledge) -> Move:
        heard = bytearray()
        asked = json.dumps(question(knowledge), separators=(",", ":")).encode() + b"\n"
        # In a thread, since Windows has no time limit for a pipe.
        asking = threading.Thread(target=self._ask, args=(asked, heard), daemon=True)
        asking.start()
        asking.join(self._timeout)
        if asking.is_alive() or not _has_a_line(heard):
            raise BotFailed(self._why_no_line(heard, is_late=asking.is_alive()))
        line, *others = heard.decode("utf-8-sig", "replace").strip().split("\n")
        try:
            move = read_answer(line)
        except InvalidNotation as error:
            raise BotFailed(f"answered {_quoted(line)}: {error}") from None
        if move is None:
            raise BotFailed(
                f"wrote {_quoted(line)}, which is not a move such as "
                '{"bid": "7H"}, {"cards": [...]} or {"card": "AS"}. Write all else to standard error.'
            )
        if others:
            raise BotFailed(f"wrote {_quoted(others[-1])} after its move. Write all else to standard error.")
        return move

    def close(self) -> None:
        """Close its input, give it a moment to exit, and then end it with all that it started."""
        try:
            self._input.close()
            self._exit_status()
        finally:
            self._end_group()
            self._process.kill()
            self._process.wait()
            self._output.close()

    def _ask(self, asked: bytes, heard: bytearray) -> None:
        # One that has exited may have said why. A ValueError means that the pipe was closed meanwhile.
        with suppress(OSError, ValueError):
            while asked:
                asked = asked[self._input.write(asked) :]
        with suppress(OSError, ValueError):
            while not _has_a_line(heard) and len(heard) < _MOST_BYTES:
                if not (more := self._output.read(_MOST_BYTES)):
                    return
                heard += more

    def _why_no_line(self, heard: bytearray, is_late: bool) -> str:
        if len(heard) >= _MOST_BYTES:
            return f"wrote {_MOST_BYTES:,} bytes, and no move."
        status = self._process.poll() if is_late else self._exit_status()
        if status is not None and status < 0:
            return f"was ended by signal {-status} ({signal.strsignal(-status)})."
        if status is not None:
            return f"exited with status {status}. It must answer each line until its input ends."
        if not is_late:
            return "closed its standard output."
        return f"gave no answer in {self._timeout:g} s. End it with a newline and flush, or raise --timeout."

    def _exit_status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        return self._process.returncode

    def _end_group(self) -> None:
        if self._watchdog:
            # Directly too, since the program may have signalled its own group.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._watchdog.pid, signal.SIGKILL)
            self._watchdog.communicate()


def _has_a_line(heard: bytearray) -> bool:
    return b"\n" in heard.lstrip()


def _quoted(line: str) -> str:
    return f"'{line.strip()[:80]}'"
