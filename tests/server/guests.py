"""Players on a stock Socket.IO client, so that the tests see what any program would."""

import asyncio

import aiohttp
import socketio

PATIENCE = 20


async def http(method, url, **options):
    async with aiohttp.request(method, url, **options) as reply:
        return reply.status, await (reply.json() if "json" in reply.content_type else reply.text())


class Guest:
    def __init__(self, token, user):
        self.token, self.user, self.id = token, user, user["id"]
        self.table = None
        self.heard = []
        self._news = asyncio.Event()

    async def connect(self, url, transports=("websocket",), **auth):
        self.socket = socketio.AsyncClient(reconnection=False, handle_sigint=False)
        self.socket.on("*", self._hear)
        await self.socket.connect(
            url,
            auth={"token": self.token, **auth},
            transports=transports and list(transports),
            wait_timeout=PATIENCE,
        )
        return self

    async def close(self):
        await self.socket.disconnect()

    def _hear(self, kind, data):
        self.heard.append((kind, data))
        self._news.set()

    def messages(self, kind):
        return [data for heard, data in self.heard if heard == kind]

    @property
    def updates(self):
        return [update for update in self.messages("update") if update["table"] == self.table]

    @property
    def view(self):
        return self.updates[-1]["view"]

    @property
    def you(self):
        return self.updates[-1]["you"]

    def events(self, kind):
        """Without their sentences, which `news` has."""
        found = (event for update in self.updates for event in update["events"] if event["type"] == kind)
        return [{name: value for name, value in event.items() if name != "text"} for event in found]

    def news(self):
        return [event["text"] for update in self.updates for event in update["events"] if "text" in event]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def sees(self, **fields):
        await self.until(lambda: self.updates and all(self.view.get(k) == v for k, v in fields.items()))

    async def sees_seat(self, number, **fields):
        await self.until(
            lambda: all((self.view["seats"][number] or {}).get(k) == v for k, v in fields.items())
        )

    async def hear_all(self):
        """Frames keep their order, so whatever was sent before this answer has arrived."""
        await self.socket.call("rules.describe", {}, timeout=PATIENCE)

    async def send(self, command, /, **fields):
        """The guest's table, and the turn that they see, go without saying."""
        if not command.startswith(
            (
                "lobby",
                "rules",
                "table.create",
                "table.quick",
                "table.mine",
                "tournament",
                "partner",
                "pad",
                "group",
            )
        ):
            self.table = fields.setdefault("table", self.table)
        if command in ("bid", "discard", "play", "offer", "table.go_on") and "turn" not in fields:
            await self.hear_all()
            fields["turn"] = self.view["turn"]
        return await self.socket.call(command, fields, timeout=PATIENCE)

    async def do(self, command, /, **fields):
        ack = await self.send(command, **fields)
        assert ack["ok"], ack
        return ack

    async def refused(self, command, /, **fields):
        ack = await self.send(command, **fields)
        assert not ack["ok"] and ack["error"]["message"], ack
        return ack["error"]["code"]

    async def why_refused(self, command, /, **fields):
        """The id of the refusal's sentence."""
        return (await self.send(command, **fields))["error"]["id"]

    def any_move(self):
        legal = self.you["legal"]
        if "bids" in legal:
            return "bid", {"bid": "PASS" if any(c["bid"] != "PASS" for c in self.view["bids"]) else "8H"}
        if "discard" in legal:
            return "discard", {"cards": self.you["hand"][: legal["discard"]]}
        card = legal["cards"][0]
        return "play", {"card": card} | (
            {"suit": legal["suits"][0]} if card in ("JK", "JL") and "suits" in legal else {}
        )

    async def move(self):
        await self.hear_all()
        await self.until(lambda: self.you["legal"])
        command, fields = self.any_move()
        await self.do(command, turn=self.view["turn"], **fields)

    async def play_until(self, *phases):
        while True:
            await self.until(lambda: self.you["legal"] or self.view["phase"] in phases)
            if self.view["phase"] in phases:
                return
            await self.move()


async def play_until(players, *phases):
    await asyncio.gather(*(player.play_until(*phases) for player in players))
