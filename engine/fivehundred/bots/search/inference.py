"""A network's best candidates, compiled.

Four in five of its inputs and inner values are zero. Adding up only the others' weights is several times
quicker than NumPy's products, and takes as long for each position in a small batch as in a large one.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable

from ..fast.primitives import Floats, Ints
from ..numba_cache import jit
from ..policy.network import Network

# So many sums stay in a processor's registers. Every layer's width is a multiple of it.
_BLOCK = 64
# Inputs are tested so many at a time. Their number is a multiple of it.
_LANES = 16
_variable: Callable[..., Any] = cgutils.alloca_once_value


def _block(
    _: Any, sums: Any, bias: Any, weights: Any, column: Any, offsets: Any, values: Any, count: Any
) -> Any:
    """A block of `sums`, from `column`: `bias`, and each of `values` times the weights at its offset."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, lanes = ir.VectorType(ir.FloatType(), _BLOCK), ir.VectorType(ir.IntType(32), _BLOCK)

        def item(argument: int, index: Any) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, arguments[argument])
            return builder.gep(array.data, [index])

        def block(argument: int, index: Any) -> Any:
            return builder.bitcast(item(argument, index), vector.as_pointer())

        first = arguments[3]
        total = _variable(builder, builder.load(block(1, first), align=4))
        with cgutils.for_range(builder, arguments[6]) as loop:
            row = builder.load(block(2, builder.add(builder.load(item(4, loop.index)), first)), align=4)
            one = builder.insert_element(vector(None), builder.load(item(5, loop.index)), lanes.element(0))
            product = builder.fmul(builder.shuffle_vector(one, one, lanes(None)), row, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        builder.store(builder.load(total), block(0, first), align=4)
        return context.get_dummy_value()

    return types.void(sums, bias, weights, types.int64, offsets, values, types.int64), generate


def _live(_: Any, inputs: Any, start: Any, rectified: Any) -> Any:
    """A mask of those that count, among `_LANES` of `inputs`: all but zeros, or only those above zero."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, array = ir.VectorType(ir.FloatType(), _LANES), context.make_array(inputs)
        first = builder.gep(array(context, builder, arguments[0]).data, [arguments[1]])
        values = builder.load(builder.bitcast(first, vector.as_pointer()), align=4)
        tests = (builder.fcmp_ordered(test, values, vector(None)) for test in (">", "!="))
        mask = builder.bitcast(builder.select(arguments[2], *tests), ir.IntType(_LANES))
        return builder.zext(mask, ir.IntType(64))

    return types.int64(inputs, types.int64, types.boolean), generate


def _lowest(_: Any, mask: Any) -> Any:
    return types.uint64(mask), lambda _, builder, __, arguments: builder.cttz(arguments[0], cgutils.true_bit)


_sum_block: Callable[..., None] = intrinsic(_block)
_live_inputs: Callable[..., int] = intrinsic(_live)
_lowest_bit: Callable[..., np.uint64] = intrinsic(_lowest)


def _layer(
    inputs: Floats,
    rectified: bool,
    weights: Floats,
    bias: Floats,
    sums: Floats,
    offsets: Ints,
    values: Floats,
) -> None:
    """`offsets` and `values` are room to work in. An unsigned index spares a test of its sign."""
    count, width = np.uint64(0), len(sums)
    for start in range(0, len(inputs), 64):
        mask = 0
        for part in range(0, min(64, len(inputs) - start), _LANES):
            mask |= _live_inputs(inputs, start + part, rectified) << part
        while mask:
            index = np.uint64(start) + _lowest_bit(mask)
            offsets[count], values[count] = index * np.uint64(width), inputs[index]
            count += np.uint64(1)
            mask &= mask - 1
    for column in range(0, width, _BLOCK):
        _sum_block(sums, bias, weights, column, offsets, values, count)


register_jitable(_nrt=False, forceinline=True)(_layer)


def _choose(
    network: Network, positions: Floats, rows: Floats, counts: Ints, room: Floats, offsets: Ints, best: Ints
) -> None:
    summary, context = room[0, : len(network.position_bias)], room[1, : len(network.row_bias)]
    joined, hidden = room[2, : len(network.row_bias)], room[3, : len(network.hidden_bias)]
    values, output, row = room[4], network.output[:, 0], 0
    for index in range(len(positions)):
        _layer(positions[index], False, network.position, network.position_bias, summary, offsets, values)
        _layer(summary, True, network.context, network.row_bias, context, offsets, values)
        highest = -np.inf
        for candidate in range(counts[index]):
            _layer(rows[row], False, network.row, context, joined, offsets, values)
            _layer(joined, True, network.hidden, network.hidden_bias, hidden, offsets, values)
            score = np.float32(0)
            for unit in range(len(hidden)):
                score += max(hidden[unit], np.float32(0)) * output[unit]
            if score > highest:
                highest, best[index] = float(score), candidate
            row += 1


_compiled_choose = jit(_choose, _nrt=False, fastmath={"reassoc", "nsz", "contract"})


def best_candidates(network: Network, positions: Floats, rows: Floats, counts: Ints) -> Ints:
    """For each position, which of its `counts` rows has the highest of `Network.scores`."""
    widths = len(network.position_bias), len(network.row_bias), len(network.hidden_bias)
    if any(width % _BLOCK for width in widths) or positions.shape[1] % _LANES or rows.shape[1] % _LANES:
        raise ValueError(f"A layer's width must be a multiple of {_BLOCK}, and an input's of {_LANES}.")
    most, best = max(positions.shape[1], rows.shape[1], *widths), np.zeros(len(positions), np.int64)
    _compiled_choose(
        network, positions, rows, counts, np.empty((5, most), np.float32), np.empty(most, np.int64), best
    )
    return best
