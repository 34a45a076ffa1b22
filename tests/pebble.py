"""A real certificate authority on loopback: Pebble, with a DNS in which every name leads to this machine."""

import json
import os
import signal
import socket
import ssl
import urllib.request
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.installed import installed
from tests.services import HOST, end, free_port, launch

DOMAIN = "cards.test"


def self_signed(name, *, days=1, age_days=0.1):
    """A key and its certificate, as PEM."""
    key, starts = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - timedelta(age_days)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    holder = x509.IPAddress(ip_address(name)) if name == HOST else x509.DNSName(name)
    certificate = (
        x509.CertificateBuilder(
            subject, subject, key.public_key(), x509.random_serial_number(), starts, starts + timedelta(days)
        )
        .add_extension(x509.SubjectAlternativeName([holder]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)


class Pebble:
    """It sends its challenges to `http_port`. `signers` has who signs for it, and for what it issues."""

    def __init__(self, directory, *, lifetime_seconds=90 * 86400):
        self._directory, self._lifetime = Path(directory), lifetime_seconds
        self.http_port, self._port, self._dns_port, self._dns_control = (free_port() for _ in range(4))
        self.url = f"https://{HOST}:{self._port}/dir"
        self.signers = self._directory / "signers.pem"
        self._stack = ExitStack()

    @property
    def orders(self):
        return (self._directory / "pebble.log").read_text().count("Added order")

    def choices(self, **others):
        """For a server's `Config`."""
        return {"domain": DOMAIN, "acme_directory": self.url, "http_port": self.http_port} | others

    def forget(self, name):
        """From now on, this name cannot be looked up."""
        body = json.dumps({"host": name}).encode()
        urllib.request.urlopen(f"http://{HOST}:{self._dns_control}/set-servfail", body, 10).close()

    def __enter__(self):
        with ExitStack() as stack:
            self._start(stack)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _start(self, stack):
        def run(program, *arguments, ports, **options):
            command, log = [installed(program), *arguments], self._directory / f"{program}.log"
            process = launch(command, log, lambda: all(map(_is_open, ports)), **options)
            stack.callback(end, process, signal.SIGKILL)

        dns, control = f"{HOST}:{self._dns_port}", free_port()
        run(
            "pebble-challtestsrv",
            *("-dns01", dns, "-management", f"{HOST}:{self._dns_control}", "-defaultIPv6", ""),
            *("-http01", "", "-https01", "", "-tlsalpn01", ""),
            ports=[self._dns_port, self._dns_control],
        )
        (own := self._directory / "pebble.pem").write_bytes(self_signed(HOST))
        settings = {
            "listenAddress": f"{HOST}:{self._port}",
            "managementListenAddress": f"{HOST}:{control}",
            "certificate": str(own),
            "privateKey": str(own),
            "httpPort": self.http_port,
            "certificateValidityPeriod": self._lifetime,
        }
        (self._directory / "pebble.json").write_text(json.dumps({"pebble": settings}))
        # Every order has a real challenge. It still refuses one nonce in twenty.
        env = os.environ | {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_AUTHZREUSE": "0"}
        run("pebble", "-config", "pebble.json", "-dnsserver", dns, ports=[self._port, control], env=env)
        trusting = ssl.create_default_context(cafile=own)
        with urllib.request.urlopen(
            f"https://{HOST}:{control}/roots/0", timeout=10, context=trusting
        ) as root:
            self.signers.write_bytes(own.read_bytes() + root.read())


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
