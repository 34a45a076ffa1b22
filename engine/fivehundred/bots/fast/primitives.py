"""Array types, and the few operations that `search.compiler` replaces with machine instructions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
# A truth value or a count. Read from an array it is NumPy's, and written out it is Python's.
Number = Any


def count(mask: int) -> int:
    """How many bits are set."""
    return int(mask).bit_count()


def put(row: Floats, at: int, *values: Number) -> int:
    """Write values into a row, and return where the next ones go."""
    row[at : at + len(values)] = values
    return at + len(values)


def put_all(row: Floats, at: int, values: Floats) -> None:
    row[at : at + len(values)] = values
