"""What is kept for a domain, in files that all workers share. Every call here may wait for the disk."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from filelock import FileLock

from ..clock import SECOND
from ..process.private_files import make_private_directory, new_private_file


@dataclass(frozen=True)
class Certificate:
    pem: bytes
    serial: str
    starts: int
    expires: int
    context: ssl.SSLContext

    @property
    def lifetime(self) -> int:
        return self.expires - self.starts


class Schedule(msgspec.Struct):
    """When the authority may next be called, and why. It is stored, so that a restart forgets no wait."""

    authority: str = ""
    saved_at: int = 0
    # Of the certificate that is kept: who gave it, when to replace it, and when to ask about that again.
    serial: str = ""
    issuer: str = ""
    renew_at: int = 0
    ask_at: int = 0
    # What counts against the authority's limits, and the wait that follows from it.
    unfilled_orders: int = 0
    issued_at: list[int] = []
    order_at: int = 0
    # Tries in a row that failed, including those that never reached the authority.
    failures: int = 0
    failed_at: int = 0
    error: str | None = None
    retry_at: int = 0


class Files:
    def __init__(self, data_dir: Path, domain: str) -> None:
        self.root, self._domain = data_dir / "certificates", domain
        folder = self.root / domain
        # The key and its chain share a file, so that no crash can leave one of each.
        self._certificate = folder / "key-and-chain.pem"
        self._schedule, self._challenge = folder / "schedule.json", folder / "challenge"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Raises `filelock.Timeout` if another process has the lock."""
        make_private_directory(self.root.parent)
        for folder in (self.root, self._certificate.parent):
            folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(self.root / "lock", timeout=0, mode=0o600):
            yield

    def certificate(self) -> Certificate | None:
        """None if it is missing, damaged or for another name."""
        try:
            pem = self._certificate.read_bytes()
            leaf = x509.load_pem_x509_certificate(pem)
            names = leaf.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            context.load_cert_chain(self._certificate, password=b"")  # Or OpenSSL might ask for one.
        except (FileNotFoundError, ValueError, ssl.SSLError, x509.ExtensionNotFound):
            return None
        if self._domain not in map(str.lower, names.get_values_for_type(x509.DNSName)):
            return None
        starts, expires = (
            int(time.timestamp()) * SECOND for time in (leaf.not_valid_before_utc, leaf.not_valid_after_utc)
        )
        return Certificate(pem, f"{leaf.serial_number:x}", starts, expires, context)

    def keep_certificate(self, key: bytes, chain: bytes) -> None:
        """Raises `ValueError`, and keeps the old one, unless the chain is for that key."""
        certified = x509.load_pem_x509_certificates(chain)[0].public_key()
        if certified != serialization.load_pem_private_key(key, None).public_key():
            raise ValueError("the certificate is for another key")
        _write(self._certificate, key + chain)

    def schedule(self) -> Schedule:
        try:
            return msgspec.json.decode(self._schedule.read_bytes(), type=Schedule)
        except (FileNotFoundError, ValueError, msgspec.DecodeError):
            return Schedule()

    def keep_schedule(self, schedule: Schedule) -> None:
        _write(self._schedule, msgspec.json.encode(schedule))

    def account_key(self) -> ec.EllipticCurvePrivateKey:
        """A lost or damaged key is replaced, which opens a new account."""
        path = self.root / "account.pem"
        with suppress(FileNotFoundError, ValueError, TypeError):
            key = serialization.load_pem_private_key(path.read_bytes(), None)
            if isinstance(key, ec.EllipticCurvePrivateKey):
                return key
        _write(path, new_key())
        return self.account_key()

    @contextmanager
    def answering(self, key_authorization: str) -> Iterator[None]:
        """Meanwhile, whichever worker the authority reaches can answer its challenge."""
        _write(self._challenge, key_authorization.encode())
        try:
            yield
        finally:
            self._challenge.unlink(missing_ok=True)

    def answer_to(self, token: str) -> str | None:
        with suppress(OSError, ValueError):
            if (answer := self._challenge.read_text("ascii")).partition(".")[0] == token:
                return answer
        return None


def new_key() -> bytes:
    return ec.generate_private_key(ec.SECP256R1()).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def _write(path: Path, content: bytes) -> None:
    with new_private_file(path) as output:
        output.write(content)
