"""The one runtime for any log: its queue, its entries, its deadline and its viewers."""

from msgspec import Struct


class Head(Struct, frozen=True, kw_only=True):
    """What the state of every log has."""

    id: str
    seq: int
    head: str  # The id of the last entry.
    changed_at: int
