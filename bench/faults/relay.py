"""A relay in front of Redis, at which its connections can be cut."""

import asyncio
import subprocess
import sys
from contextlib import suppress

import uvloop

_MOVE = b'"Moved"'


class Relay:
    def __init__(self, redis_port: int) -> None:
        self.redis_port = redis_port
        self._open: set[asyncio.StreamWriter] = set()
        self._relays: set[asyncio.Task[None]] = set()
        self.replies_to_lose = 0
        self.replies_lost = 0

    async def start(self) -> str:
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        return f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/0"

    def cut(self) -> None:
        for writer in self._open:
            writer.transport.abort()

    async def close(self) -> None:
        self._server.close()
        self.cut()
        await asyncio.gather(*self._relays)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._relays.add(task := asyncio.create_task(self._relay(reader, writer)))
        task.add_done_callback(self._relays.discard)

    async def _relay(self, from_server: asyncio.StreamReader, to_server: asyncio.StreamWriter) -> None:
        try:
            from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self.redis_port)
        except OSError:
            to_server.close()
            return
        doomed = False

        async def requests() -> None:
            nonlocal doomed
            with suppress(OSError, RuntimeError):  # uvloop's error for writing to what was cut.
                while data := await from_server.read(65536):
                    if self.replies_to_lose and _MOVE in data and not doomed:
                        self.replies_to_lose -= 1
                        doomed = True
                    to_redis.write(data)
            to_redis.close()

        async def replies() -> None:
            with suppress(OSError, RuntimeError):  # uvloop's error for writing to what was cut.
                while (data := await from_redis.read(65536)) and not doomed:
                    to_server.write(data)
            self.replies_lost += doomed
            to_server.transport.abort()

        self._open.add(to_server)
        await asyncio.gather(requests(), replies())
        self._open.discard(to_server)


class RelayProcess:
    """A relay of its own, so that Redis is no slower when a thousand clients keep the run busy."""

    def __init__(self, redis_port: int) -> None:
        command = [sys.executable, __file__, str(redis_port)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.url = self._ask("url")

    def cut(self) -> None:
        self._ask("cut")

    def lose_replies(self) -> None:
        self._ask("lose")

    def replies_lost(self) -> int:
        return int(self._ask("count"))

    def close(self) -> None:
        self._process.communicate()

    def _ask(self, order: str) -> str:
        assert self._process.stdin and self._process.stdout
        print(order, file=self._process.stdin, flush=True)
        return self._process.stdout.readline().strip()


async def _obey(relay: Relay) -> None:
    url = await relay.start()
    while order := (await asyncio.to_thread(sys.stdin.readline)).strip():
        if order == "cut":
            relay.cut()
        elif order == "lose":
            relay.replies_to_lose += 10
        print(url if order == "url" else relay.replies_lost, flush=True)
    await relay.close()


if __name__ == "__main__":
    uvloop.run(_obey(Relay(int(sys.argv[1]))))
