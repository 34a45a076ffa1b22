"""A proxy that writes down all that programs and a server say, as the steps that `replay.py` takes.

It lets one request through at a time and waits for the server to go quiet, so the steps have one order.
"""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.released.replay import fold_lobby, parse_frame

QUIET_SECONDS = 0.02
# Longer than the server takes to notice a closed socket, or to send the lobby's next batch.
LONG_QUIET_SECONDS = 0.6


@asynccontextmanager
async def recording(club):
    """Gives the URL for programs to use, and the list that their steps are added to."""
    async with aiohttp.ClientSession(club.url) as session:
        proxy = _Proxy(club, session)
        app = web.Application()
        app.router.add_get("/socket.io/", proxy.socket)
        app.router.add_route("*", "/{path:.*}", proxy.request)
        async with TestServer(app) as server:
            yield f"http://{server.host}:{server.port}", proxy.steps


class _Proxy:
    def __init__(self, club, session):
        self.steps = []
        self._club, self._session = club, session
        self._turn = asyncio.Lock()
        self._connections = 0
        self._lobbies = {}
        self._awaited = None

    async def request(self, request):
        headers = {name: request.headers[name] for name in ["Authorization"] if name in request.headers}
        body = await request.json() if request.can_read_body else None
        step = {"step": "request", "method": request.method, "path": request.path_qs, "headers": headers}
        async with (
            self._turn,
            self._session.request(request.method, request.path_qs, headers=headers, json=body) as reply,
        ):
            answer = await reply.json() if "json" in reply.content_type else None
            self.steps.append(step | {"body": body, "status": reply.status, "answer": answer})
            return web.Response(status=reply.status, body=await reply.read(), content_type=reply.content_type)

    async def socket(self, request):
        program = web.WebSocketResponse()
        await program.prepare(request)
        number = self._connections = self._connections + 1
        server = await self._session.ws_connect(request.path_qs)
        listening = asyncio.create_task(self._listen(number, server, program))
        try:
            async for frame in program:
                if re.match("4[02]", frame.data):
                    await self._ask(number, request.path_qs, server, frame.data)
                elif frame.data == "3":  # The answer to a ping.
                    await server.send_str(frame.data)
        finally:
            await asyncio.shield(self._hang_up(number, server, listening))
        return program

    async def _ask(self, number, path, server, frame):
        kind, content = parse_frame(frame)
        async with self._turn:
            if kind == "connect":
                step = {"step": "connect", "connection": number, "path": path, "auth": content}
            else:
                command, fields = content
                # Lists of tables are in order of time, so no two are made at the same moment.
                self._club.now += command in ("table.create", "table.quick", "table.rematch")
                step = {"step": "command", "connection": number, "command": command, "fields": fields}
                step |= {"now": self._club.now, "update_first": False}
            self.steps.append(step)
            self._awaited = step, asyncio.Event()
            await server.send_str(frame)
            await self._awaited[1].wait()
            if step.get("command") == "lobby.watch":
                self._lobbies[number] = fold_lobby({}, step["answer"])
            elif step.get("command") == "lobby.unwatch":
                self._lobbies.pop(number, None)
            await self._settle(LONG_QUIET_SECONDS if self._lobbies else QUIET_SECONDS)

    async def _listen(self, number, server, program):
        async for frame in server:
            kind, content = parse_frame(frame.data)
            if kind in ("connect", "refusal", "ack"):
                step, answered = self._awaited
                step["answer"] = None if kind == "connect" else content
                answered.set()
            elif kind == "event" and content[0] == "lobby":
                fold_lobby(self._lobbies.get(number, {}), content[1])
            elif kind == "event":
                self._heard(number, *content)
            if not program.closed:
                await program.send_str(frame.data)
        await program.close()

    def _heard(self, number, kind, data):
        step, answered = self._awaited
        if step["connection"] == number and not answered.is_set() and kind == "update" and data["events"]:
            step["update_first"] = True
        self.steps.append({"step": "message", "connection": number, "kind": kind, "data": data})

    async def _hang_up(self, number, server, listening):
        async with self._turn:
            self._lobbies.pop(number, None)
            self.steps.append({"step": "close", "connection": number})
            listening.cancel()
            await server.close()
            await self._settle(LONG_QUIET_SECONDS)

    async def _settle(self, seconds):
        await self._club.wait(0)
        await asyncio.sleep(seconds)
        for number, rows in self._lobbies.items():
            self.steps.append({"step": "lobby", "connection": number, "rows": json.loads(json.dumps(rows))})
