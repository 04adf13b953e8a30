"""Turn the best cuts into stumps and trees."""

import numpy as np

from boostviz.core.columns import NO_CUT, SortedColumns, Split, midpoint
from boostviz.core.criteria import Impurity, heaviest
from boostviz.core.search import Search
from boostviz.core.tree import Tree, goes_left


def stump_votes(sides: np.ndarray, is_empty: np.ndarray) -> np.ndarray:
    """The votes (2, ...) for class weights (classes, 2, ...) on the left and the right.

    A grid threshold can leave a side without rows. With two classes that side votes against the
    other, as in Machine Learning in Action; with more it votes the same.
    """
    votes = heaviest(sides)
    return np.where(is_empty, 1 - votes[::-1] if len(sides) == 2 else votes[::-1], votes)


class TreeGrower:
    """Fits the best tree to each set of sample weights, a level at a time."""

    def __init__(
        self, columns: SortedColumns, y: np.ndarray, n_classes: int, impurity: Impurity, depth: int
    ) -> None:
        self.columns = columns
        self.y = y
        self.n_classes = n_classes
        self.depth = depth
        self.search = Search(columns, y, n_classes, impurity)

    def __call__(self, weights: np.ndarray) -> tuple[Tree, np.ndarray]:
        """The tree, and which rows it gets wrong."""
        tree = self._stump(weights) if self.depth == 1 else self._tree(weights)
        return tree, tree.predict(self.columns.X) != self.y

    def _class_weights(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return np.bincount(self.y[rows], weights[rows], self.n_classes)

    def _constant(self, weights: np.ndarray) -> Tree:
        vote = int(heaviest(np.bincount(self.y, weights, self.n_classes)))
        return Tree.stump(0, float(np.nan_to_num(self.columns.X[0, 0])), vote, vote)

    def _stump(self, weights: np.ndarray) -> Tree:
        (key,) = self.search.best_keys(weights[:, None])
        key = self.columns.first_key() if key == NO_CUT else key
        if key == NO_CUT:
            return self._constant(weights)
        feature, threshold, missing_left = self.columns.split(key)
        left = goes_left(self.columns.X[:, feature], threshold, missing_left)
        sides = np.stack([self._class_weights(side, weights) for side in (left, ~left)], axis=1)
        left_vote, right_vote = stump_votes(sides, np.array([not left.any(), left.all()]))
        return Tree.stump(feature, threshold, left_vote, right_vote, missing_left)

    def _tree(self, weights: np.ndarray) -> Tree:
        nodes: list[list] = []
        level = [np.ones(len(weights), dtype=bool)]
        for depth in range(self.depth + 1):
            below: list[np.ndarray] = []
            first_child = len(nodes) + len(level)
            for rows in level:
                totals = self._class_weights(rows, weights)
                nodes.append([-1, 0.0, False, -1, -1, heaviest(totals)])
                if depth == self.depth or np.count_nonzero(totals) < 2:
                    continue
                (key,) = self.search.best_keys((weights * rows)[:, None])
                if key == NO_CUT and depth + 1 < self.depth:
                    key = self.columns.first_key(rows)
                if key != NO_CUT:
                    split = self._centred(self.columns.split(key), rows)
                    left = goes_left(self.columns.X[:, split.feature], *split[1:])
                    child = first_child + len(below)
                    nodes[-1][:5] = *split, child, child + 1
                    below += [rows & left, rows & ~left]
            level = below
        if len(nodes) == 1:
            return self._constant(weights)
        return Tree(*map(np.array, zip(*nodes, strict=True)))

    def _centred(self, split: Split, rows: np.ndarray) -> Split:
        feature, threshold, missing_left = split
        values = self.columns.X[rows, feature]
        low, high = values[values <= threshold], values[values > threshold]
        if self.columns.kind == "midpoint" and len(low) and len(high):
            threshold = midpoint(low.max(), high.min())
        if len(low) + len(high) == len(values):
            missing_left = len(low) >= len(high)
        return Split(feature, threshold, missing_left)
