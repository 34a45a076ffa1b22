"""Computer players. Each is given one seat's `Knowledge` and no more. The submodules are internal."""

from .steady import Bot, Steady

__all__ = ["Bot", "Steady"]
