"""A stand-in for the browsers' push services, and the browsers behind it. It shares no code with the server.

    async def test_…(club, push):                 # The fixture serves it on loopback, for `club`.
        phone = await push.subscribe(guest, "fr")
        …
        assert [notice["path"] for notice in await phone.received()] == […]

On simulated time it needs no socket: `phone = world.subscribe(user)`, and later `phone.take()`.
"""

import asyncio
import base64
import hmac
import json
from collections import deque
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.hashes import SHA256

from tests.server.guests import http

GOOGLE, MOZILLA, APPLE = "fcm.googleapis.com", "updates.push.services.mozilla.com", "web.push.apple.com"


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def point_of(key):
    numbers = key.public_key().public_numbers()
    return b"\x04" + numbers.x.to_bytes(32) + numbers.y.to_bytes(32)


def key_at(point):
    x, y = int.from_bytes(point[1:33]), int.from_bytes(point[33:])
    return ec.EllipticCurvePublicNumbers(x, y, ec.SECP256R1()).public_key()


def decrypt(body, key, auth):
    """As section 3.4 of RFC 8291 sets it out."""

    def mac(secret, message):
        return hmac.digest(secret, message, "sha256")

    salt, record_size, sender, record = body[:16], int.from_bytes(body[16:20]), body[21:86], body[86:]
    assert body[20] == len(sender)
    assert len(record) < record_size
    shared = key.exchange(ec.ECDH(), key_at(sender))
    prk = mac(salt, mac(mac(auth, shared), b"WebPush: info\0" + point_of(key) + sender + b"\1"))
    cek, nonce = (
        mac(prk, b"Content-Encoding: aes128gcm\0\1")[:16],
        mac(prk, b"Content-Encoding: nonce\0\1")[:12],
    )
    reader = Cipher(algorithms.AES(cek), modes.GCM(nonce, record[-16:])).decryptor()
    padded = (reader.update(record[:-16]) + reader.finalize()).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


class Phone:
    """`answers` are what its next requests get in place of 201: a status, or one with its headers."""

    def __init__(self, service, endpoint, server_key):
        self._service, self.endpoint, self.server_key = service, endpoint, server_key
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), endpoint.encode()[-16:]
        self.notices, self.requests, self.answers = [], [], deque()
        self.asked, self.answering = asyncio.Event(), asyncio.Event()
        self.answering.set()

    @property
    def subscription(self):
        keys = {"p256dh": encoded(point_of(self._key)), "auth": encoded(self._auth)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    def take(self):
        """The notices that have come since last time."""
        notices, self.notices = self.notices, []
        return notices

    async def received(self):
        """The same, once the server has sent all that is due."""
        await self._service.club.server.sender.until_idle()
        return self.take()

    def receive(self, headers, body, now):
        """Check a request as a service does, and give the answer's status and headers."""
        scheme, _, parameters = headers["Authorization"].partition(" ")
        given = dict(each.strip().split("=", 1) for each in parameters.split(","))
        assert (scheme, given["k"]) == ("vapid", self.server_key)
        head, claims, signature = given["t"].split(".")
        r, s = int.from_bytes(decoded(signature)[:32]), int.from_bytes(decoded(signature)[32:])
        signer = key_at(decoded(given["k"]))
        signer.verify(encode_dss_signature(r, s), f"{head}.{claims}".encode(), ec.ECDSA(SHA256()))
        assert json.loads(decoded(head))["alg"] == "ES256"
        claims = json.loads(decoded(claims))
        assert claims["aud"] == f"https://{urlsplit(self.endpoint).hostname}"
        assert claims["sub"].startswith(("https://", "mailto:"))
        assert 0 < claims["exp"] - now / 1000 <= 24 * 3600
        assert (headers["Content-Encoding"], "Topic" in headers) == ("aes128gcm", False)
        assert int(headers["TTL"]) > 0
        assert len(body) <= 4096
        notice = json.loads(decrypt(body, self._key, self._auth))
        self.requests.append({**headers, **claims})
        answer = self.answers.popleft() if self.answers else 201
        if answer == 201:
            self.notices.append(notice)
        return answer if isinstance(answer, tuple) else (answer, {})


class PushService:
    def __init__(self, clock, club=None):
        self._clock, self.club, self._phones = clock, club, {}

    def phone(self, server_key, host=GOOGLE):
        path = f"/send/a%3Ab?token={len(self._phones):016}"
        self._phones[path] = Phone(self, f"https://{host}{path}", server_key)
        return self._phones[path]

    async def subscribe(self, guest, language="en", host=GOOGLE, phone=None):
        phone = phone or self.phone((await self.club.api("GET /api/push"))[1]["public_key"], host)
        headers = {"Authorization": f"Bearer {guest.token}", "Accept-Language": language}
        answer = await http("POST", f"{self.club.url}/api/me/push", headers=headers, json=phone.subscription)
        assert answer[0] < 300, answer
        return phone

    def receive(self, path, headers, body):
        return self._phones[path].receive(headers, body, self._clock())

    @asynccontextmanager
    async def serving(self):
        """Gives its origin, for `push_stand_in`. A request that it finds wrong fails the test at the end."""
        faults = []

        async def handle(request):
            try:
                status, headers = self.receive(request.raw_path, request.headers, await request.read())
            except Exception as fault:
                faults.append(fault)
                return web.Response(status=400)
            phone = self._phones[request.raw_path]
            phone.asked.set()
            await phone.answering.wait()
            return web.Response(status=status, headers=headers)

        runner = web.ServerRunner(web.Server(handle, access_log=None), shutdown_timeout=0.01)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        try:
            yield f"http://127.0.0.1:{runner.addresses[0][1]}"
        finally:
            await runner.cleanup()
        if faults:
            raise faults[0]
