"""AdaBoost, as the textbooks give it. Each loop yields its rounds and returns why it ended."""

import math
from collections.abc import Callable

import numpy as np

from boostviz.core.boosting import Learner, Round, Rounds
from boostviz.core.criteria import SMOOTHING, TIE
from boostviz.core.stopping import StopReason
from boostviz.core.weights import SampleWeights

FitLearner = Callable[[np.ndarray], tuple[Learner, np.ndarray]]
"""Sample weights -> a weak learner, and for each row 1.0 if it gets it wrong and 0.0 if not."""

PERFECT_ERROR = 1e-6
"""A perfect learner's α would be infinite; it leads all earlier ones by this error's α."""


def adaboost(
    fit_learner: FitLearner, weights: SampleWeights, n_rounds: int, rate: float, n_classes: int
) -> Rounds:
    """Discrete AdaBoost. With more than two classes it is SAMME."""
    alpha_sum = 0.0
    for _ in range(n_rounds):
        # 1. Fit a weak learner to the weighted rows.
        learner, wrong = fit_learner(weights.values)

        # 2. Its error ε is the weight of the rows that it gets wrong.
        error = weights.mean(wrong)
        if not 0 < error < chance_error(n_classes) - TIE:
            return (yield from _end(learner, wrong, weights, alpha_sum, rate, n_classes))

        # 3. The smaller its error, the larger its α.
        alpha = rate * alpha_for(error, n_classes)
        alpha_sum += alpha

        # 4. Multiply wrong rows by e^α and the rest by e^−α, then divide by their sum Z.
        normaliser = weights.reweight(wrong, alpha)

        yield Round(learner, error, alpha, normaliser)
    return StopReason.COMPLETED


def alpha_for(error: float, n_classes: int) -> float:
    """α = ½ ln((1 − ε) / ε), plus ½ ln(K − 1) for K classes."""
    return 0.5 * (math.log((1 - error) * (n_classes - 1)) - math.log(error))


def chance_error(n_classes: int) -> float:
    """The error of a blind guess, at which α is 0."""
    return 1 - 1 / n_classes


def real_adaboost(
    fit_learner: FitLearner, weights: SampleWeights, n_rounds: int, rate: float, X: np.ndarray
) -> Rounds:
    """Real AdaBoost, for two classes: each leaf has an α of its own."""
    alpha_sum = 0.0
    for _ in range(n_rounds):
        # 1. Fit a weak learner to the weighted rows.
        learner, wrong = fit_learner(weights.values)

        # 2. Its error ε is the weight of the rows that it gets wrong.
        error = weights.mean(wrong)
        if not 0 < error < chance_error(2) - TIE:
            return (yield from _end(learner, wrong, weights, alpha_sum, rate, 2))

        # 3. A leaf's α is ½ ln(weight right / weight wrong) within it.
        leaves = learner.leaves(X)
        sums = np.bincount(2 * leaves + (wrong > 0), weights.values, 2 * len(learner.vote))
        leaf_alphas = rate * (0.5 * np.log((sums[0::2] + SMOOTHING) / (sums[1::2] + SMOOTHING)))
        mean_alpha = weights.mean(np.abs(leaf_alphas)[leaves])
        alpha_sum += np.abs(leaf_alphas).max()

        # 4. Multiply wrong rows by e^α and the rest by e^−α, then divide by their sum Z.
        normaliser = weights.reweight(wrong, leaf_alphas[leaves])

        yield Round(learner, error, mean_alpha, normaliser, leaf_alphas)
    return StopReason.COMPLETED


def _end(
    learner: Learner,
    wrong: np.ndarray,
    weights: SampleWeights,
    alpha_sum: float,
    rate: float,
    n_classes: int,
) -> Rounds:
    """A learner no better than chance is left out. A perfect one is the last, and decides alone."""
    if weights.mean(wrong) > 0:
        return StopReason.CHANCE
    if wrong.any():  # it has mistakes, but their weights are too small for a float
        return StopReason.COLLAPSED
    alpha = alpha_sum + rate * alpha_for(PERFECT_ERROR, n_classes)
    yield Round(learner, 0.0, alpha, weights.reweight(wrong, alpha))
    return StopReason.PERFECT
