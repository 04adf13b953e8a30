"""An ensemble of stumps is a constant plus one step function per feature. This takes it apart."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from boostviz.core.estimator import AdaBoost


@dataclass(frozen=True)
class StepFunction:
    """What the stumps on one feature add to the scores: one score for two classes, else K."""

    thresholds: np.ndarray  # (steps,) ascending
    # (steps + 2, scores) up to each threshold, then above the last, then for a missing value.
    levels: np.ndarray

    def __call__(self, values: np.ndarray) -> np.ndarray:
        """(values, scores). A value on a threshold goes left, as in the stump."""
        return self.levels[np.where(np.isnan(values), -1, self.thresholds.searchsorted(values))]


@dataclass(frozen=True)
class Additive:
    """Each function averages 0 over the rows that were trained on, so `base` is their mean score.

    SAMME's scores are taken relative to their mean over classes, which changes no verdict.
    """

    base: np.ndarray  # (scores,)
    steps: dict[int, StepFunction]  # for the features that a stump splits


def only_stumps(model: AdaBoost) -> bool:
    used = (list(history.learners)[: model.best_round_] for history in model.histories_)
    return all(len(tree.vote) == 3 for trees in used for tree in trees)


def take_apart(model: AdaBoost) -> Additive:
    """The finished model, which must hold `only_stumps`."""
    width = 1 if len(model.classes_) == 2 else len(model.classes_)
    stumps = defaultdict(list)
    for chain, history in enumerate(model.histories_):
        for i, tree in enumerate(list(history.learners)[: model.best_round_]):
            sides = history.node_scores(i)[[tree.left[0], tree.right[0]]]
            if sides.ndim == 1:
                sides = np.outer(sides, np.arange(width) == chain)
            else:
                sides = sides - sides.mean(axis=1, keepdims=True)
            missing = sides[0 if tree.missing_left[0] else 1]
            stumps[int(tree.feature[0])].append((tree.threshold[0], *sides, missing))

    X, trained = model.histories_[0].X, ~model.validation_rows_
    base, steps = np.zeros(width), {}
    for feature, parts in sorted(stumps.items()):
        cuts, left, right, missing = map(np.array, zip(*parts, strict=True))
        thresholds, place = np.unique(cuts, return_inverse=True)
        jumps = np.zeros((len(thresholds) + 1, width))
        np.add.at(jumps, place + 1, right - left)
        levels = np.vstack([left.sum(axis=0) + jumps.cumsum(axis=0), missing.sum(axis=0)])
        step = StepFunction(thresholds, levels)
        mean = step(X[trained, feature]).mean(axis=0)
        base += mean
        if (left != right).any():  # a stump that votes alike on both sides only moves the base
            steps[feature] = replace(step, levels=levels - mean)
    return Additive(base, steps)
