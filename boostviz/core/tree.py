"""A decision tree as flat arrays. A stump is a tree of three nodes."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def goes_left(values: Any, threshold: Any, missing_left: Any) -> np.ndarray:
    """Which values go left: those at or below the threshold, and NaN if `missing_left`.

    `threshold` and `missing_left` are scalars, or arrays with one entry per value.
    """
    if isinstance(missing_left, np.ndarray):
        return (values <= threshold) | (np.isnan(values) & missing_left)
    # NaN fails every comparison, so "not above" sends it left and "at or below" sends it right.
    return np.logical_not(values > threshold) if missing_left else values <= threshold


def before_rounding(thresholds: np.ndarray) -> np.ndarray:
    """The largest values that go left, in a library that first rounds each to 32 bits."""
    left = thresholds.astype(np.float32)
    left = np.where(left > thresholds, np.nextafter(left, np.float32(-np.inf)), left)
    between = (left.astype(float) + np.nextafter(left, np.float32(np.inf))) / 2
    return np.where(between.astype(np.float32) == left, between, np.nextafter(between, -np.inf))


def read_only(values: Any, dtype: type | None = None) -> np.ndarray:
    array = np.asarray(values, dtype=dtype).view()
    array.setflags(write=False)
    return array


@dataclass(frozen=True, eq=False)
class Tree:
    """One entry per node in each array. Node 0, the root, is always a split.

    Children come after their parent. At a leaf `feature`, `left` and `right` are -1.
    """

    feature: np.ndarray
    threshold: np.ndarray
    missing_left: np.ndarray
    left: np.ndarray
    right: np.ndarray
    vote: np.ndarray

    def __post_init__(self) -> None:
        for array in vars(self).values():
            array.setflags(write=False)

    @staticmethod
    def stump(
        feature: int,
        threshold: float,
        left_vote: int,
        right_vote: int,
        missing_left: bool = True,
    ) -> "Tree":
        """The tree that asks one question. Votes are class indices; the root repeats the left's."""
        split = int(feature), float(threshold)
        return Stump(*split, int(left_vote), int(right_vote), bool(missing_left))

    def leaves(self, X: ArrayLike) -> np.ndarray:
        """The node each row of X (rows, features) ends in."""
        X = np.asarray(X, dtype=np.float64)
        splits = zip(self.feature.tolist(), self.threshold, self.missing_left, strict=True)
        reached = {0: np.ones(len(X), dtype=bool)}
        leaves = np.zeros(len(X), dtype=np.min_scalar_type(len(self.left)))
        for node, (feature, threshold, missing_left) in enumerate(splits):
            here = reached.pop(node)
            if feature < 0:
                leaves += here.view(np.uint8) * leaves.dtype.type(node)
            else:
                left = here & goes_left(X[:, feature], threshold, missing_left)
                reached[self.left.item(node)], reached[self.right.item(node)] = left, here ^ left
        return leaves.astype(np.intp)

    def with_votes(self, votes: np.ndarray) -> "Tree":
        return replace(self, vote=votes.astype(np.intp))

    @property
    def levels(self) -> np.ndarray:
        """Each node's distance from the root."""
        levels = np.zeros(len(self.left), dtype=int)
        for node in np.flatnonzero(self.left >= 0):
            levels[[self.left[node], self.right[node]]] = levels[node] + 1
        return levels

    def totals(self, in_leaves: np.ndarray) -> np.ndarray:
        """Amounts (..., nodes) that only leaves hold, with each split given its children's sum."""
        totals = in_leaves.copy()
        for node in np.flatnonzero(self.left >= 0)[::-1]:
            totals[..., node] = totals[..., self.left[node]] + totals[..., self.right[node]]
        return totals

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class index the tree votes for each row."""
        return self.vote.take(self.leaves(X))


@cache
def _stump_votes(left_vote: int, right_vote: int) -> np.ndarray:
    return read_only([left_vote, left_vote, right_vote])


class Stump(Tree):
    """A tree of one split. Its arrays are made on request: on a small table, making them for
    every round would take as long as the search."""

    left = read_only([1, -1, -1])
    right = read_only([2, -1, -1])

    def __init__(
        self,
        feature: int,
        threshold: float,
        left_vote: int,
        right_vote: int,
        missing_left: bool = True,
    ) -> None:
        self._split = feature, threshold, missing_left
        vars(self)["vote"] = _stump_votes(left_vote, right_vote)

    def with_votes(self, votes: np.ndarray) -> Tree:
        feature, threshold, missing_left = self._split
        return Stump(feature, threshold, int(votes[1]), int(votes[2]), missing_left)

    @cached_property
    def feature(self) -> np.ndarray:
        return read_only([self._split[0], -1, -1])

    @cached_property
    def threshold(self) -> np.ndarray:
        return read_only([self._split[1], 0.0, 0.0])

    @cached_property
    def missing_left(self) -> np.ndarray:
        return read_only([self._split[2], False, False])

    def leaves(self, X: ArrayLike) -> np.ndarray:
        feature, threshold, missing_left = self._split
        values = np.asarray(X, dtype=np.float64)[:, feature]
        return 2 - goes_left(values, threshold, missing_left).astype(np.intp)
