"""How much each feature counts in a run."""

from collections.abc import Sequence

import numpy as np

from boostviz.core.criteria import gini
from boostviz.core.history import History
from boostviz.core.tree import Tree


def feature_importances(histories: Sequence[History], n_rounds: int) -> np.ndarray:
    """Each feature's share of the α in the first `n_rounds`; all 0 if no round used a feature."""
    totals = np.zeros(histories[0].X.shape[1])
    for history in histories:
        stages = zip(range(n_rounds), history.rounds, history.staged_weights(), strict=False)
        for i, round_, weights in stages:
            if isinstance(round_.learner, Tree):
                totals += round_.alpha * _shares(round_.learner, history, i, weights)
            else:
                totals += round_.alpha * round_.learner.estimator.feature_importances_
    return totals / (totals.sum() or 1.0)


def _shares(tree: Tree, history: History, i: int, weights: np.ndarray) -> np.ndarray:
    """Split one round among the features by how far each lowers the Gini impurity."""
    n_features, n_nodes = history.X.shape[1], len(tree.vote)
    leaves = tree.leaves(history.X)
    nodes = np.bincount(history.y * n_nodes + leaves, weights, history.n_classes * n_nodes)
    nodes = nodes.reshape(history.n_classes, n_nodes)
    answers = history.node_scores(i)[nodes.any(axis=0)]
    if (answers == answers[0]).all():  # the same answer for every row uses no feature
        return np.zeros(n_features)
    splits = np.flatnonzero(tree.left >= 0)
    for node in splits[::-1]:
        nodes[:, node] = nodes[:, tree.left[node]] + nodes[:, tree.right[node]]
    impurity = gini(nodes)
    gains = impurity[splits] - impurity[tree.left[splits]] - impurity[tree.right[splits]]
    gains = gains.clip(np.finfo(float).tiny)  # rounding can hide a gain among tiny weights
    return np.bincount(tree.feature[splits], gains / gains.sum(), n_features)
