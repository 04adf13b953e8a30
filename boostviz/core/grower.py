"""Grow a stump or a tree for each round's sample weights, with the quickest splitter."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from boostviz.core.blocks import Blocks
from boostviz.core.columns import NO_CUT, SortedColumns, Split, Threads, midpoint
from boostviz.core.criteria import Impurity, error, exponential, heaviest
from boostviz.core.splitting import (
    BinarySplitter,
    FindCut,
    LeastSquaresSplitter,
    SmallBinarySplitter,
    Splitter,
    is_small,
)
from boostviz.core.tree import Stump, Tree, goes_left

CACHED_CELLS = 100_000
"""Small runs choose the same stumps again and again, so their mistakes are kept, up to this."""


class TreeParams(NamedTuple):
    """What kind of tree to grow."""

    thresholds: str
    impurity: Impurity
    depth: int
    least_weight: float


def growers(
    params: TreeParams,
    X: np.ndarray,
    y: np.ndarray,
    n_classes: int,
    one_vs_rest: bool,
    threads: Threads,
) -> Iterator["StumpGrower | TreeGrower"]:
    """A grower for each booster. They share one sorting of the table."""
    columns = SortedColumns(X, params.thresholds, threads)
    own_classes = 2 if one_vs_rest else n_classes
    any_cut = not params.least_weight
    binary = own_classes == 2 and params.impurity is error and any_cut
    small = binary and is_small(*columns.order.shape)
    blocks = None if small else Blocks(columns, y, n_classes)
    for positive in range(n_classes) if one_vs_rest else [None]:
        target = y if positive is None else (y == positive).astype(np.intp)
        find: FindCut
        if blocks is None:
            find = SmallBinarySplitter(columns, target).best
        elif binary:
            find = BinarySplitter(blocks, target, positive).best
        else:
            # Only under Real AdaBoost's smoothing can a cut score worse than no cut.
            forced = params.depth == 1 and params.impurity is exponential
            find = Splitter(
                blocks, target, positive, params.impurity, params.least_weight, forced
            ).best
        if params.depth == 1:
            yield StumpGrower(columns, find, target, own_classes, any_cut)
        else:
            yield TreeGrower(columns, find, target, own_classes, any_cut, params.depth)


def stump_votes(left: list[float], right: list[float], n_left: int, n_rows: int) -> tuple[int, int]:
    """The votes of two sides with these class weights.

    A grid threshold can leave a side without rows. With two classes that side votes against the
    other, as in Machine Learning in Action; with more it votes the same.
    """
    if 0 < n_left < n_rows:
        return heaviest(left), heaviest(right)
    vote = heaviest(left if n_left else right)
    other = 1 - vote if len(left) == 2 else vote
    return (vote, other) if n_left else (other, vote)


def constant(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> tuple[Tree, np.ndarray]:
    """The stump that sends every row left and votes for the heaviest class, and its mistakes."""
    vote = heaviest(np.bincount(y, weights).tolist())
    return Stump(0, _everything(X).threshold, vote, vote), (y != vote).astype(float)


def _everything(X: np.ndarray) -> Split:
    """A split that sends all these rows left."""
    return Split(0, float(np.nan_to_num(np.fmax.reduce(X[:, 0]))), True)


def sides_at(columns: SortedColumns, y: np.ndarray, key: int) -> tuple[np.ndarray, int]:
    """For each row twice its class, plus 1 if it is right of the cut; and how many are left."""
    feature, threshold, missing_left = columns.split(key)
    left = goes_left(columns.X[:, feature], threshold, missing_left)
    return 2 * y + ~left, int(np.count_nonzero(left))


def stump_at(
    columns: SortedColumns, y: np.ndarray, key: int, left_vote: int, right_vote: int
) -> tuple[Tree, np.ndarray]:
    """The stump with this cut and these votes, and its mistakes."""
    feature, threshold, missing_left = columns.split(key)
    left = goes_left(columns.X[:, feature], threshold, missing_left)
    wrong = y != right_vote
    wrong ^= left & (wrong ^ (y != left_vote))  # np.where, without its slow branches
    return Stump(feature, threshold, left_vote, right_vote, missing_left), wrong.astype(float)


class StumpGrower:
    """Fits the best stump to each set of sample weights.

    If no cut beats not splitting they all tie, and with `any_cut` the first of them is taken.
    """

    def __init__(
        self, columns: SortedColumns, find: FindCut, y: np.ndarray, n_classes: int, any_cut: bool
    ) -> None:
        self._X, self._find, self._y, self._n_classes = columns.X, find, y, n_classes
        self._fallback = columns.first_key() if any_cut else NO_CUT
        cached = lru_cache(CACHED_CELLS // len(y))
        self._sides_at = cached(partial(sides_at, columns, y))
        self._stump_at = cached(partial(stump_at, columns, y))

    def fit(self, weights: np.ndarray) -> tuple[Tree, np.ndarray]:
        """The stump, and 1 for each row it gets wrong."""
        key, left_vote = self._find(weights)
        if left_vote is not None:
            return self._stump_at(key, left_vote, 1 - left_vote)
        key = self._fallback if key == NO_CUT else key
        if key == NO_CUT:
            return constant(self._X, self._y, weights)
        sides, n_left = self._sides_at(key)
        sums = np.bincount(sides, weights, 2 * self._n_classes).tolist()
        return self._stump_at(key, *stump_votes(sums[::2], sums[1::2], n_left, len(sides)))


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
            nodes.append(_node(self._columns, key, rows, levels, queue, vote))
            if key == NO_CUT:
                votes[rows] = vote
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


class RegressionGrower:
    """Fits the tree of least squared error to each round's residuals. Its votes are all 0."""

    def __init__(self, columns: SortedColumns, depth: int, least_weight: float) -> None:
        self._columns, self._depth, self._least_weight = columns, depth, least_weight
        self._splitter = LeastSquaresSplitter(columns)

    def fit(self, targets: np.ndarray, weights: np.ndarray) -> tuple[Tree, np.ndarray]:
        """The tree, and the leaf of each row. Rows without weight have no part in it."""
        X, find = self._columns.X, partial(self._splitter.best_for, least=self._least_weight)
        if self._depth == 1 and weights.all():  # the rows need no dividing
            key = find(slice(None), targets, weights)
            splits = [] if key == NO_CUT else [self._columns.split(key)]
        else:
            queue, nodes, splits = [(np.flatnonzero(weights), self._depth)], [], []
            for rows, levels in queue:
                key = find(rows, targets[rows], weights[rows]) if levels else NO_CUT
                nodes.append(_node(self._columns, key, rows, levels, queue, vote=0))
            splits = [Split(*node[:3]) for node in nodes if node[0] >= 0]
        if len(splits) > 1:
            tree = Tree(*map(np.array, zip(*nodes, strict=True)))
        else:
            feature, threshold, missing_left = splits[0] if splits else _everything(X)
            tree = Stump(feature, threshold, 0, 0, missing_left)
        return tree, tree.leaves(X)


def _node(
    columns: SortedColumns,
    key: int,
    rows: np.ndarray,
    levels: int,
    queue: list[tuple[np.ndarray, int]],
    vote: int,
) -> tuple:
    """One entry of each of a Tree's arrays. A split's two sides join the queue."""
    if key == NO_CUT:
        return -1, 0.0, False, -1, -1, vote
    split, left = _divide(columns, columns.split(key), rows)
    queue += [(rows.compress(left), levels - 1), (rows.compress(~left), levels - 1)]
    return *split, len(queue) - 2, len(queue) - 1, vote


def _divide(columns: SortedColumns, split: Split, rows: np.ndarray) -> tuple[Split, np.ndarray]:
    """The split restated for this node's rows alone, and which of them go left."""
    feature, threshold, missing_left = split
    values = columns.X[:, feature][rows]
    low, high = values.compress(values <= threshold), values.compress(values > threshold)
    if len(low) and columns.kind != "grid":
        threshold = low.item(low.argmax())
        if len(high) and columns.kind == "midpoint":
            threshold = midpoint(threshold, high.item(high.argmin()))
    if len(low) + len(high) == len(values):
        missing_left = len(low) >= len(high)
    return Split(feature, threshold, missing_left), goes_left(values, threshold, missing_left)
