"""`fivehundred arena`."""

from .command import arena

__all__ = ["arena"]
