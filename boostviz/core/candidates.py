"""Open a round up: every stump the search weighs, and the loop run on stumps a person chose."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from boostviz.core import inputs
from boostviz.core.adaboost import adaboost
from boostviz.core.boosting import Booster, run_in_step
from boostviz.core.columns import SortedColumns
from boostviz.core.criteria import TIE, impurity_for
from boostviz.core.grower import stump_votes
from boostviz.core.history import History
from boostviz.core.tree import Tree
from boostviz.core.weights import SampleWeights


@dataclass(frozen=True, eq=False)
class Candidates:
    """One entry per stump, in the order that settles ties.

    Attributes:
        error: the weighted error ε.
        score: what the search minimises: ε, the Gini impurity, or Real AdaBoost's Z.
        winner: the first entry with the lowest score; -1 if no feature can be cut.
    """

    feature: np.ndarray
    threshold: np.ndarray
    left_vote: np.ndarray
    right_vote: np.ndarray
    missing_left: np.ndarray
    error: np.ndarray
    score: np.ndarray
    winner: int

    def __len__(self) -> int:
        return len(self.feature)

    def stump(self, i: int) -> Tree:
        votes = self.left_vote[i], self.right_vote[i]
        return Tree.stump(self.feature[i], self.threshold[i], *votes, self.missing_left[i])


def candidate_stumps(
    X: ArrayLike,
    y: ArrayLike,
    weights: ArrayLike | None,
    n_classes: int,
    thresholds: str = "midpoint",
    criterion: str = "error",
    algorithm: str = "discrete",
) -> Candidates:
    """Every stump the search weighs under these sample weights. y holds class indices.

    As in a fit, rows without weight take no part.
    """
    inputs.check_parameters(thresholds=thresholds, criterion=criterion, algorithm=algorithm)
    X, y = np.asarray(X, dtype=np.float64), np.asarray(y)
    weights = inputs.checked_weights(weights, len(y))
    X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0]
    columns = SortedColumns(np.asfortranarray(X), thresholds)
    class_weights = (y == np.arange(n_classes)[:, None]) * weights
    keys, column, n_left = columns.cuts()
    sums = np.zeros((n_classes, *columns.is_cut.shape))
    class_weights[:, columns.order].cumsum(axis=2, out=sums[:, :, 1:])
    left = sums[:, column, n_left]
    right = sums[:, column, -1] - left

    impurity = impurity_for(criterion, algorithm)
    score = impurity(left) + impurity(right)
    cuts = zip(left.T.tolist(), right.T.tolist(), n_left.tolist(), strict=True)
    votes = np.array([stump_votes(*cut, len(y)) for cut in cuts], dtype=int).reshape(-1, 2).T
    sides = np.stack([left, right], axis=1)
    error = (sides * (np.arange(n_classes)[:, None, None] != votes)).sum(axis=(0, 1))
    splits = np.array([columns.split(key) for key in keys.tolist()]).reshape(-1, 3)
    feature, threshold, missing_left = splits[:, 0].astype(int), splits[:, 1], splits[:, 2] > 0
    winner = int((score <= score.min() + TIE).argmax()) if len(keys) else -1
    return Candidates(feature, threshold, votes[0], votes[1], missing_left, error, score, winner)


def replay(
    X: ArrayLike,
    y: ArrayLike,
    stumps: Sequence[Tree],
    n_classes: int,
    learning_rate: float,
    sample_weight: ArrayLike | None = None,
) -> History:
    """Run the boosting loop with these stumps in place of the search. y holds class indices.

    As in any run, a perfect stump is the last, and one no better than chance is not added.
    """
    inputs.check_parameters(learning_rate=learning_rate)
    X, y = np.array(X, dtype=np.float64, order="F"), np.array(y, dtype=np.intp)
    start = inputs.checked_weights(sample_weight, len(y))
    chosen = ((stump, (stump.predict(X) != y) * np.sign(start)) for stump in stumps)
    loop = adaboost(
        lambda _: next(chosen), SampleWeights(start), len(stumps), learning_rate, n_classes
    )
    booster = Booster(loop)
    reason = run_in_step([booster], len(stumps), n_classes)
    return History(tuple(booster.rounds), booster.stop_reason or reason, X, y, n_classes, start)
