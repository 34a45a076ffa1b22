"""Computer players. Each is given one seat's `Knowledge` and no more. The submodules are internal."""

from typing import TYPE_CHECKING

from .levels import Bot
from .novice import Novice
from .steady import Steady

if TYPE_CHECKING:
    from .expert import Expert
else:

    def __getattr__(name: str) -> type:
        # Late, so that only those who use it pay for importing NumPy.
        if name == "Expert":
            from .expert import Expert

            return Expert
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = ["Bot", "Expert", "Novice", "Steady"]
