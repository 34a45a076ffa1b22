"""Messages as attributes. `ids.pyi` lists them all, so that mypy checks each id and its arguments."""

from collections.abc import Callable
from functools import partial


class Catalogue:
    """`catalogue.area.name(**arguments)` calls `make("area.name", **arguments)`."""

    def __init__(self, make: Callable[..., object], area: str = "") -> None:
        self._make, self._area = make, area

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        found = partial(self._make, f"{self._area}.{name}") if self._area else Catalogue(self._make, name)
        setattr(self, name, found)
        return found
