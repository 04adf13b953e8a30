"""Find the cut of least weighted error between two classes, from one running sum.

Count class 1's weights as positive and class 0's as negative. With S the sum left of a cut and
T the sum of all, call S − T/2 the cut's lean. Voting 1 on the left and 0 on the right has error
W/2 − lean, the opposite votes W/2 + lean, and not splitting W/2 − |T|/2. So the best cut is the
one that leans furthest, and the direction gives its votes.
"""

import numpy as np

from boostviz.core.arithmetic import arithmetic_for
from boostviz.core.blocks import Blocks, running_sums
from boostviz.core.columns import NO_CUT, SortedColumns
from boostviz.core.criteria import ROUNDING, TIE


def is_small(n_columns: int, n_rows: int) -> bool:
    """Whether scanning every cut is quicker than ruling blocks out. Fitted to timings."""
    return n_rows <= 500 or n_rows * n_columns <= 12_000


class SignedScan:
    """For small tables: every cut, in as few numpy calls as possible."""

    def __init__(self, columns: SortedColumns, y: np.ndarray) -> None:
        n_columns, n_rows = columns.order.shape
        self._sign = 2.0 * y - 1
        self._dot = arithmetic_for(n_rows).dot
        self._keys, column, position = columns.cuts()
        # Each column sums −T/2, which is kept after the signed weights, and then its rows.
        self._terms = np.empty(n_rows + 1)
        self._signed = self._terms[:-1]
        # Running sums are the slow step, and numpy does two at once as one of complex numbers.
        # So the columns lie side by side in pairs: (pairs, places, 2).
        order = np.full((n_columns + n_columns % 2, n_rows + 1), n_rows)
        order[:n_columns, 1:] = columns.order
        self._order = order.reshape(-1, 2, n_rows + 1).transpose(0, 2, 1).ravel()
        self._cuts = 2 * (column // 2 * (n_rows + 1) + position) + column % 2
        self._sums = np.empty(order.size)
        self._pairs = self._sums.view(np.complex128).reshape(-1, n_rows + 1)

    def best(self, weights: np.ndarray) -> tuple[int, int | None]:
        if not len(self._keys):
            return NO_CUT, None
        np.multiply(weights, self._sign, self._signed)
        self._terms[-1] = start = self._dot(weights, self._sign) / -2
        self._terms.take(self._order, None, self._sums, "clip")
        np.add.accumulate(self._pairs, 1, None, self._pairs)
        lean = self._sums[self._cuts]
        size = np.abs(lean)
        limit = size.item(size.argmax()) - TIE
        if limit <= abs(start):
            return NO_CUT, None
        winner = (size >= limit).argmax()
        return self._keys.item(winner), int(lean.item(winner) > 0)


class SignedSearch:
    """For large tables: the same answer from only the blocks that could hold it."""

    def __init__(self, blocks: Blocks, y: np.ndarray, positive: int | None) -> None:
        self._blocks, self._positive = blocks, positive
        self._sign = 2.0 * y - 1
        self._open = blocks.is_open.astype(float)

    def best(self, weights: np.ndarray) -> tuple[int, int | None]:
        blocks = self._blocks
        within = blocks.weigh(weights, self._positive)
        signed = within[1] - within[0]
        total = blocks.total(signed)
        half = float(total) / 2
        start = blocks.before(signed, total)
        start -= half
        # Inside a block the lean can rise by its positive weight, or fall by its negative.
        within *= self._open
        reach = np.maximum(within[1] + start, within[0] - start)
        size = np.abs(start)
        limit = max(size.item(size.argmax()) - TIE, abs(half) + ROUNDING)
        (hopeful,) = (reach >= limit).nonzero()
        if not len(hopeful):
            return NO_CUT, None

        rows = blocks.rows.take(hopeful, axis=0).astype(np.intp)
        lean = weights.take(rows)
        lean *= self._sign.take(rows)
        lean[:, 0] = start.take(hopeful)
        lean = running_sums(lean)
        size = np.abs(lean)
        size *= blocks.is_cut.take(hopeful, axis=0)
        limit = size.item(size.argmax()) - TIE
        if limit <= abs(half):
            return NO_CUT, None
        (tied,) = (size.ravel() >= limit).nonzero()
        if len(tied) > 1:
            block, place = np.divmod(tied, blocks.width)
            tied = tied[(blocks.key[hopeful[block]] + 2 * place).argmin(keepdims=True)]
        winner = tied.item()
        key = blocks.key.item(hopeful.item(winner // blocks.width)) + 2 * (winner % blocks.width)
        return key, int(lean.item(winner) > 0)
