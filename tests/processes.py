"""`fivehundred serve` as a real process, for tests and benchmarks that signal it."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
import weakref
from contextlib import suppress

from tests.services import free_port

FIVEHUNDRED = (sys.executable, "-m", "fivehundred_cli")


class ServerProcess:
    """It keeps its port from one start to the next, and `log` has all that it has printed."""

    def __init__(self, flags, *, command=FIVEHUNDRED, env=None, **popen):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._command = [*command, "serve", "--port", str(self.port), *map(str, flags)]
        # A server notes its data directory in its user's home, and that must not be the developer's.
        home = tempfile.mkdtemp()
        weakref.finalize(self, shutil.rmtree, home)
        variables = (
            os.environ | {"FIVEHUNDRED_NO_COMPILE_AHEAD": "1"} | (env or {}) | {"FIVEHUNDRED_HOME": home}
        )
        self._popen = {"env": variables, "start_new_session": True, **popen}
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115

    @property
    def log(self):
        # The server shares the file's offset, and would move it between a seek and a read.
        file = self._output.fileno()
        return os.pread(file, os.fstat(file).st_size, 0).decode(errors="replace")

    def launch(self):
        self.process = subprocess.Popen(
            self._command, stdout=self._output, stderr=self._output, **self._popen
        )
        return self

    def wait_until_up(self, seconds=60):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self.process.poll() is None:
            with suppress(OSError), urllib.request.urlopen(f"{self.url}/healthz", timeout=5):
                return self
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log}")

    def start(self):
        return self.launch().wait_until_up()

    def kill(self):
        """With its workers, if it has any."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def terminate(self):
        self.process.terminate()
        return self.process.wait(30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
