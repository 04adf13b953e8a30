"""Find each node's best cut."""

import numpy as np

from boostviz.core.columns import NO_CUT, SortedColumns
from boostviz.core.criteria import TIE, Impurity, split_score


def left_weights(
    columns: SortedColumns, class_weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The key of every cut, and the class weights (classes, cuts) on its left."""
    column, position = np.nonzero(columns.is_cut)
    sums = np.zeros((len(class_weights), *columns.is_cut.shape))
    class_weights[:, columns.order].cumsum(axis=2, out=sums[:, :, 1:])
    return columns.keys(column, position), sums[:, column, position]


class Search:
    def __init__(
        self, columns: SortedColumns, y: np.ndarray, n_classes: int, impurity: Impurity
    ) -> None:
        self.columns = columns
        self.in_class = y == np.arange(n_classes)[:, None]
        self.impurity = impurity

    def best_keys(self, weights: np.ndarray) -> list[int]:
        """The best key for each column of `weights` (rows, nodes)."""
        best = []
        for node_weights in weights.T:
            class_weights = self.in_class * node_weights
            keys, left = left_weights(self.columns, class_weights)
            total = class_weights.sum(axis=1, keepdims=True)
            scores = split_score(self.impurity, left, total)
            limit = scores.min(initial=np.inf) + TIE
            gains = limit < split_score(self.impurity, 0 * total, total)[0]
            best.append(int(keys[scores <= limit].min()) if gains else NO_CUT)
        return best
