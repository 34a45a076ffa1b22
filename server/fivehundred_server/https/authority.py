"""Calls to the certificate authority (RFC 8555), through Certbot's library. They block."""

import os
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

import certifi
import josepy.errors
import requests
from acme import challenges, client, crypto_util, errors, messages
from cryptography import x509
from josepy.json_util import field
from josepy.jwa import ES256
from josepy.jwk import JWKEC
from requests.adapters import HTTPAdapter

from ..clock import SECOND, retry_time, system_clock
from ..push.base64url import to_base64url
from .failures import Failure
from .files import Files

_REQUEST_SECONDS, _ORDER_SECONDS, _POLL_SECONDS = 15, 60, 0.25
_NONCE_TRIES = 10


class _Renewal(messages.NewOrder):
    """An order that names the certificate that it replaces, which exempts it from limits (RFC 9773)."""

    replaces: str = field("replaces")


class _Network(client.ClientNetwork):
    """The library drops an error's `Retry-After`, has no `replaces`, and gives up on a second bad nonce."""

    retry_after = ""
    replaces: str | None = None

    def note_retry_after(self, response: requests.Response, **_: Any) -> None:
        self.retry_after = response.headers.get("Retry-After", "").strip()

    def post(self, url: str, body: Any, **options: Any) -> requests.Response:
        if isinstance(body, messages.NewOrder) and self.replaces:
            try:
                return self._post_past_bad_nonces(url, _Renewal(**body, replaces=self.replaces), **options)
            except (errors.ConflictError, messages.Error):
                if self.retry_after:
                    raise
                # It may be replaced already, or be another account's. A plain order will do.
        return self._post_past_bad_nonces(url, body, **options)

    def _post_past_bad_nonces(self, url: str, body: Any, **options: Any) -> requests.Response:
        for _ in range(_NONCE_TRIES):
            try:
                return super().post(url, body, **options)
            except messages.Error as error:
                if error.code != "badNonce":
                    raise
        raise Failure("badNonce", "it refused every nonce")


class _Lenient(HTTPAdapter):
    """From Python 3.13 the default refuses a private root as `openssl req -x509` makes it."""

    def init_poolmanager(self, *args: Any, **options: Any) -> None:
        super().init_poolmanager(*args, **options, ssl_context=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


class Authority:
    def __init__(self, network: _Network, directory: str, files: Files) -> None:
        self._network, self._files = network, files
        self._client = client.ClientV2(client.ClientV2.get_directory(directory, network), network)

    def sign_in(self) -> None:
        """This opens an account if the authority has none for our key, as when it has been reset."""
        try:
            self._client.new_account(messages.NewRegistration.from_data(terms_of_service_agreed=True))
        except errors.ConflictError as known:
            self._network.account = messages.RegistrationResource(
                uri=known.location, body=messages.Registration()
            )

    def order(self, domain: str, key: bytes, replacing: bytes | None) -> bytes:
        """The chain of a new certificate for this key."""
        deadline = time.monotonic() + _ORDER_SECONDS
        if replacing and hasattr(self._client.directory, "renewalInfo"):
            self._network.replaces = _id_of(x509.load_pem_x509_certificate(replacing))
        order = self._client.new_order(crypto_util.make_csr(key, [domain]))
        for authorization in order.authorizations:
            if authorization.body.status != messages.STATUS_VALID:
                self._prove(authorization, deadline)
        left = timedelta(seconds=max(deadline - time.monotonic(), _REQUEST_SECONDS))
        return self._client.finalize_order(order, datetime.now() + left).fullchain_pem.encode()

    def suggested_renewal(self, pem: bytes) -> tuple[int | None, str]:
        """A time in the window that the authority suggests, if it does, and its `Retry-After`."""
        when, _ = self._client.renewal_time(pem)
        return (int(when.timestamp() * SECOND), self._network.retry_after) if when else (None, "")

    def _prove(self, authorization: messages.AuthorizationResource, deadline: float) -> None:
        offered = [
            each for each in authorization.body.challenges if isinstance(each.chall, challenges.HTTP01)
        ]
        if not offered:
            raise Failure("unsupported", "it offers no challenge over HTTP")
        response, answer = offered[0].response_and_validation(self._network.key)
        with self._files.answering(answer):
            self._client.answer_challenge(offered[0], response)
            pause = _POLL_SECONDS
            while authorization.body.status in (messages.STATUS_PENDING, messages.STATUS_PROCESSING):
                now = system_clock()
                wait = max(pause, (retry_time(self._network.retry_after, now) - now) / SECOND)
                if time.monotonic() + wait > deadline:
                    raise errors.TimeoutError
                time.sleep(wait)
                authorization, _ = self._client.poll(authorization)
                pause = min(2 * pause, 3)
        if authorization.body.status != messages.STATUS_VALID:
            found = [each.error for each in authorization.body.challenges if each.error]
            raise _refusal(found[0] if found else messages.Error(), in_challenge=True)


@contextmanager
def calling(directory: str, files: Files) -> Iterator[Authority]:
    """Whatever goes wrong with the authority meanwhile is a `Failure`."""
    signers: Any = _signers()  # The library's annotation is a bool, but it passes a path on.
    key = JWKEC(key=files.account_key())
    network = _Network(key, alg=ES256, verify_ssl=signers, user_agent="fivehundred", timeout=_REQUEST_SECONDS)
    network.session.mount("https://", _Lenient())
    network.session.hooks["response"].append(network.note_retry_after)
    try:
        with network.session:
            yield Authority(network, directory, files)
    except errors.IssuanceError as error:
        raise _refusal(error.error) from None
    except messages.Error as error:
        raise _refusal(error, retry_after=network.retry_after) from None
    except errors.TimeoutError:
        raise Failure("unreachable", "the order took too long", retry_after=network.retry_after) from None
    except requests.exceptions.SSLError as error:
        raise Failure("untrusted", _root_cause(error)) from None
    except (requests.ConnectionError, requests.Timeout) as error:
        raise Failure("unreachable", _root_cause(error)) from None
    except (errors.Error, josepy.errors.Error, ValueError, LookupError, AttributeError, TypeError) as error:
        raise Failure("garbled", str(error), retry_after=network.retry_after) from None
    except requests.RequestException as error:
        raise Failure("unreachable", _root_cause(error)) from None


def _signers() -> str:
    """The file of those who may sign for the authority. `requests` pays no heed to `SSL_CERT_FILE`."""
    if not (named := os.getenv("SSL_CERT_FILE")):
        return ssl.get_default_verify_paths().cafile or certifi.where()
    if not os.access(named, os.R_OK):
        raise Failure("untrusted", f"SSL_CERT_FILE is {named}, which cannot be read")
    return named


def _refusal(error: messages.Error, *, in_challenge: bool = False, retry_after: str = "") -> Failure:
    kind, detail = error.typ.rpartition(":")[2], error.detail or error.title or error.typ
    return Failure(kind, detail, in_challenge=in_challenge, retry_after=retry_after)


def _root_cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "verify_message", None) or getattr(error, "strerror", None) or str(error)


def _id_of(certificate: x509.Certificate) -> str | None:
    serial = certificate.serial_number
    for extension in certificate.extensions:
        if isinstance(extension.value, x509.AuthorityKeyIdentifier) and extension.value.key_identifier:
            parts = extension.value.key_identifier, serial.to_bytes(serial.bit_length() // 8 + 1)
            return ".".join(map(to_base64url, parts))
    return None
