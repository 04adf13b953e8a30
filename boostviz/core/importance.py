"""How much each feature counts in a run."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from boostviz.core.history import History
from boostviz.core.tree import Tree


def feature_importances(histories: Sequence[History], n_rounds: int, n_features: int) -> np.ndarray:
    """Each feature's share of the α in the first `n_rounds`; all 0 if no round used a feature."""
    totals = np.zeros(n_features)
    for history in histories:
        stages = zip(history.rounds[:n_rounds], history.split_shares, strict=False)
        for (learner, _, alpha, *_), shares in stages:
            if isinstance(learner, Tree):
                used = learner.feature[learner.left >= 0]
                totals += alpha * np.bincount(used, shares, n_features)
            else:
                totals += alpha * _estimator_shares(learner.estimator)
    return _shares(totals)


def _estimator_shares(estimator: Any) -> np.ndarray:
    """A classifier's own importances. scikit-learn's trees give NaN where a node's weight is
    lost in rounding, so theirs are then summed again with that node's impurity as 0."""
    with np.errstate(all="ignore"):
        own = np.asarray(estimator.feature_importances_, dtype=float)
        if np.isfinite(own).all():
            return _shares(own)
        if hasattr(estimator, "tree_"):
            tree = estimator.tree_
            impurity = _finite(tree.impurity * tree.weighted_n_node_samples)
            gains = impurity - impurity[tree.children_left] - impurity[tree.children_right]
            splits = tree.children_left >= 0
            gains = gains[splits].clip(np.finfo(float).tiny)
            return _shares(np.bincount(tree.feature[splits], gains, len(own)))
        if hasattr(estimator, "estimators_"):
            members = np.ravel(estimator.estimators_)
            return _shares(np.sum([_estimator_shares(member) for member in members], axis=0))
    return _shares(_finite(own))


def _finite(values: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(values), values, 0)


def _shares(values: np.ndarray) -> np.ndarray:
    values = values.clip(0)
    return values / (values.sum() or 1.0)
