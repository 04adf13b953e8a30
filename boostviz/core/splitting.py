"""Find the best cut for a set of sample weights.

`Splitter` serves any criterion and any number of classes. The weighted error between two classes
needs only one running sum, and has two quicker splitters. Count class 1's weights as positive and
class 0's as negative. With S the sum left of a cut and T the sum of all, call S − T/2 the cut's
lean. Voting 1 on the left and 0 on the right has error W/2 − lean, the opposite votes W/2 + lean,
and not splitting W/2 − |T|/2. So the best cut leans furthest, and its direction gives the votes.
"""

from collections.abc import Callable

import numpy as np

from boostviz.core.blocks import Blocks, running_sums
from boostviz.core.columns import NO_CUT, SortedColumns
from boostviz.core.criteria import ROUNDING, TIE, Impurity, gini, lowest_score, split_score

FindCut = Callable[[np.ndarray], tuple[int, int | None]]
"""Sample weights -> the best cut's key, or NO_CUT if none beats not splitting; and its left
side's vote, where the search already knows that the right side votes the other way."""

SCAN_CELLS = 500_000
"""Blocks are scanned in batches of this size, so memory stays flat when few are ruled out."""


class Splitter:
    """Gives the answer of scoring every cut, but scans only blocks that could hold the winner.

    Each side of a cut must weigh at least `least_weight`. With `forced`, the best cut is wanted
    even if it scores worse than not splitting.
    """

    def __init__(
        self,
        blocks: Blocks,
        y: np.ndarray,
        positive: int | None,
        impurity: Impurity,
        least_weight: float,
        forced: bool,
    ) -> None:
        self._blocks, self._y, self._positive = blocks, y, positive
        self._impurity, self._least_weight, self._forced = impurity, least_weight, forced
        self._starts_at_cut = blocks.is_cut[:, 0].copy()

    def best(self, weights: np.ndarray) -> tuple[int, int | None]:
        blocks = self._blocks
        within = self._weigh(weights)
        total = blocks.total(within)
        left = blocks.before(within, total)
        total = total[:, None]
        keys, edges = blocks.key, split_score(self._impurity, left, total)
        unsplit = np.inf if self._forced else edges.item(0)  # nothing is left of the first block
        scores = np.where(self._allowed(self._starts_at_cut, left, total), edges, np.inf)
        if blocks.width > 1:
            bounds = np.minimum(self._lowest(weights, left, within, total), edges)
            np.minimum(bounds[:-1], edges[1:], out=bounds[:-1])
            limit = min(scores.min() + TIE, unsplit - ROUNDING)
            hopeful, near = np.flatnonzero((bounds <= limit) & blocks.is_open), scores <= limit
            found = [(keys[near], scores[near])]
            step = max(SCAN_CELLS // (blocks.width * len(left)), 1)
            for i in range(0, len(hopeful), step):
                found.append(self._scan(hopeful[i : i + step], weights, left, total))
            keys, scores = map(np.concatenate, zip(*found, strict=True))
        limit = scores.item(scores.argmin()) + TIE if len(scores) else np.inf
        return (min(keys[scores <= limit].tolist()) if limit < unsplit else NO_CUT), None

    def _weigh(self, weights: np.ndarray) -> np.ndarray:
        """Each class's weight in each block."""
        return self._blocks.weigh(weights, self._positive)

    def _by_class(self, weights: np.ndarray, rows: np.ndarray, n_classes: int) -> np.ndarray:
        """Each class's weight in each of these rows."""
        return (self._y.take(rows) == np.arange(n_classes)[:, None, None]) * weights.take(rows)

    def _lowest(
        self, weights: np.ndarray, left: np.ndarray, within: np.ndarray, total: np.ndarray
    ) -> np.ndarray:
        return lowest_score(self._impurity, left, within, total)

    def _allowed(self, is_cut: np.ndarray, left: np.ndarray, total: np.ndarray) -> np.ndarray:
        if not self._least_weight:
            return is_cut
        side = left.sum(axis=0)
        return is_cut & (np.minimum(side, total.sum() - side) >= self._least_weight - TIE)

    def _scan(
        self, chosen: np.ndarray, weights: np.ndarray, left: np.ndarray, total: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The keys and scores of the best cuts in these blocks."""
        rows = self._blocks.rows.take(chosen, axis=0).astype(np.intp)
        sums = self._by_class(weights, rows, len(left))
        sums[:, :, 0] = left.take(chosen, axis=1)
        left, total = running_sums(sums), total[:, None]
        allowed = self._allowed(self._blocks.is_cut.take(chosen, axis=0), left, total)
        scores = np.where(allowed, split_score(self._impurity, left, total), np.inf)
        block, place = np.nonzero(allowed & (scores <= scores.min() + TIE))
        return self._blocks.key[chosen[block]] + 2 * place, scores[block, place]


class LeastSquaresSplitter(Splitter):
    """A least-squares cut is a Gini cut, where each row belongs partly to both of two classes.

    With targets t scaled into 0…1, a row of weight w has the class weights w (1 − t) and w t. If
    the left side has weight W, and S is its weighted sum of t − mean, the cut lowers the Gini sum
    by 2 S² / (W (1 − W)).
    """

    def __init__(self, columns: SortedColumns) -> None:
        one_class = np.zeros(columns.order.shape[1], dtype=np.intp)
        super().__init__(Blocks(columns, one_class, 1), one_class, None, gini, 0.0, False)
        self._weighed: tuple[np.ndarray | None, np.ndarray] = None, one_class

    def best_for(
        self, rows: np.ndarray | slice, targets: np.ndarray, weights: np.ndarray, least: float
    ) -> int:
        """The key of the best cut of these rows, each side of which must weigh `least`."""
        total, low, high = weights.sum(), targets.min(), targets.max()
        if not high - low > ROUNDING * max(high, -low):
            return NO_CUT
        both, self._least_weight = np.zeros((2, len(self._y))), least / total
        upper = weights * ((targets - low) / ((high - low) * total))
        both[0, rows], both[1, rows] = weights / total - upper, upper
        if weights is not self._weighed[0]:  # a stump's are the same in every round
            self._weighed = weights, self._blocks.weigh(both[0] + both[1])[0]
        return self.best(both)[0]

    def _weigh(self, weights: np.ndarray) -> np.ndarray:
        (upper,) = self._blocks.weigh(weights[1])
        return np.array([self._weighed[1] - upper, upper])

    def _by_class(self, weights: np.ndarray, rows: np.ndarray, n_classes: int) -> np.ndarray:
        return weights.take(rows, axis=1)

    def _lowest(
        self, weights: np.ndarray, left: np.ndarray, within: np.ndarray, total: np.ndarray
    ) -> np.ndarray:
        """At best, a cut takes all of a block's rows above the mean, or all those below it."""
        mean = total.item(1)
        before, inside, of_rows = (
            own[1] * (1 - mean) - own[0] * mean for own in (left, within, weights)
        )
        (spread,) = self._blocks.weigh(np.abs(of_rows))
        reach = np.abs(before + inside / 2) + spread / 2
        first, last = left.sum(axis=0), left.sum(axis=0) + within.sum(axis=0)
        sides = np.minimum(first * (1 - first), last * (1 - last))
        return 2 * (mean * (1 - mean) - reach**2 / np.maximum(sides, 1e-300))


def is_small(n_columns: int, n_rows: int) -> bool:
    """Whether scanning every cut is quicker than ruling blocks out. Fitted to timings."""
    return n_rows <= 500 or n_rows * n_columns <= 12_000


class SmallBinarySplitter:
    """For small tables: every cut, in as few numpy calls as possible."""

    def __init__(self, columns: SortedColumns, y: np.ndarray) -> None:
        n_columns, n_rows = columns.order.shape
        self._sign = 2.0 * y - 1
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
        self._terms[-1] = start = np.add.reduce(self._signed) / -2
        self._terms.take(self._order, None, self._sums, "clip")
        np.add.accumulate(self._pairs, 1, None, self._pairs)
        lean = self._sums[self._cuts]
        size = np.abs(lean)
        limit = size.item(size.argmax()) - TIE
        if limit <= abs(start):
            return NO_CUT, None
        winner = (size >= limit).argmax()
        return self._keys.item(winner), int(lean.item(winner) > 0)


class BinarySplitter:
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
