"""The boosting loop."""

import math
from collections.abc import Callable, Generator
from typing import NamedTuple

import numpy as np

from boostviz.core.borrowed import BorrowedLearner
from boostviz.core.criteria import SMOOTHING, TIE
from boostviz.core.stopping import StopReason
from boostviz.core.tree import Tree
from boostviz.core.weights import SampleWeights

Learner = Tree | BorrowedLearner
FitLearner = Callable[[np.ndarray], tuple[Learner, np.ndarray]]
"""Sample weights -> a weak learner, and for each row 1.0 if it gets it wrong and 0.0 if not."""

PERFECT_ERROR = 1e-6
"""A perfect learner's α would be infinite; it leads all earlier ones by this error's α."""


class Round(NamedTuple):
    learner: Learner
    error: float
    alpha: float
    normaliser: float
    node_alphas: np.ndarray | None = None  # Real AdaBoost: each leaf's own α


def boost(
    fit_learner: FitLearner,
    weights: SampleWeights,
    X: np.ndarray,
    n_classes: int,
    rate: float,
    real: bool = False,
) -> Generator[Round, None, StopReason]:
    """AdaBoost. Yields a round whenever asked, and returns the reason if it cannot go on."""
    earlier_say = 0.0
    while True:
        learner, wrong = fit_learner(weights.values)
        error = weights.mean(wrong)
        if error >= 1 - 1 / n_classes - TIE:
            return StopReason.CHANCE
        if error == 0:
            if wrong.any():  # it has mistakes, but their weights are too small for a float
                return StopReason.COLLAPSED
            alpha = earlier_say + rate * say(PERFECT_ERROR, n_classes)
            yield Round(learner, error, alpha, weights.update(wrong, alpha))
            return StopReason.PERFECT

        if real:
            leaves = learner.leaves(X)
            alphas = rate * leaf_says(leaves, wrong, weights.values, len(learner.vote))
            alpha = weights.mean(np.abs(alphas)[leaves])
            earlier_say += np.abs(alphas).max()
            yield Round(learner, error, alpha, weights.update(wrong, alphas[leaves]), alphas)
        else:
            alpha = rate * say(error, n_classes)
            earlier_say += alpha
            yield Round(learner, error, alpha, weights.update(wrong, alpha))


def say(error: float, n_classes: int) -> float:
    """α at rate 1: ½ (ln((1 − ε) / ε) + ln(K − 1))."""
    return 0.5 * (math.log((1 - error) * (n_classes - 1)) - math.log(error))


def leaf_says(
    leaves: np.ndarray, wrong: np.ndarray, weights: np.ndarray, n_nodes: int
) -> np.ndarray:
    """Real AdaBoost's α for each node at rate 1: ½ ln(weight right / weight wrong) within it."""
    sums = np.bincount(2 * leaves + (wrong > 0), weights, 2 * n_nodes) + SMOOTHING
    return 0.5 * np.log(sums[0::2] / sums[1::2])
