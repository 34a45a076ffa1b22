"""Encrypting a message for a browser (RFC 8291), and signing as its sender (VAPID, RFC 8292).

Only this module imports `cryptography`, and it is itself imported only when a browser is to subscribe.
"""

import json
import os
import struct

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from .base64url import from_base64url, to_base64url

_CURVE = ec.SECP256R1()
_RECORD_BYTES = 4096
_LAST_RECORD = b"\x02"


class Key:
    """A P-256 key pair. `secret` is the private half as it is stored."""

    def __init__(self, secret: str | None = None) -> None:
        self._key = (
            ec.derive_private_key(int.from_bytes(from_base64url(secret)), _CURVE)
            if secret
            else ec.generate_private_key(_CURVE)
        )
        self.public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def secret(self) -> str:
        return to_base64url(self._key.private_numbers().private_value.to_bytes(32))

    def shared_with(self, public: bytes) -> bytes:
        return self._key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, public))

    def authorization(self, audience: str, subject: str, expires: int) -> str:
        """The header that tells a push service who is sending. `expires` is in seconds."""
        parts = ({"typ": "JWT", "alg": "ES256"}, {"aud": audience, "exp": expires, "sub": subject})
        signed = ".".join(to_base64url(json.dumps(part, separators=(",", ":")).encode()) for part in parts)
        r, s = decode_dss_signature(self._key.sign(signed.encode(), ec.ECDSA(SHA256())))
        signature = to_base64url(r.to_bytes(32) + s.to_bytes(32))
        return f"vapid t={signed}.{signature}, k={to_base64url(self.public)}"


def is_public_key(point: bytes) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)
    except ValueError:
        return False
    return len(point) == 65  # Uncompressed.


def encrypt(message: bytes, p256dh: bytes, auth: bytes, key: Key | None = None, salt: bytes = b"") -> bytes:
    """A request's body: one `aes128gcm` record. `key` and `salt` are given only for the RFC's example."""
    key, salt = key or Key(), salt or os.urandom(16)
    material = _derive(key.shared_with(p256dh), auth, b"WebPush: info\0" + p256dh + key.public, 32)
    cipher = AESGCM(_derive(material, salt, b"Content-Encoding: aes128gcm\0", 16))
    nonce = _derive(material, salt, b"Content-Encoding: nonce\0", 12)
    header = salt + struct.pack("!IB", _RECORD_BYTES, len(key.public)) + key.public
    return header + cipher.encrypt(nonce, message + _LAST_RECORD, None)


def _derive(material: bytes, salt: bytes, info: bytes, length: int) -> bytes:
    return HKDF(SHA256(), length, salt, info).derive(material)
