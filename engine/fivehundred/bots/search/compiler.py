"""Compiling the fast game and the policy's features with Numba, which those modules do not import."""

import inspect
import zlib
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from numba import types
from numba.extending import intrinsic, overload, register_jitable

from ..fast import auction, fields, play, primitives, scoring, tables, terms
from ..numba_cache import jit
from ..policy import (
    bid_features,
    bidding_conventions,
    card_features,
    card_filters,
    double_misere,
    observation,
    visible_cards,
)
from . import beliefs, sampling

_GAME = (terms, auction, play, scoring)
_POLICY = (
    visible_cards,
    bidding_conventions,
    card_filters,
    bid_features,
    card_features,
    double_misere,
    observation,
)


Kernel = Callable[..., Any]


def compiled(*kernels: Kernel) -> dict[str, Kernel]:
    return {kernel.__name__: jit(kernel, error_model="numpy") for kernel in kernels}


def make_compilable(*modules: ModuleType) -> int:
    """Let compiled code call these modules' functions. Returns a digest of their source.

    Numba's cache watches only a function's own file and its closure, so a kernel mentions this digest, as
    `assert sources`, to be compiled again when what it calls has changed.
    """
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                # Counting the references to arrays would take more time than all the rest.
                register_jitable(_nrt=_makes_arrays(function), error_model="numpy")(function)
    return _digest(*modules)


def _makes_arrays(function: Kernel) -> bool:
    """Whether it makes an array, returns one, or is given one by a function that it calls."""
    names = function.__code__.co_names
    called = filter(inspect.isfunction, map(function.__globals__.get, names))
    returns = (each.__annotations__.get("return") for each in (function, *called))
    return bool({"np", "copy"} & {*names}) or any("ndarray" in repr(kind).lower() for kind in returns)


def _digest(*modules: ModuleType) -> int:
    return 1 + zlib.crc32(b"".join(Path(inspect.getfile(each)).read_bytes() for each in modules))


def _count(_: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, arguments: builder.ctpop(
        arguments[0]
    )


def _store(_: Any, row: Any, at: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.gep(context.make_array(row)(context, builder, arguments[0]).data, [arguments[1]])
        for index, kind in enumerate(values):
            value = context.cast(builder, builder.extract_value(arguments[2], index), kind, types.float64)
            place = builder.gep(first, [context.get_constant(types.int64, index)])
            builder.store(context.cast(builder, value, types.float64, row.dtype), place)
        return builder.add(arguments[1], context.get_constant(types.int64, len(values)))

    return types.int64(row, types.int64, values), generate


def _put_each(row: Any, at: Any, values: Any) -> None:
    """A loop, since assigning to a slice takes seconds to compile."""
    for index in range(len(values)):
        row[at + index] = values[index]


_count_bits: Callable[..., int] = intrinsic(_count)
_store_values: Callable[..., int] = intrinsic(_store)
overload(primitives.count, strict=False)(lambda mask: lambda mask: _count_bits(mask))
overload(primitives.put, strict=False)(
    lambda row, at, *values: lambda row, at, *values: _store_values(row, at, values)
)
overload(primitives.put_all, strict=False)(lambda row, at, values: _put_each)

SOURCES = make_compilable(*_GAME, *_POLICY, beliefs, sampling) + _digest(fields, tables)
