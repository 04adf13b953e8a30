"""Turn the best cuts into stumps and trees."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from boostviz.core.blocks import Blocks, block_width
from boostviz.core.columns import NO_CUT, SortedColumns, Split, midpoint
from boostviz.core.criteria import Impurity, error, exponential, heaviest
from boostviz.core.search import Search
from boostviz.core.signed import SignedScan, SignedSearch
from boostviz.core.threads import Threads
from boostviz.core.tree import Stump, Tree, goes_left

AnySearch = Search | SignedScan | SignedSearch

REMEMBERED_CELLS = 100_000
"""Small runs choose the same stumps again and again, so their mistakes are kept, up to this."""


def growers(
    X: np.ndarray,
    y: np.ndarray,
    n_classes: int,
    one_vs_rest: bool,
    thresholds: str,
    impurity: Impurity,
    depth: int,
    threads: Threads,
) -> Iterator["StumpGrower | TreeGrower"]:
    """A grower for each chain of rounds. They share one sorting of the table."""
    columns = SortedColumns(X, thresholds, threads)
    chain_classes = 2 if one_vs_rest else n_classes
    signed = chain_classes == 2 and impurity is error
    small = signed and block_width(*columns.order.T.shape) == 1
    blocks = None if small else Blocks(columns, y, n_classes, threads)
    for positive in range(n_classes) if one_vs_rest else [None]:
        target = y if positive is None else (y == positive).astype(np.intp)
        search: AnySearch
        if blocks is None:
            search = SignedScan(columns, target)
        elif signed:
            search = SignedSearch(blocks, target, positive)
        else:
            # Only under Real AdaBoost's smoothing can a cut score worse than no cut.
            forced = depth == 1 and impurity is exponential
            search = Search(blocks, target, positive, impurity, forced)
        if depth == 1:
            yield StumpGrower(columns, search, target, chain_classes)
        else:
            yield TreeGrower(columns, search, target, chain_classes, depth)


def stump_votes(sides: np.ndarray, is_empty: np.ndarray) -> np.ndarray:
    """The votes (2, ...) for class weights (classes, 2, ...) on the left and the right.

    A grid threshold can leave a side without rows. With two classes that side votes against the
    other, as in Machine Learning in Action; with more it votes the same.
    """
    votes = heaviest(sides)
    return np.where(is_empty, 1 - votes[::-1] if len(sides) == 2 else votes[::-1], votes)


def constant(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> tuple[Tree, np.ndarray]:
    """The stump that votes for the heaviest class on both sides, and its mistakes."""
    vote = int(heaviest(np.bincount(y, weights)))
    return Stump(0, float(np.nan_to_num(X[0, 0])), vote, vote), (y != vote).astype(float)


def opposed(
    columns: SortedColumns, is_second: np.ndarray, key: int, left_vote: int
) -> tuple[Tree, np.ndarray]:
    """The two-class stump at this cut whose sides vote differently, and its mistakes."""
    feature, threshold, missing_left = columns.split(key)
    left = goes_left(columns.X[:, feature], threshold, missing_left)
    wrong = left != is_second if left_vote else left == is_second
    return Stump(feature, threshold, left_vote, 1 - left_vote, missing_left), wrong.astype(float)


class StumpGrower:
    """Fits the best stump to each set of sample weights."""

    def __init__(
        self, columns: SortedColumns, search: AnySearch, y: np.ndarray, n_classes: int
    ) -> None:
        self._columns, self._search, self._y, self._n_classes = columns, search, y, n_classes
        self._opposed = lru_cache(REMEMBERED_CELLS // len(y))(partial(opposed, columns, y == 1))

    def fit(self, weights: np.ndarray) -> tuple[Tree, np.ndarray]:
        """The stump, and 1 for each row it gets wrong."""
        key, left_vote = self._search.best(weights)
        if left_vote is not None:
            return self._opposed(key, left_vote)
        X, y = self._columns.X, self._y
        if key == NO_CUT:  # then every cut ties
            key = self._columns.first_key()
        if key == NO_CUT:
            return constant(X, y, weights)
        feature, threshold, missing_left = self._columns.split(key)
        right = ~goes_left(X[:, feature], threshold, missing_left)
        sides = np.bincount(2 * y + right, weights, 2 * self._n_classes).reshape(-1, 2)
        n_right = np.count_nonzero(right)
        votes = stump_votes(sides, np.array([n_right == len(y), n_right == 0]))
        stump = Stump(feature, threshold, votes.item(0), votes.item(1), missing_left)
        return stump, (votes.take(right) != y).astype(float)


class TreeGrower:
    """Fits a tree to each set of sample weights, splitting each node at its best cut."""

    def __init__(
        self, columns: SortedColumns, search: AnySearch, y: np.ndarray, n_classes: int, depth: int
    ) -> None:
        self._columns, self._search, self._y = columns, search, y
        self._n_classes, self._depth = n_classes, depth

    def fit(self, weights: np.ndarray) -> tuple[Tree, np.ndarray]:
        """The tree, and 1 for each row it gets wrong."""
        X, y = self._columns.X, self._y
        queue = [(np.arange(len(y)), self._depth)]  # each node's rows, and the levels left below
        nodes, totals, leaves = [], [], np.empty(len(y), dtype=np.intp)
        for node, (rows, levels) in enumerate(queue):
            own = weights[rows]
            totals.append(np.bincount(y[rows], own, self._n_classes))
            mixed = levels and np.count_nonzero(totals[-1]) > 1
            key = self._key(rows, own, levels) if mixed else NO_CUT
            if key == NO_CUT:
                nodes.append((-1, 0.0, False, -1, -1))
                leaves[rows] = node
            else:
                split, left = self._divide(self._columns.split(key), rows)
                nodes.append((*split, len(queue), len(queue) + 1))
                queue += [(rows.compress(left), levels - 1), (rows.compress(~left), levels - 1)]
        if len(nodes) == 1:
            return constant(X, y, weights)
        votes = heaviest(np.array(totals).T)
        tree = Tree(*[*map(np.array, zip(*nodes, strict=True)), votes])
        return tree, (votes[leaves] != y).astype(float)

    def _key(self, rows: np.ndarray, own: np.ndarray, levels: int) -> int:
        weights = np.zeros(len(self._y))
        weights[rows] = own
        key, _ = self._search.best(weights)
        # A cut that gains nothing may let the next level gain, as on XOR.
        return self._columns.first_key(rows) if key == NO_CUT and levels > 1 else key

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
