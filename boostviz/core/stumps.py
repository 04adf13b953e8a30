"""Turn the best cut into a stump."""

from functools import lru_cache, partial

import numpy as np

from boostviz.core.columns import NO_CUT, SortedColumns
from boostviz.core.criteria import heaviest
from boostviz.core.search import FindCut
from boostviz.core.tree import Stump, Tree, goes_left

REMEMBERED_CELLS = 100_000
"""Small runs choose the same stumps again and again, so their mistakes are kept, up to this."""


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
    highest = float(np.nan_to_num(np.fmax.reduce(X[:, 0])))
    return Stump(0, highest, vote, vote), (y != vote).astype(float)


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
        remember = lru_cache(REMEMBERED_CELLS // len(y))
        self._sides_at = remember(partial(sides_at, columns, y))
        self._stump_at = remember(partial(stump_at, columns, y))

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
