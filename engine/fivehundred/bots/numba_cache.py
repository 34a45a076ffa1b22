"""Compiling a function with Numba, into its cache where there can be one."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])


def jit(function: F, signature: str | None = None, **options: Any) -> F:
    try:
        return cast(F, njit(signature, cache=True, **options)(function))
    except RuntimeError:  # No place for the cache can be written to, so each process compiles for itself.
        return cast(F, njit(signature, **options)(function))
