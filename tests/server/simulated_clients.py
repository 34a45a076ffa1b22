"""The users of a `Simulation`. They speak Socket.IO over a WebSocket, as any client does."""

import asyncio

from msgspec.json import decode, encode

from fivehundred_client.deltas import Deltas

PASSWORD = "correct horse"
_UPGRADE = (
    b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: localhost\r\nConnection: upgrade\r\n"
    b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
_TEXT, _CLOSE = 1, 8


class Pipe(asyncio.Transport):
    """The server's end of a connection."""

    def __init__(self):
        super().__init__({"peername": ("127.0.0.1", 1), "sockname": ("127.0.0.1", 2)})
        self.received, self._closed = b"", False

    def attach(self, protocol):
        self._protocol, self._loop = protocol, asyncio.get_running_loop()
        protocol.connection_made(self)

    def feed(self, data):
        if not self._closed:
            self._protocol.data_received(data)

    def write(self, data):
        self.received += data

    def close(self):
        if not self._closed:
            self._closed = True
            self._loop.call_soon(self._protocol.connection_lost, None)

    abort = close

    def is_closing(self):
        return self._closed

    def get_write_buffer_size(self):
        return 0


class Connection(Pipe):
    """`tables` and `nights` have all that it was last told of each, and `unread` every message."""

    def __init__(self, world, token, deltas):
        super().__init__()
        self.tables, self.nights, self.unread = {}, {}, []
        self._world, self._deltas, self._answers, self._upgraded = world, Deltas(), [], False
        world.exchange(world.open(self), _UPGRADE, lambda: self._upgraded)
        assert "sid" in self._ask(
            b"40" + encode({"token": token, "protocol": 2, "deltas": deltas, "prompts": True})
        )

    def send(self, command, /, **fields):
        (ack,) = self._ask(b"421" + encode([command, fields]))
        assert ack["ok"] or ack["error"]["code"] != "unavailable", (command, fields)
        if ack["ok"] and command.endswith(".unwatch"):
            self.tables.pop(fields.get("table"), None)
            self.nights.pop(fields.get("tournament"), None)
        return ack

    def close(self):
        super().close()
        self.tables, self.nights = {}, {}

    def write(self, data):
        self.received += data
        if not self._upgraded:
            self._upgraded, self.received = True, self.received.partition(b"\r\n\r\n")[2]
        while len(frame := self.received) >= 2:
            start = {126: 4, 127: 10}.get(frame[1], 2)
            end = start + (int.from_bytes(frame[2:start]) or frame[1])
            if len(frame) < end:
                return
            self.received = frame[end:]
            if frame[0] & 15 == _CLOSE:
                self.close()
            elif not self._closed:
                self._hear(frame[start:end])

    def _ask(self, packet):
        self._world.exchange(self, _frame(packet), lambda: self._answers)
        return self._answers.pop()

    def _hear(self, packet):
        if packet == b"2":
            self._loop.call_soon(self.feed, _frame(b"3"))
        elif packet.startswith(b"42"):
            self._note(*decode(packet[2:]))
        elif packet.startswith((b"40", b"431", b"44")):
            self._answers.append(decode(packet.lstrip(b"0134")))

    def _note(self, event, message):
        if event == "update":
            message = self.tables[message["table"]] = self._deltas.whole(message)
        elif event == "dismissed":
            self.tables.pop(message["table"], None)
        elif event == "tournament":
            night = self.nights[message["id"]] = self.nights.get(message["id"], {}) | message
            for name, key in (("tables", "table"), ("entrants", "id")):
                rows = night[name] + night.pop(f"changed_{name}", [])
                night[name] = list({row[key]: row for row in rows}.values())
        self.unread.append((event, message))


class User:
    """Someone with one device. It connects, and signs in, whenever it has something to send."""

    def __init__(self, world, deltas, token, user):
        self._world, self.deltas, self.token, self._connection = world, deltas, token, None
        self._become(user)

    def __repr__(self):
        return self.name

    @property
    def connected(self):
        return self._connection is not None and not self._connection.is_closing()

    @property
    def connection(self):
        if not self.connected:
            self._connection = Connection(self._world, self.token, self.deltas)
        return self._connection

    def at(self, table):
        """Their latest update, if they are watching."""
        return self._connection and self._connection.tables.get(table)

    def sees(self, night):
        return self._connection and self._connection.nights.get(night)

    def read(self):
        unread = self._connection.unread if self._connection else []
        return [unread.pop(0) for _ in list(unread)]

    def send(self, command, /, **fields):
        return self.connection.send(command, **fields)

    def do(self, command, /, **fields):
        ack = self.send(command, **fields)
        assert ack["ok"], (self, command, fields, ack)
        return ack

    def disconnect(self):
        if self.connected:
            self._connection.close()
            self._world.settle()

    def twin(self):
        """The same user on another device, which takes its updates in the other form."""
        return User(self._world, not self.deltas, self.token, self._user)

    def register(self, username):
        self._become(self._call("POST /api/me/account", username=username, password=PASSWORD)["user"])

    def sign_in(self, username):
        answer = self._call("POST /api/sessions", username=username, password=PASSWORD)
        self.token = answer["token"]
        self._become(answer["user"])

    def sign_out(self):
        self._call("DELETE /api/sessions/current")

    def delete(self):
        self._call("DELETE /api/me", **({"password": PASSWORD} if self.username else {}))

    def _call(self, line, **body):
        status, answer = self._world.call(line, self, **body)
        assert status < 300, (self, line, answer)
        self.disconnect()
        return answer

    def _become(self, user):
        self._user, self.id, self.name = user, user["id"], user["name"]
        self.bot, self.username = user["bot"], user.get("username")


def any_move(update, bid="8H"):
    """A legal move for the seat to act, as a command and its fields. It bids only if nobody has."""
    view, you = update["view"], update["you"]
    legal, turn = you["legal"], {"turn": view["turn"]}
    if "bids" in legal:
        wanted = "PASS" if any(each["bid"] != "PASS" for each in view["bids"]) else bid
        return "bid", turn | {"bid": wanted if wanted in legal["bids"] else legal["bids"][-1]}
    if "discard" in legal:
        return "discard", turn | {"cards": you["hand"][: legal["discard"]]}
    card = legal["cards"][0]
    suit = {"suit": legal["suits"][0]} if card in ("JK", "JL") and "suits" in legal else {}
    return "play", turn | {"card": card} | suit


def assert_same(one, other, why):
    differences = {
        name: (one.get(name), other.get(name)) for name in one | other if one.get(name) != other.get(name)
    }
    assert not differences, f"{why}: {differences}"


def _frame(packet):
    """With a mask of zeros, which changes nothing."""
    size = bytes([128 + len(packet)]) if len(packet) < 126 else b"\xfe" + len(packet).to_bytes(2)
    return bytes([128 + _TEXT]) + size + bytes(4) + packet
