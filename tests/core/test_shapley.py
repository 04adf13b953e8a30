"""Contributions against Shapley's formula, summed over every coalition."""

import pickle
from itertools import combinations
from math import comb

import numpy as np
import pytest

from boostviz import AdaBoost


def table(seed, classes):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(160, 5))
    y = (X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=160)).argsort().argsort() * classes // 160
    X[rng.random(X.shape) < 0.1] = np.nan
    return X, y


def left_of(tree, node, X):
    values = X[..., tree.feature[node]]
    return np.where(np.isnan(values), tree.missing_left[node], values <= tree.threshold[node])


def expected(tree, values, row, known, training, node=0):
    """The tree's mean answer for a row of which only some features are known."""
    if tree.left[node] < 0:
        return values[node]
    left = left_of(tree, node, training)
    share = float(left_of(tree, node, row)) if tree.feature[node] in known else left.mean()
    sides = (share, tree.left[node], left), (1 - share, tree.right[node], ~left)
    return sum(
        part * expected(tree, values, row, known, training[rows], child)
        for part, child, rows in sides
        if part
    )


def by_brute_force(model, training, row):
    def worth(known):
        sums = [
            sum(
                expected(tree, history.node_scores(i), row, known, training)
                for i, tree in enumerate(history.learners[: model.best_round_])
            )
            for history in model.histories_
        ]
        return np.array(sums if len(sums) > 1 else sums[0])

    n = len(row)
    worths = {frozenset(c): worth(c) for k in range(n + 1) for c in combinations(range(n), k)}
    values = [
        sum(
            (worths[c | {f}] - w) / n / comb(n - 1, len(c)) for c, w in worths.items() if f not in c
        )
        for f in range(n)
    ]
    return np.stack([*values, worths[frozenset()]], axis=-1)


@pytest.mark.parametrize("depth", range(1, 7))
@pytest.mark.parametrize(
    ("classes", "parameters"),
    [
        (2, {"class_weight": {0: 3, 1: 1}}),
        (2, {"algorithm": "real", "early_stopping": True}),
        (3, {"criterion": "gini"}),
        (3, {"multiclass": "ovr", "thresholds": "grid"}),
    ],
)
def test_contributions_are_shapley_values(depth, classes, parameters):
    X, y = table(depth, classes)
    model = AdaBoost(3, max_depth=depth, **parameters).fit(X, y)
    new = np.vstack([table(0, classes)[0], np.full(5, np.nan), np.full(5, -99)])
    found = model.contributions(new)
    assert found.sum(axis=-1) == pytest.approx(model.decision_function(new))
    for i in (0, -2, -1):
        wanted = by_brute_force(model, X[~model.validation_rows_], new[i])
        assert found[i] == pytest.approx(wanted, abs=1e-12)
        assert model.contributions(new[[i]])[0] == pytest.approx(wanted, abs=1e-12)


def test_a_weight_counts_as_that_many_rows_and_a_pickle_needs_none():
    X, y = table(0, 2)
    times = np.arange(len(X)) % 3
    weighted = AdaBoost(10, max_depth=2, criterion="gini").fit(X[:, :3], y, times)
    opened = pickle.loads(pickle.dumps(weighted))
    assert not opened.history_.has_rows
    wanted = by_brute_force(weighted, X[:, :3].repeat(times, axis=0), X[0, :3])
    assert opened.contributions(X[:1, :3])[0] == pytest.approx(wanted)


def test_a_run_with_no_rounds_has_only_its_base():
    corners = [[0, 0], [1, 1], [0, 1], [1, 0]]
    assert AdaBoost().fit(corners, [0, 0, 1, 1]).contributions(corners).tolist() == [[0, 0, 0]] * 4
