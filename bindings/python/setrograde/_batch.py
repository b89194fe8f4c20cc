"""NumPy arrays on their way to and from the native half."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

UNKNOWN = -128
"""In a batch, the value of a position that is not covered."""
NOT_CALM = -127
"""From ``calm_values``, the value of a position in which a side has a capture, or that is left out."""


def pack(*columns: ArrayLike) -> bytes:
    """A row of uint64 for each position. It is a copy, so no thread can change it while the GIL is released."""
    arrays = [np.atleast_1d(column) for column in columns]
    if any(array.ndim != 1 or (array.size and array.dtype.kind not in "biu") for array in arrays):
        raise InputError("a batch takes flat arrays of integers: convert them with numpy.asarray(..., numpy.uint64)")
    try:
        arrays = list(np.broadcast_arrays(*arrays))
    except ValueError:
        raise InputError("the arrays differ in length: give each an item a position, or a single value") from None
    return np.stack([array.astype(np.uint64) for array in arrays], axis=1).tobytes()


def hands(rows: ArrayLike) -> list[ArrayLike]:
    """A column for each of the four Bridge hands."""
    array = np.asarray(rows)
    if array.ndim != 2 or array.shape[1] != 4:
        raise InputError(f"hands has the shape {array.shape}: give a row of four for each deal")
    return list(array.T)


def unpack(values: bytes) -> NDArray[np.int8]:
    return np.frombuffer(values, dtype=np.int8).copy()
