"""A table's state, and the pure decisions that change it. No I/O."""

# Each registers its decisions.
from . import absence, creation, moderation, offers, playing, seating, settings  # noqa: F401
