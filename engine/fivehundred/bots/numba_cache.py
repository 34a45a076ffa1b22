"""Compiling a function with Numba, through a cache that can never stop it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import caching
from numba.core.runtime import nrt
from numba.core.typeinfer import register_dispatcher

F = TypeVar("F", bound=Callable[..., Any])
_FunctionCache: Any = caching.FunctionCache  # It has no annotations.
_watchers: dict[str, Callable[[], None] | None] = {}


@contextmanager
def watching(*, missing: Callable[[], None] | None, saved: Callable[[], None]) -> Iterator[None]:
    """Call `missing` before a function is compiled for the cache, and `saved` once it is in it."""
    _watchers.update(missing=missing, saved=saved)
    try:
        yield
    finally:
        _watchers.clear()


def _tell(event: str) -> None:
    if watcher := _watchers.get(event):
        watcher()


class _QuickCache(_FunctionCache):  # type: ignore[misc]
    """Numba would first import and register all that it can compile, which takes longer than the loading."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        runtime: Any = nrt.rtsys
        runtime.initialize(target_context)
        return self._load_overload(sig, target_context)


class _Cache(_QuickCache):
    """Numba does not sync its files, so a crash can leave one empty or cut short."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            if found := super().load_overload(sig, target_context):
                return found
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()
        _tell("missing")
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # The disk is full, or the index could not be cleared.
            super().save_overload(sig, data)
            _tell("saved")


def jit(function: F, signature: str | None = None, **options: Any) -> F:
    """As `njit` with `cache=True`, which has no way to be given another cache."""
    compiled = njit(**options)(function)
    with suppress(RuntimeError):  # No place for the cache can be written to.
        compiled._cache = _Cache(function)
    if signature:
        with register_dispatcher(compiled):  # So that it can call itself before it has its name.
            compiled.compile(signature)
        compiled.disable_compile()
    return cast(F, compiled)
