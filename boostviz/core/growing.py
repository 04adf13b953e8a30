"""Grow a tree, one best cut at a time."""

import numpy as np

from boostviz.core.columns import NO_CUT, SortedColumns, Split, midpoint
from boostviz.core.criteria import heaviest
from boostviz.core.search import FindCut
from boostviz.core.stumps import constant
from boostviz.core.tree import Tree, goes_left


class TreeGrower:
    """Fits a tree to each set of sample weights.

    With `any_cut`, a cut that gains nothing is made in case the next level gains, as on XOR.
    """

    def __init__(
        self,
        columns: SortedColumns,
        find: FindCut,
        y: np.ndarray,
        n_classes: int,
        any_cut: bool,
        depth: int,
    ) -> None:
        self._columns, self._find, self._y = columns, find, y
        self._n_classes, self._any_cut, self._depth = n_classes, any_cut, depth

    def fit(self, weights: np.ndarray) -> tuple[Tree, np.ndarray]:
        """The tree, and 1 for each row it gets wrong."""
        X, y = self._columns.X, self._y
        queue = [(np.arange(len(y)), self._depth)]  # each node's rows, and the levels left below
        nodes, votes = [], np.empty(len(y), dtype=np.intp)
        for rows, levels in queue:
            own = weights[rows]
            totals = np.bincount(y[rows], own, self._n_classes).tolist()
            vote, mixed = heaviest(totals), levels and len(totals) - totals.count(0) > 1
            key = self._key(rows, own, levels) if mixed else NO_CUT
            if key == NO_CUT:
                nodes.append((-1, 0.0, False, -1, -1, vote))
                votes[rows] = vote
            else:
                split, left = self._divide(self._columns.split(key), rows)
                nodes.append((*split, len(queue), len(queue) + 1, vote))
                queue += [(rows.compress(left), levels - 1), (rows.compress(~left), levels - 1)]
        if len(nodes) == 1:
            return constant(X, y, weights)
        return Tree(*map(np.array, zip(*nodes, strict=True))), (votes != y).astype(float)

    def _key(self, rows: np.ndarray, own: np.ndarray, levels: int) -> int:
        weights = np.zeros(len(self._y))
        weights[rows] = own
        key, _ = self._find(weights)
        if key == NO_CUT and self._any_cut and levels > 1:
            return self._columns.first_key(rows)
        return key

    def _divide(self, split: Split, rows: np.ndarray) -> tuple[Split, np.ndarray]:
        """The split restated for this node's rows alone, and which of them go left."""
        feature, threshold, missing_left = split
        values = self._columns.X[:, feature][rows]
        low, high = values.compress(values <= threshold), values.compress(values > threshold)
        if len(low) and self._columns.kind != "grid":
            threshold = low.item(low.argmax())
            if len(high) and self._columns.kind == "midpoint":
                threshold = midpoint(threshold, high.item(high.argmin()))
        if len(low) + len(high) == len(values):
            missing_left = len(low) >= len(high)
        return Split(feature, threshold, missing_left), goes_left(values, threshold, missing_left)
