"""Importances with `estimator=`, where the weights span many orders of magnitude."""

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from boostviz import AdaBoost


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rate", [2, 5])
@pytest.mark.parametrize(
    "estimator",
    [
        DecisionTreeClassifier(max_depth=2),
        DecisionTreeClassifier(max_depth=2, criterion="entropy"),
        RandomForestClassifier(2, max_depth=2, bootstrap=False),
        ExtraTreesClassifier(2, max_depth=2),
    ],
)
def test_importances_are_finite_and_sum_to_one(estimator, rate):
    model = AdaBoost(200, learning_rate=rate, estimator=estimator).fit(*load_wine(return_X_y=True))
    assert model.feature_importances_.min() >= 0
    assert model.feature_importances_.sum() == pytest.approx(1)


@pytest.mark.parametrize("tiny", [1e-18, 1e-170, 1e-300])
def test_rows_of_negligible_weight_do_not_count(tiny):
    random, tree = np.random.default_rng(0), DecisionTreeClassifier(max_depth=4)
    for _ in range(30):
        X, y = random.normal(size=(30, 3)), random.integers(2, size=30)
        weights = np.where(random.random(30) < 0.5, tiny, random.random(30))
        model = AdaBoost(1, estimator=tree).fit(X, y, weights)
        fitted = model.history_.learners[0].estimator
        # The same tree's gains, from the rows that reach each node.
        reach = fitted.decision_path(X).toarray().T * weights
        ones, totals = reach @ y, reach.sum(axis=1)
        impurity = 2 * ones * (1 - ones / totals)
        nodes, expected = fitted.tree_, np.zeros(3)
        for node in np.flatnonzero(nodes.children_left >= 0):
            below = impurity[nodes.children_left[node]] + impurity[nodes.children_right[node]]
            expected[nodes.feature[node]] += impurity[node] - below
        assert model.feature_importances_ == pytest.approx(expected / expected.sum(), abs=1e-9)
