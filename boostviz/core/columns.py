"""Sort every feature once, and list the places where it may be cut."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from joblib import effective_n_jobs

GRID_STEPS = np.arange(-1, 11)
LARGEST = np.finfo(np.float64).max
NO_CUT = np.iinfo(np.int64).max
"""The key that stands for "nothing is better than not splitting"."""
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


class Split(NamedTuple):
    feature: int
    threshold: float
    missing_left: bool


def midpoint(low: float, high: float) -> float:
    """Halfway, without overflow; `low` itself when no float lies between the two."""
    middle = low / 2 + high / 2
    return middle if low <= middle < high else low


def grid(low: float, high: float) -> np.ndarray:
    """`low + k * ((high - low) / 10)` for k = -1…10, kept finite."""
    with np.errstate(over="ignore"):
        if np.isinf(high - low):
            return np.maximum(2 * grid(low / 2, high / 2), -LARGEST).clip(max=LARGEST)
        return (low + GRID_STEPS * ((high - low) / 10)).clip(-LARGEST, LARGEST)


def ascending(values: np.ndarray) -> np.ndarray:
    """argsort, with NaN last. Sorting is slow on the many zeros of a one-hot feature."""
    is_lowest = values == np.fmin.reduce(values)
    if 2 * np.count_nonzero(is_lowest) < len(values):
        return values.argsort()
    rest = np.flatnonzero(~is_lowest)
    return np.concatenate([np.flatnonzero(is_lowest), rest[values[rest].argsort()]])


class SortedColumns:
    """The rows in order of each feature. A cut at position p sends the first p rows left.

    A feature with missing values gets two columns, one with those rows first and one with them
    last, so a search tries both sides without knowing about NaN.

    Each cut has an integer key. Keys rise with the feature, then the threshold, then missing
    values left before right, so the lowest key wins a tie.

    Attributes:
        order: (columns, rows) row numbers.
        is_cut: (columns, rows + 1) whether some threshold makes that cut.
    """

    def __init__(self, X: np.ndarray, thresholds: str, threads: Threads = ONE_THREAD) -> None:
        self.X = X
        self.kind = thresholds
        self.threads = threads
        n_rows, n_features = X.shape
        self.n_missing = np.isnan(X).sum(axis=0)
        # The column of each feature that has its missing rows last.
        self._column = np.cumsum(1 + (self.n_missing > 0)) - 1
        n_columns = self._column[-1] + 1
        self.order = np.empty((n_columns, n_rows), dtype=np.intp)
        self.is_cut = np.zeros((n_columns, n_rows + 1), dtype=bool)
        self._first_key = np.empty(n_columns, dtype=np.int64)
        self._grids: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        list(threads.map(self._sort, range(n_features)))

    def _sort(self, feature: int) -> None:
        n_rows, n_missing, column = len(self.X), self.n_missing[feature], self._column[feature]
        n_present = n_rows - n_missing
        order = self.order[column] = ascending(self.X[:, feature])
        values = self.X[:, feature].take(order[:n_present])
        is_cut = self.is_cut[column, : n_present + 1]
        if self.kind != "grid":
            is_cut[1:-1] = values[1:] > values[:-1]
        elif n_present:
            steps = grid(values[0], values[-1])
            positions = values.searchsorted(steps, side="right")
            self._grids[feature] = positions, steps
            is_cut[positions] = True
        self._first_key[column] = 2 * feature * (n_rows + 1) + 1
        if n_missing:
            self.order[column - 1] = np.roll(order, n_missing)
            self.is_cut[column - 1, n_missing:] = is_cut
            self._first_key[column - 1] = self._first_key[column] - 2 * n_missing - 1
            if self.kind != "grid" and n_present:
                is_cut[-1] = True  # present against missing

    def keys(self, column: np.ndarray | int, position: np.ndarray | int) -> np.ndarray:
        return self._first_key[column] + 2 * position

    def cuts(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The key, column and position of every cut, in the order that settles ties."""
        column, position = np.nonzero(self.is_cut)
        keys = self.keys(column, position)
        by_key = keys.argsort(kind="stable")
        return keys[by_key], column[by_key], position[by_key]

    def split(self, key: int) -> Split:
        """The question that makes the cut with this key."""
        n_rows = len(self.X)
        feature, n_below = divmod(key // 2, n_rows + 1)
        n_missing = self.n_missing.item(feature)
        # With none to learn from, missing values follow most of the rows.
        missing_left = key % 2 == 0 if n_missing else 2 * n_below >= n_rows
        if self.kind == "grid":
            positions, steps = self._grids[feature]
            return Split(feature, steps.item(positions.searchsorted(n_below)), missing_left)
        column = self._column.item(feature)
        threshold = self.X.item(self.order.item(column, n_below - 1), feature)
        if self.kind == "midpoint" and n_below < n_rows - n_missing:
            threshold = midpoint(threshold, self.X.item(self.order.item(column, n_below), feature))
        return Split(feature, threshold, missing_left)

    def first_key(self, rows: np.ndarray | None = None) -> int:
        """The lowest key, or NO_CUT. With row numbers, the lowest that parts those rows."""
        among = np.zeros(len(self.X), dtype=bool)
        if rows is not None:
            among[rows] = True
        best = NO_CUT
        for column, is_cut in enumerate(self.is_cut):
            start, stop = 0, len(is_cut)
            if rows is not None:
                places = np.flatnonzero(among.take(self.order[column]))
                start, stop = places[0] + 1, places[-1] + 1
            if is_cut[start:stop].any():
                best = min(best, int(self.keys(column, start + int(is_cut[start:stop].argmax()))))
            if best != NO_CUT and column in self._column:
                break
        return best
