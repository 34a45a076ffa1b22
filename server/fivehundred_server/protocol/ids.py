"""Ids and secrets that nobody can guess."""

import os
import secrets
from random import randbytes

from fivehundred.shuffle import SECRET_BYTES

# Without 0, 1, i, l and o, which are mistaken for each other. Ten of these make 49 bits.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
_TABLE_ID_LENGTH = 10
# Tables, tournaments and pads share the store, and are told apart by this.
_TOURNAMENT_ID_LENGTH, PAD_ID_LENGTH = 9, 12
_GROUP_ID_LENGTH = 14  # It never expires, so there is longer in which to guess it.

ID_LENGTH = 16
MEMBER_PREFIX = "member:"


def new_id() -> str:
    return os.urandom(ID_LENGTH // 2).hex()


def new_member_id() -> str:
    return MEMBER_PREFIX + new_id()


def is_member_id(text: str) -> bool:
    """A member is a user with no device, whom a director has named."""
    return text.startswith(MEMBER_PREFIX)


def new_secret() -> str:
    """What a game's deals are shuffled from."""
    return secrets.token_hex(SECRET_BYTES)


def new_entry_id() -> str:
    """No client sees it, so it need only be unique, which takes no system call."""
    return randbytes(ID_LENGTH // 2).hex()


def new_table_id() -> str:
    return _readable(_TABLE_ID_LENGTH)


def new_tournament_id() -> str:
    return _readable(_TOURNAMENT_ID_LENGTH)


def new_pad_id() -> str:
    return _readable(PAD_ID_LENGTH)


def new_group_id() -> str:
    return _readable(_GROUP_ID_LENGTH)


def _readable(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def is_pad_id(text: str) -> bool:
    return len(text) == PAD_ID_LENGTH and not text.strip(_ALPHABET)


def is_group_id(text: str) -> bool:
    return len(text) == _GROUP_ID_LENGTH and not text.strip(_ALPHABET)


def is_tournament_id(text: str) -> bool:
    return len(text) == _TOURNAMENT_ID_LENGTH and not text.strip(_ALPHABET)


def tidy_table_id(typed: str) -> str:
    """An id as it was read aloud or copied: `K7M2X-Q9D4A`."""
    return "".join(typed.split()).replace("-", "").lower()


def is_table_id(text: str) -> bool:
    return len(text) == _TABLE_ID_LENGTH and not text.strip(_ALPHABET)
