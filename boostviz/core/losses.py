"""What gradient boosting can minimise. Scores are on scikit-learn's scale.

`y` and `scores` are (outputs, rows). For classes, `y` is 1 where a row is of that output's class
and otherwise 0; two classes have one output, the second's. `weights` is (rows,) and sums to 1.
"""

from abc import ABC, abstractmethod

import numpy as np
from scipy.special import expit, logsumexp, softmax

from boostviz.core.weights import LARGEST_EXPONENT

Array = np.ndarray
EPSILON = np.finfo(float).eps


class Loss(ABC):
    regression = False
    odds_scale = 1.0  # log-odds for each unit of score

    @abstractmethod
    def start(self, y: Array, weights: Array) -> Array:
        """The constant scores (outputs,) before any round."""

    @abstractmethod
    def per_row(self, y: Array, scores: Array, weights: Array) -> Array:
        """Each row's loss."""

    @abstractmethod
    def residuals(self, y: Array, scores: Array, weights: Array) -> Array:
        """The negative gradient: which way each score should move, and how badly."""

    @abstractmethod
    def leaf_values(self, leaves: Array, gaps: Array, residuals: Array, weights: Array) -> Array:
        """The best step in each node, for one output. `gaps` is y − scores."""

    def mean(self, y: Array, scores: Array, weights: Array) -> float:
        return float((self.per_row(y, scores, weights) * weights).sum())


def _ratios(leaves: Array, above: Array, below: Array) -> Array:
    """In each node, one sum over another; 0 where there is nothing to divide by."""
    above, below = np.bincount(leaves, above), np.bincount(leaves, below)
    return above / np.where(below > 1e-150, below, np.inf)


def _quantile(values: Array, share: float, weights: Array) -> float:
    """The lowest value that has that share of the weight at or below it."""
    order = values.argsort()
    below = weights[order].cumsum()
    return values[order[below.searchsorted(share * below[-1] * (1 - 1e-12))]]


def _medians(leaves: Array, values: Array, weights: Array) -> Array:
    medians = np.zeros(leaves.max() + 1)
    for leaf in np.flatnonzero(np.bincount(leaves, weights)):
        medians[leaf] = _quantile(values[leaves == leaf], 0.5, weights[leaves == leaf])
    return medians


def _log_odds(y: Array, weights: Array) -> Array:
    shares = (y @ weights).clip(EPSILON, 1 - EPSILON)
    return np.log(shares / (1 - shares))


class SquaredError(Loss):
    regression = True

    def start(self, y: Array, weights: Array) -> Array:
        return y @ weights

    def per_row(self, y: Array, scores: Array, weights: Array) -> Array:
        return (y - scores) ** 2

    def residuals(self, y: Array, scores: Array, weights: Array) -> Array:
        return y - scores

    def leaf_values(self, leaves: Array, gaps: Array, residuals: Array, weights: Array) -> Array:
        return _ratios(leaves, weights * residuals, weights)


class AbsoluteError(Loss):
    regression = True

    def start(self, y: Array, weights: Array) -> Array:
        equal = np.ptp(weights) == 0
        return np.array([np.median(y) if equal else _quantile(y[0], 0.5, weights)])

    def per_row(self, y: Array, scores: Array, weights: Array) -> Array:
        return np.abs(y - scores)

    def residuals(self, y: Array, scores: Array, weights: Array) -> Array:
        return np.where(y >= scores, 1.0, -1.0)

    def leaf_values(self, leaves: Array, gaps: Array, residuals: Array, weights: Array) -> Array:
        return _medians(leaves, gaps, weights)


class Huber(AbsoluteError):
    """Squared up to δ and absolute beyond. Each round, δ is the `alpha` quantile of the errors."""

    def __init__(self, alpha: float = 0.9) -> None:
        self.alpha = alpha

    def _delta(self, gaps: Array, weights: Array) -> float:
        return _quantile(np.abs(gaps).ravel(), self.alpha, weights)

    def per_row(self, y: Array, scores: Array, weights: Array) -> Array:
        size = np.abs(y - scores)
        near = size.clip(max=self._delta(size, weights))
        return near * (size - near / 2)

    def residuals(self, y: Array, scores: Array, weights: Array) -> Array:
        delta = self._delta(y - scores, weights)
        return (y - scores).clip(-delta, delta)

    def leaf_values(self, leaves: Array, gaps: Array, residuals: Array, weights: Array) -> Array:
        medians, delta = _medians(leaves, gaps, weights), np.abs(residuals).max()
        pulls = (gaps - medians[leaves]).clip(-delta, delta)
        return medians + _ratios(leaves, weights * pulls, weights)


class LogLoss(Loss):
    """For two classes. The score is the log-odds, and a leaf takes one Newton step."""

    def start(self, y: Array, weights: Array) -> Array:
        return _log_odds(y, weights)

    def per_row(self, y: Array, scores: Array, weights: Array) -> Array:
        return np.log1p(np.exp(-np.abs(scores))) + scores.clip(0) - y * scores

    def residuals(self, y: Array, scores: Array, weights: Array) -> Array:
        return y - expit(scores)

    def leaf_values(self, leaves: Array, gaps: Array, residuals: Array, weights: Array) -> Array:
        size = np.abs(residuals)
        return _ratios(leaves, weights * residuals, weights * size * (1 - size))


class MultinomialLoss(LogLoss):
    """Log loss for more classes, whose probabilities are the softmax of the scores."""

    def __init__(self, n_classes: int) -> None:
        self.n_classes = n_classes

    def start(self, y: Array, weights: Array) -> Array:
        logs = np.log((y @ weights).clip(EPSILON))
        return logs - logs.mean()

    def per_row(self, y: Array, scores: Array, weights: Array) -> Array:
        return logsumexp(scores, axis=0) - (y * scores).sum(axis=0)

    def residuals(self, y: Array, scores: Array, weights: Array) -> Array:
        return y - softmax(scores, axis=0)

    def leaf_values(self, leaves: Array, gaps: Array, residuals: Array, weights: Array) -> Array:
        return (1 - 1 / self.n_classes) * super().leaf_values(leaves, gaps, residuals, weights)


class ExponentialLoss(Loss):
    """AdaBoost's loss, for two classes. The score is half the log-odds."""

    odds_scale = 2.0

    def start(self, y: Array, weights: Array) -> Array:
        return _log_odds(y, weights) / 2

    def per_row(self, y: Array, scores: Array, weights: Array) -> Array:
        return np.exp(((1 - 2 * y) * scores).clip(max=LARGEST_EXPONENT))

    def residuals(self, y: Array, scores: Array, weights: Array) -> Array:
        return (2 * y - 1) * self.per_row(y, scores, weights)

    def leaf_values(self, leaves: Array, gaps: Array, residuals: Array, weights: Array) -> Array:
        return _ratios(leaves, weights * residuals, weights * np.abs(residuals))
