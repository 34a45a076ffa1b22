"""Certificates from a real authority on loopback, on a clock that the test can put forward."""

import asyncio
import json
import socket
import ssl
import time
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from types import SimpleNamespace

import acme.client
import aiohttp
import pytest
from aiohttp import web

from fivehundred_cli.health_check import is_healthy
from fivehundred_server.app import running
from fivehundred_server.clock import DAY, HOUR, MINUTE, system_clock
from fivehundred_server.config import Config, StartupError
from fivehundred_server.https import secured
from fivehundred_server.https.files import Files
from fivehundred_server.process import metrics
from fivehundred_server.process.listening import claim
from fivehundred_server.push.base64url import from_base64url
from fivehundred_server.sockets import reader
from tests.pebble import DOMAIN, self_signed
from tests.processes import ServerProcess
from tests.server.test_supervisor import eventually, frozen, logged, workers_of
from tests.services import HOST, free_port


class Host:
    """The part of a server that has the certificate."""

    def __init__(self, data_dir, pebble):
        self.ahead, self.folder = 0, data_dir / "certificates" / DOMAIN
        self.choices = pebble.choices(data_dir=data_dir, port=0, clock=self.now)

    def now(self):
        return system_clock() + self.ahead

    @asynccontextmanager
    async def started(self, **choices):
        with claim(config := Config(**self.choices | choices)) as listeners:
            async with secured(config, listeners) as https:
                await https.refresh()
                yield https

    async def refusal(self, **choices):
        with pytest.raises(StartupError) as caught:
            async with self.started(**choices):
                pass
        (line,) = str(caught.value).splitlines()
        return line

    def keep(self, pem):
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "key-and-chain.pem").write_bytes(pem)


class Front:
    """Stands before Pebble for what it lacks: renewal information, limits and bad days."""

    def __init__(self, pebble):
        self._pebble, self.calls = pebble, []
        self.is_down, self.window, self.is_limited = False, None, False

    @asynccontextmanager
    async def serving(self):
        trusting = ssl.create_default_context(cafile=self._pebble.signers)
        async with aiohttp.ClientSession() as session, session.get(self._pebble.url, ssl=trusting) as reply:
            self._directory = await reply.json()
        await (runner := web.ServerRunner(web.Server(self._answer))).setup()
        await web.TCPSite(runner, HOST, port := free_port()).start()
        self.url = f"http://{HOST}:{port}"
        try:
            yield self
        finally:
            await runner.cleanup()

    async def _answer(self, request):
        self.calls.append(request.path)
        if self.is_down:
            return web.Response(status=503, text="Down for maintenance")
        if request.path == "/order":
            self.ordered = await request.json()
            problem = {"type": "urn:ietf:params:acme:error:rateLimited", "detail": "too\nmany \x1b[31m"}
            return web.json_response(problem, status=429, headers={"Retry-After": "7200"})
        if request.path.startswith("/renewal/"):
            start, end = (datetime.fromtimestamp(at / 1000, UTC).isoformat() for at in self.window)
            window = {"suggestedWindow": {"start": start, "end": end}}
            return web.json_response(window, headers={"Retry-After": "3600"})
        ours = {"renewalInfo": self.window and "/renewal", "newOrder": self.is_limited and "/order"}
        return web.json_response(
            self._directory | {key: self.url + path for key, path in ours.items() if path}
        )


@pytest.fixture
def host(tmp_path, pebble, monkeypatch):
    # The library waits a second for each certificate, which Pebble has at once.
    monkeypatch.setattr(acme.client, "time", SimpleNamespace(sleep=lambda _: time.sleep(0.02)))
    return Host(tmp_path / "data", pebble)


@pytest.fixture
async def front(host, pebble):
    async with Front(pebble).serving() as front:
        host.choices["acme_directory"] = front.url
        yield front


@contextmanager
def orders(pebble, expected):
    before = pebble.orders
    yield
    assert pebble.orders - before == expected


async def test_a_certificate_is_kept_privately_and_outlasts_the_authority(host, front, pebble, caplog):
    async with host.started() as https:
        first = https.certificate
    root = host.folder.parent
    assert {path.stat().st_mode & 0o077 for path in (root, *root.rglob("*"))} == {0}

    front.is_down = True
    host.ahead = 59 * DAY
    async with host.started() as https:
        assert (https.certificate.serial, (await https.health()).error) == (first.serial, None)
        host.ahead = 61 * DAY
        for _ in range(3):
            host.ahead += HOUR
            assert await https.refresh() > host.now()
        assert front.url in (await https.health()).error
        failing = [
            record.levelname for record in caplog.records if record.message == "certificate not renewed"
        ]
        assert failing == ["WARNING", "WARNING", "ERROR"]
        assert f'certificate_failures{{domain="{DOMAIN}"}} 3' in metrics.exposition().decode()

    async with host.started() as https:
        assert (await https.health()).error
        front.is_down = False
        host.ahead += HOUR
        with orders(pebble, 1):
            await https.refresh()
            await https.refresh()
        assert https.certificate.serial != first.serial
        assert (await https.health()).error is None


async def test_the_authority_can_ask_for_an_early_renewal_and_for_a_wait(host, front, pebble):
    front.window = (host.now() + 50 * DAY, host.now() + 51 * DAY)
    async with host.started() as https:
        first, asked = https.certificate, front.calls[-1]
        assert front.window[0] <= https.schedule.renew_at <= front.window[1]

        front.window, front.calls, front.is_limited = (host.now() - DAY, host.now() - HOUR), [], True
        await https.refresh()
        assert front.calls == []
        host.ahead = HOUR + MINUTE
        await https.refresh()
        assert front.calls.count("/order") == 1
        assert json.loads(from_base64url(front.ordered["payload"]))["replaces"] == asked.split("/")[-1]
        assert (await https.health()).error.endswith("said: too many [31m.")

    front.is_limited, front.calls = False, []
    host.ahead += 2 * HOUR - 5 * MINUTE
    async with host.started() as https:
        assert front.calls == []
        front.window = (host.now() + 50 * DAY, host.now() + 51 * DAY)
        host.ahead += 6 * MINUTE
        await https.refresh()
        assert https.certificate.serial != first.serial


async def test_a_closed_port_and_a_crash_loop(host, pebble):
    with orders(pebble, 3):
        lines = [await host.refusal(http_port=0) for _ in range(5)]
        assert all(f"Port 80 of {DOMAIN} is closed" in line for line in lines)
        assert ["next try is not before" in line for line in lines] == [False, False, True, True, True]
    with orders(pebble, 2):
        for minutes in range(2, 60, 2):
            host.ahead = minutes * MINUTE
            await host.refusal(http_port=0)
    host.ahead = 2 * HOUR
    async with host.started() as https:
        assert (await https.health()).error is None


async def test_a_name_that_leads_nowhere_or_to_another_server(host, pebble):
    pebble.forget("typo.test")
    assert "typo.test does not lead here" in await host.refusal(domain="typo.test")
    async with host.started(domain="other.test", data_dir=host.folder.parents[2] / "other"):
        assert f"{DOMAIN} leads to another server" in await host.refusal(http_port=0)


async def test_an_authority_that_cannot_be_used(host, pebble, monkeypatch, tmp_path):
    assert "Cannot understand" in await host.refusal(acme_directory=pebble.url.replace("/dir", "/typo"))
    assert "No answer from" in await host.refusal(acme_directory=f"https://{HOST}:{free_port()}/dir")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "signers.pem"))
    assert "signers.pem, which cannot be read" in await host.refusal()
    (tmp_path / "signers.pem").write_bytes(self_signed("stranger.test"))
    assert "set SSL_CERT_FILE" in await host.refusal()


@pytest.mark.parametrize(
    "unfit",
    [
        lambda: self_signed("other.test"),
        lambda: self_signed(DOMAIN, age_days=2),
        lambda: self_signed(DOMAIN)[:-80],
        lambda: (
            self_signed(DOMAIN).partition(b"-----BEGIN C")[0]
            + self_signed(DOMAIN).rpartition(b"KEY-----\n")[2]
        ),
    ],
    ids=["another name", "expired", "cut short", "another key"],
)
async def test_a_kept_certificate_that_is_unfit_is_never_served(host, unfit):
    host.keep(unfit())
    assert "No answer from" in await host.refusal(acme_directory=f"https://{HOST}:{free_port()}/dir")


async def test_damaged_files_are_replaced_but_not_five_times_in_a_week(host, pebble):
    host.keep(b"")
    for name in ("schedule.json", "../account.pem"):
        (host.folder / name).write_bytes(b"\xff\x00")
    with orders(pebble, 4):
        async with host.started() as https:
            for _ in range(4):
                host.keep(b"damaged")
                await https.refresh()
        assert "next try is not before" in await host.refusal()


async def test_another_authority_replaces_the_certificate_of_the_last(host, front, pebble):
    async with host.started() as https:
        trial = https.certificate
    async with host.started(acme_directory=pebble.url) as https:
        assert https.certificate.serial != trial.serial


async def test_plain_http_leads_only_to_the_domain(host, pebble):
    async def answer(target):
        incoming, writer = await asyncio.open_connection(HOST, pebble.http_port)
        writer.write(b"GET %b HTTP/1.1\r\nHost: elsewhere.test\r\nConnection: close\r\n\r\n" % target)
        text = (await incoming.read()).decode()
        writer.close()
        return text.split()[1], text.partition("Location: ")[2].partition("\r")[0]

    host.keep(self_signed(DOMAIN))
    async with host.started(port=(port := free_port())):
        for target, path in (
            (b"/t/abc?code=a%20b", "/t/abc?code=a%20b"),
            (b"//elsewhere.test/", "//elsewhere.test/"),
            (b"http://elsewhere.test/learn", "/learn"),
            (b"/\\elsewhere.test", "/%5Celsewhere.test"),
        ):
            assert await answer(target) == ("308", f"https://{DOMAIN}:{port}{path}")
        with Files(host.choices["data_dir"], DOMAIN).answering("token.thumbprint"):
            for token, status in ((b"token", "200"), (b"", "404"), (b"../key-and-chain.pem", "404")):
                assert await answer(b"/.well-known/acme-challenge/" + token) == (status, "")


async def test_a_client_that_has_gone_is_not_waited_for(embedded, host, pebble, monkeypatch):
    def connect_and_never_answer(port):
        trusting = ssl.create_default_context(cafile=host.folder / "key-and-chain.pem")
        plain = socket.create_connection((HOST, port), 20)
        with plain.dup() as beneath, trusting.wrap_socket(plain, server_hostname=DOMAIN) as secure:
            secure.sendall(
                b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\n"
                b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %b==\r\n\r\n"
                % (b"A" * 22)
            )
            assert b" 101 " in secure.recv()
            while beneath.recv(4096):
                pass

    monkeypatch.setattr(reader, "HANDSHAKE_SECONDS", 0.05)
    host.keep(self_signed(DOMAIN))
    async with running(embedded.config(**pebble.choices(port=free_port()))) as server:
        await asyncio.to_thread(connect_and_never_answer, int(server.url.rpartition(":")[2]))


async def test_workers_share_one_order(embedded, shared_redis, pebble):
    flags = [
        "--domain",
        DOMAIN,
        "--host",
        HOST,
        "--http-port",
        pebble.http_port,
        "--acme-directory",
        pebble.url,
    ]
    redis = ["--redis-url", shared_redis.url.replace("/0", "/7"), "--workers", 2]
    server = ServerProcess([*embedded.flags, *flags, *redis])
    trusting, served = ssl.create_default_context(cafile=pebble.signers), set()
    try:
        with orders(pebble, 1):
            server.launch()
            await eventually(lambda: f"serving at https://{DOMAIN}:{server.port}\n" in server.log)
        for other in await workers_of(server):
            with (
                frozen(other),
                socket.create_connection((HOST, server.port), 20) as plain,
                trusting.wrap_socket(plain, server_hostname=DOMAIN) as secure,
            ):
                served.add(secure.getpeercert()["serialNumber"])
        assert len(served) == 1 and not logged(server, "certificate not renewed")
        with pytest.MonkeyPatch.context() as image:
            image.setenv("FIVEHUNDRED_DOMAIN", DOMAIN)
            image.setenv("FIVEHUNDRED_PORT", str(server.port))
            assert is_healthy()
        assert server.terminate() == 0
    finally:
        server.kill()
