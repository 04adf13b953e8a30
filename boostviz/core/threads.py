"""Spread large pieces of work over threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from joblib import effective_n_jobs

CELLS_PER_THREAD = 500_000
"""With less of the table than this, handing work to a thread costs more than it saves."""


class Threads(NamedTuple):
    number: int = 1
    map: Callable = map


ONE_THREAD = Threads()


@contextmanager
def threads_for(n_jobs: int | None, n_rows: int, n_features: int) -> Iterator[Threads]:
    """As many of the `n_jobs` threads as a table of this size keeps busy."""
    useful = min(n_rows * n_features // CELLS_PER_THREAD, n_features)
    number = min(effective_n_jobs(n_jobs), useful) if useful > 1 else 1
    if number == 1:
        yield ONE_THREAD
    else:
        with ThreadPoolExecutor(number) as pool:
            yield Threads(number, pool.map)
