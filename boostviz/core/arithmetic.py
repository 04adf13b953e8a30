"""The three vector operations of a round, done the quickest way for the number of rows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.linalg.blas import daxpy, ddot, dscal

SHORT = 8192
"""Up to here a call to BLAS costs a fraction of one to numpy. On longer vectors it wakes its
threads, which stall for milliseconds on a busy machine."""


class Arithmetic(NamedTuple):
    dot: Callable[[np.ndarray, np.ndarray], float]
    add_to: Callable[[np.ndarray, np.ndarray, int, float], np.ndarray]  # x, y, length, a: y += a·x
    scale: Callable[[float, np.ndarray], np.ndarray]  # a, x: x *= a


_BLAS = Arithmetic(ddot, daxpy, dscal)
_NUMPY = Arithmetic(
    partial(np.einsum, "i,i"),
    lambda x, y, _, a: np.add(y, a * x, out=y),
    lambda a, x: np.multiply(x, a, out=x),
)


def arithmetic_for(n_rows: int) -> Arithmetic:
    return _BLAS if n_rows <= SHORT else _NUMPY
