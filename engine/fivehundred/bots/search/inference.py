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


_sum_block: Callable[..., None] = intrinsic(_block)


def _layer(
    inputs: Floats, least: float, weights: Floats, bias: Floats, sums: Floats, offsets: Ints, values: Floats
) -> None:
    """`inputs` count only above `least`, which rectifies them. `offsets` and `values` are room to work in."""
    count, width = np.uint64(0), len(sums)
    for index in range(len(inputs)):
        value = inputs[index]
        offsets[count], values[count] = index * width, value
        count += np.uint64((value != 0) & (value > least))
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
        _layer(positions[index], -np.inf, network.position, network.position_bias, summary, offsets, values)
        _layer(summary, 0.0, network.context, network.row_bias, context, offsets, values)
        highest = -np.inf
        for candidate in range(counts[index]):
            _layer(rows[row], -np.inf, network.row, context, joined, offsets, values)
            _layer(joined, 0.0, network.hidden, network.hidden_bias, hidden, offsets, values)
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
    if any(width % _BLOCK for width in widths):
        raise ValueError(f"Each layer's width must be a multiple of {_BLOCK}.")
    most, best = max(positions.shape[1], rows.shape[1], *widths), np.zeros(len(positions), np.int64)
    _compiled_choose(
        network, positions, rows, counts, np.empty((5, most), np.float32), np.empty(most, np.int64), best
    )
    return best
