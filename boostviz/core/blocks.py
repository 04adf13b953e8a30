"""Cut each sorted column into blocks, and weigh them all with one sparse product.

A search then knows the exact score where each block starts and a bound inside it, and need
look at the rows of only the few blocks that could hold the best cut.
"""

from functools import lru_cache, partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csc_array, csr_array

from boostviz.core.columns import SortedColumns

SMALL_TABLE = 16_000
"""Up to this many cells × classes, scoring every cut is quicker than ruling blocks out."""
SMALL_PRODUCT = 250_000
"""A matrix product of more multiplications than this wakes BLAS's threads."""
GROUP_CELLS = 600_000
"""Columns are weighed in groups of about this size, which share their ones and stay in cache."""


def block_width(n_rows: int, n_columns: int, n_classes: int) -> int:
    """Narrow blocks have tight bounds, but there are more of them. Fitted to timings."""
    if n_rows * n_columns * n_classes <= SMALL_TABLE:
        return 1
    return max(round(0.15 * n_rows**0.63), min(n_rows // 8, 18), 2)


def block_starts(is_cut: np.ndarray, width: int) -> np.ndarray:
    """Both ends of the column, and the nearest cut on either side of each multiple of `width`.

    So a block is either at most `width` rows long or has no cut inside.
    """
    starts = is_cut.copy()
    starts[[0, -1]] = True
    cuts, marks = np.flatnonzero(starts), np.arange(0, len(is_cut), width)
    if width == 1:
        return cuts
    after = cuts.searchsorted(marks)
    before = after - (cuts[after] > marks)
    return np.unique(np.concatenate([cuts[before], cuts[after], cuts[-1:]]))


@lru_cache(8)
def _triangle(width: int) -> np.ndarray:
    return np.triu(np.ones((width, width)))


def running_sums(terms: np.ndarray) -> np.ndarray:
    """Along the last axis of (..., blocks, width). For narrow blocks a product is far quicker."""
    n_blocks, width = terms.shape[-2:]
    if width <= 40 and n_blocks * width**2 <= SMALL_PRODUCT:
        return terms @ _triangle(width)
    return terms.cumsum(axis=-1)


class Blocks:
    """The blocks of all columns in one list. Each column ends with an empty block.

    Attributes:
        key: (blocks,) the key of the cut at the block's start. Each further row adds 2.
        is_cut: (blocks, width) whether there is a cut after 0, 1, … of the block's rows.
        rows: (blocks, width) the row before each of those places; the first is a filler.
        is_open: (blocks,) whether there is a cut past the start.
    """

    def __init__(self, columns: SortedColumns, y: np.ndarray, n_classes: int) -> None:
        threads, (n_columns, n_rows) = columns.threads, columns.order.shape
        self.width = block_width(n_rows, n_columns, n_classes)
        self._n_classes, self._y, self._threads = n_classes, y, threads
        starts = [block_starts(is_cut, self.width) for is_cut in columns.is_cut]
        self._counts = np.array([len(start) for start in starts])
        self._last = self._counts.cumsum() - 1
        self._first = self._last - self._counts + 1
        self.key = columns.keys(np.arange(n_columns).repeat(self._counts), np.concatenate(starts))

        lengths = [np.diff(start, append=n_rows) for start in starts]
        self.rows = np.empty((len(self.key), self.width), dtype=np.min_scalar_type(n_rows))
        self.is_cut = np.arange(self.width) < np.concatenate(lengths).clip(1)[:, None]
        for column, start in enumerate(starts):
            own = slice(self._first[column], self._last[column] + 1)
            self.rows[own] = self._windows(columns.order[column], 1, self.rows.dtype)[start]
            self.is_cut[own] &= self._windows(columns.is_cut[column], 0, bool)[start]
        self.is_open = self.is_cut[:, 1:].any(axis=1)

        # A block with most of a column's rows (the zeros of a one-hot feature) is left out of
        # the product. Its weight is what the other blocks leave of the total.
        bulk = np.array([n.argmax() if 2 * n.max() > n_rows else -1 for n in lengths])
        self._has_bulk = np.flatnonzero(bulk >= 0)
        self._bulk = (self._first + bulk)[self._has_bulk]
        n_groups = min(max(threads.number, n_rows * n_columns // GROUP_CELLS), n_columns)
        groups = np.array_split(np.arange(n_columns), n_groups)
        matrix = partial(
            self._matrix, columns.order, lengths, bulk, np.ones(n_rows * len(groups[0]))
        )
        self._matrices = list(threads.map(matrix, groups))

    def _windows(self, values: np.ndarray, shift: int, dtype: np.dtype | type) -> np.ndarray:
        padded = np.zeros(shift + len(values) + self.width, dtype=dtype)
        padded[shift : shift + len(values)] = values
        return sliding_window_view(padded, self.width) if self.width > 1 else padded[:, None]

    def _matrix(
        self,
        order: np.ndarray,
        lengths: list[np.ndarray],
        bulk: np.ndarray,
        ones: np.ndarray,
        group: np.ndarray,
    ) -> csc_array | csr_array:
        """(classes × blocks, rows) for a group of columns: 1 where the row is in that block."""
        n_rows, n_blocks = order.shape[1], int(self._counts[group].sum())
        largest = max(n_rows * len(group), self._n_classes * n_blocks)
        index = np.int32 if largest < 2**31 else np.int64
        block_of = np.empty((len(group), n_rows), dtype=index)
        for blocks, column in zip(block_of, group, strict=True):
            numbers = np.arange(self._first[column], self._last[column] + 1, dtype=index)
            numbers -= self._first[group[0]]
            numbers[bulk[column]] = -1
            blocks[order[column]] = numbers.repeat(lengths[column])
        kept = block_of >= 0
        block_of += (self._y * n_blocks).astype(index)
        entries = block_of.T.ravel() if kept.all() else block_of.T[kept.T]
        ends = np.zeros(n_rows + 1, dtype=index)
        kept.sum(axis=0, dtype=index).cumsum(out=ends[1:])
        shape = self._n_classes * n_blocks, n_rows
        matrix = csc_array((ones[: len(entries)], entries, ends), shape)
        # This form's product visits every row, which is a waste where most have no entry.
        return matrix.tocsr() if 2 * len(entries) < kept.size else matrix

    def weigh(self, weights: np.ndarray, positive: int | None = None) -> np.ndarray:
        """Each class's weight in each block: (classes, blocks).

        With `positive` there are two classes: the rest, and that one.
        """
        if len(self._matrices) == 1:
            sums = (self._matrices[0] @ weights).reshape(self._n_classes, -1)
        else:
            parts = self._threads.map(lambda matrix: matrix @ weights, self._matrices)
            sums = np.hstack([part.reshape(self._n_classes, -1) for part in parts])
        if len(self._bulk):
            total = np.bincount(self._y, weights, self._n_classes)[:, None]
            others = np.add.reduceat(sums, self._first, axis=1)[:, self._has_bulk]
            sums[:, self._bulk] = np.maximum(total - others, 0)
        if positive is not None:
            return np.array([sums.sum(axis=0) - sums[positive], sums[positive]])
        return sums

    def total(self, sums: np.ndarray) -> np.ndarray:
        """The sum over any one column of `sums` (..., blocks)."""
        return np.add.reduce(sums[..., : self._counts[0]], axis=-1)

    def before(self, sums: np.ndarray, total: np.ndarray) -> np.ndarray:
        """For each block, the sum of `sums` (..., blocks) over its column's earlier blocks."""
        running = np.empty_like(sums)
        running[..., 1:] = sums[..., :-1]
        running.T[self._first] = -total  # keeps the sum small, and so its rounding errors
        np.add.accumulate(running, axis=-1, out=running)
        running -= running.take(self._first, axis=-1).repeat(self._counts, axis=-1)
        return running
