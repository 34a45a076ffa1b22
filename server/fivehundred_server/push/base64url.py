"""Bytes as Web Push writes them: base64 for URLs, with no padding."""

from base64 import b64decode, urlsafe_b64encode


def to_base64url(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def from_base64url(text: str) -> bytes:
    """It takes padding and the usual alphabet too, and raises `ValueError` for anything else."""
    bare = text.rstrip("=")
    return b64decode(bare + "=" * (-len(bare) % 4), altchars=b"-_", validate=True)
