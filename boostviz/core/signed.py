"""Find the cut of least weighted error between two classes, from one running sum.

Count class 1's weights as positive and class 0's as negative. With S the sum left of a cut and
T the sum of all, call S − T/2 the cut's lean. Voting 1 on the left and 0 on the right has error
W/2 − lean, the opposite votes W/2 + lean, and not splitting W/2 − |T|/2. So the best cut is the
one that leans furthest, and the direction gives its votes.
"""

import numpy as np

from boostviz.core.blocks import Blocks
from boostviz.core.columns import NO_CUT, SortedColumns
from boostviz.core.criteria import ROUNDING, TIE


class SignedScan:
    """For small tables: every cut, in as few numpy calls as possible."""

    def __init__(self, columns: SortedColumns, y: np.ndarray) -> None:
        n_columns, n_rows = columns.order.shape
        self._sign = 2.0 * y - 1
        self._terms = np.empty(n_rows + 1)  # each row's signed weight, then −T/2
        self._signed = self._terms[:-1]
        self._order = np.column_stack([np.full(n_columns, n_rows), columns.order])
        keys, column, position = columns.cuts()
        self._keys = keys
        self._cuts = column * (n_rows + 1) + position

    def best(self, weights: np.ndarray) -> tuple[int, int | None]:
        """The best cut's key and left vote, or NO_CUT if none beats not splitting."""
        if not len(self._keys):
            return NO_CUT, None
        np.multiply(weights, self._sign, self._signed)
        half = float(weights.dot(self._sign)) / 2
        self._terms[-1] = -half
        lean = np.add.accumulate(self._terms[self._order], 1).take(self._cuts)
        size = np.abs(lean)
        limit = size.item(size.argmax()) - TIE
        if limit <= abs(half):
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
        """The best cut's key and left vote, or NO_CUT if none beats not splitting."""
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
        np.add.accumulate(lean, 1, out=lean)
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
