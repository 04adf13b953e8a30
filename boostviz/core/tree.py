"""A decision tree as flat arrays. A stump is a tree of three nodes."""

from dataclasses import dataclass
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

    @classmethod
    def stump(
        cls,
        feature: int,
        threshold: float,
        left_vote: int,
        right_vote: int,
        missing_left: bool = True,
    ) -> "Tree":
        """The tree that asks one question. Votes are class indices; the root repeats the left's."""
        return cls(
            np.array([feature, -1, -1]),
            np.array([threshold, 0.0, 0.0]),
            np.array([missing_left, False, False], dtype=bool),
            np.array([1, -1, -1]),
            np.array([2, -1, -1]),
            np.array([left_vote, left_vote, right_vote]),
        )

    def leaves(self, X: ArrayLike) -> np.ndarray:
        """The node each row of X (rows, features) ends in."""
        X = np.asarray(X, dtype=np.float64)
        left = goes_left(X[:, self.feature[0]], self.threshold[0], self.missing_left[0])
        nodes = self.right[0] + (self.left[0] - self.right[0]) * left
        if len(self.left) > 3:
            for node in np.flatnonzero(self.left >= 0)[1:]:
                rows = np.flatnonzero(nodes == node)
                values = X[:, self.feature[node]][rows]
                left = goes_left(values, self.threshold[node], self.missing_left[node])
                nodes[rows] = self.right[node] + (self.left[node] - self.right[node]) * left
        return nodes

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The class index the tree votes for each row."""
        return self.vote.take(self.leaves(X))
