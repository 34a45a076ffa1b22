"""Send today's server what a release's programs sent, and hold its answers to those that they got."""

import asyncio
import json
from collections import defaultdict, deque
from contextlib import suppress

import aiohttp

from fivehundred_server.protocol.refusals import Banned
from tests.released.compatibility import RANDOM, Comparison

PATIENCE = 20
_FRAMES = {"40": "connect", "42": "event", "43": "ack", "44": "refusal"}


class Incompatible(AssertionError):
    pass


def parse_frame(frame):
    """The kind and content of a Socket.IO frame, or two Nones for one of Engine.IO's own."""
    if (kind := _FRAMES.get(frame[:2])) is None:
        return None, None
    content = json.loads(frame.lstrip("0123456789") or "null")
    return kind, content[0] if kind == "ack" else content


def fold_lobby(rows, change):
    rows.update({row["table"]: row for row in change["tables"]})
    for table in change.get("removed", ()):
        rows.pop(table, None)
    return rows


async def replay(club, steps, random=RANDOM):
    """Raises `Incompatible` at the first step that goes differently."""
    comparison = Comparison([_said(step) for step in steps], random)
    async with aiohttp.ClientSession(club.url) as session:
        run = _Replay(club, session, comparison)
        try:
            for number, step in enumerate(steps):
                if faults := await getattr(run, step["step"])(step):
                    asked = next(step for step in steps[number::-1] if step["step"] != "message")
                    raise Incompatible("\n".join([f"Step {number}, after {asked!r:.300}", *faults]))
        finally:
            await asyncio.gather(*(connection.close() for connection in run.connections.values()))


def _said(step):
    """What the server said in a step, and the name of the place where it did."""
    match step["step"]:
        case "message":
            return step["kind"], step["data"]
        case "command":
            return f"ack of {step['command'].replace('.', ' ')}", step["answer"]
        case "request":
            return f"{step['method']} {step['path']}", step["answer"]
    return step["step"], step.get("answer")


class _Replay:
    """Each method takes one kind of step, and gives what was wrong with it."""

    def __init__(self, club, session, comparison):
        self.connections = {}
        self._club, self._session, self._comparison = club, session, comparison

    async def request(self, step):
        path, headers, body = self._comparison.translated([step["path"], step["headers"], step["body"]])
        async with self._session.request(step["method"], path, headers=headers, json=body) as reply:
            answer = await reply.json() if "json" in reply.content_type else None
        if reply.status != step["status"]:
            return [f"The status was {step['status']}, and is {reply.status}: {answer}"]
        return self._compare(step, answer)

    async def connect(self, step):
        connection = _Connection(await self._session.ws_connect(step["path"]), self._comparison)
        self.connections[step["connection"]] = connection
        await connection.until(lambda: connection.greeted)
        answer = await connection.ask("40", self._comparison.translated(step["auth"]))
        return self._compare(step, answer)

    async def command(self, step):
        connection, self._club.now = self.connections[step["connection"]], step["now"]
        fields = self._comparison.translated(step["fields"])
        answer = await connection.ask("421", [step["command"], fields])
        if step["update_first"] and not connection.update_first:
            return [f"No update came before the acknowledgement, {answer}"]
        if step["command"] == "lobby.watch" and answer["ok"]:
            connection.lobby = fold_lobby({}, answer)
        return self._compare(step, answer)

    async def message(self, step):
        connection, kind, old = self.connections[step["connection"]], step["kind"], step["data"]
        if kind == "update" and not _is_news(old, old["events"]):
            return []
        # One table's messages have an order. Those of two tables do not.
        unread = connection.unread[kind, self._comparison.translated(old["table"])]
        table = self._comparison.translated(old["table"])
        if not await connection.until(lambda: unread or connection.faults or table in connection.banned_from):
            return [f"This {kind} never came: {old!r:.500}"]
        if not (unread or connection.faults):
            return []  # The first release let someone who was banned go on watching, which was a fault.
        return connection.faults or self._compare(step, unread.popleft())

    async def lobby(self, step):
        """Changes come in batches, so it is the list that they add up to that must be the same."""
        connection = self.connections[step["connection"]]

        def faults():
            rows = self._comparison.translated(step["rows"])
            gone = [f"{table} should not be listed" for table in connection.lobby.keys() - rows.keys()]
            old = {self._comparison.translated(table): row for table, row in step["rows"].items()}
            return gone + list(self._comparison.differences(old, connection.lobby, "lobby"))

        await connection.until(lambda: not faults())
        return faults()

    async def close(self, step):
        connection = self.connections.pop(step["connection"])
        await connection.close()
        return connection.faults

    def _compare(self, step, new):
        place, old = _said(step)
        return list(self._comparison.differences(old, new, place))


def _is_news(update, events):
    """The server may send more or fewer of the updates that have no events."""
    return bool(events) or "history" in update


class _Connection:
    """A bare WebSocket, since a Socket.IO client would hide the order of the frames."""

    def __init__(self, socket, comparison):
        self.unread, self.lobby, self.faults = defaultdict(deque), {}, []
        self.greeted = self.update_first = False
        self.banned_from = set()
        self._socket, self._comparison = socket, comparison
        self._answers, self._seqs = [], {}
        self._news = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    async def ask(self, prefix, content):
        self._answers.clear()
        self.update_first = False
        await self._socket.send_str(prefix + json.dumps(content))
        if not await self.until(lambda: self._answers):
            raise Incompatible(f"No answer came to {content}")
        return self._answers[0]

    async def until(self, condition):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    self._news.clear()
                    await self._news.wait()
        return condition()

    async def close(self):
        await self._socket.close()
        await self._listening

    async def _listen(self):
        async for frame in self._socket:
            self.greeted = True
            kind, content = parse_frame(frame.data)
            if frame.data == "2":  # A ping.
                await self._socket.send_str("3")
            elif kind == "event":
                self._hear(*content)
            elif kind:
                self._answers.append(None if kind == "connect" else content)
            self._news.set()

    def _hear(self, kind, data):
        if kind == "lobby":
            fold_lobby(self.lobby, data)
            return
        if kind == "dismissed" and data["message"] == str(Banned()):
            self.banned_from.add(data["table"])
            return
        if kind == "update":
            last, self._seqs[data["table"]] = self._seqs.get(data["table"]), data["seq"]
            if "history" not in data and data["seq"] - 1 != last:
                self.faults.append(f"seq went from {last} to {data['seq']}")
            if not _is_news(data, self._comparison.known_events(data)):
                return
            self.update_first |= not self._answers
        self.unread[kind, data["table"]].append(data)
