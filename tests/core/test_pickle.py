"""A pickled model holds no training rows."""

import copy
import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from boostviz import AdaBoost

KINDS = [
    (2, {}),
    (2, {"max_depth": 3, "class_weight": "balanced"}),
    (2, {"algorithm": "real", "thresholds": "observed"}),
    (2, {"algorithm": "huber", "class_weight": {1: 3}}),
    (2, {"early_stopping": True}),
    (3, {"learning_rate": 2}),
    (3, {"multiclass": "ovr", "early_stopping": True, "class_weight": "balanced"}),
    (3, {"estimator": DecisionTreeClassifier(max_depth=2)}),
]
each_kind = pytest.mark.parametrize(("n_classes", "parameters"), KINDS)


def rows(n_classes, n_rows=200):
    random = np.random.default_rng(0)
    X = random.normal(size=(n_rows, 3))
    y = np.digitize(X.sum(axis=1) + random.normal(size=n_rows), [-0.5, 1][: n_classes - 1])
    X[random.random(X.shape) < 0.05] = np.nan
    return X, y, random.random(n_rows) * (random.random(n_rows) > 0.1)


def reopened(model):
    return pickle.loads(pickle.dumps(model))


@each_kind
def test_all_but_the_weights_work_without_the_rows(n_classes, parameters):
    X, y, weights = rows(n_classes)
    model = AdaBoost(8, **parameters).fit(X, y, weights)
    opened = reopened(reopened(model))
    assert_array_equal(opened.predict_proba(X), model.predict_proba(X))
    assert_array_equal(*(list(m.staged_decision_function(X)) for m in (opened, model)))
    assert_array_equal(opened.feature_importances_, model.feature_importances_)
    assert_array_equal(*(m.histories_[0].learners[3].predict(X) for m in (opened, model)))
    for name in ("alphas", "errors", "normalisers", "features", "thresholds"):
        assert_array_equal(getattr(opened.history_, name), getattr(model.history_, name))

    for whole in (opened.with_training_rows(X, y, weights), copy.copy(model), copy.deepcopy(model)):
        assert_array_equal(*(list(m.history_.staged_weights()) for m in (whole, model)))
    for ask in (opened.history_.staged_weights, lambda: opened.history_.weights(0)):
        with pytest.raises(ValueError, match=r"with_training_rows\(X, y\)"):
            ask()


@each_kind
def test_the_bytes_hold_no_training_value_but_thresholds(n_classes, parameters):
    X, y, weights = rows(n_classes)
    model = AdaBoost(8, **parameters).fit(X, y, weights)
    secrets = np.concatenate([X.ravel(), weights, model.history_.weights(0).ravel()])
    secrets = np.setdiff1d(secrets[np.abs(secrets) > 0], model.history_.thresholds)
    written = pickle.dumps(model)
    # numpy writes floats in the machine's byte order, and pickle writes Python's big-endian.
    for order in "<>":
        assert not any(np.array(v, f"{order}f8").tobytes() in written for v in secrets)


@pytest.mark.parametrize("parameters", [{}, {"multiclass": "ovr"}, {"early_stopping": True}])
def test_the_size_grows_only_by_the_validation_mask(parameters):
    small, large = (AdaBoost(5, **parameters).fit(*rows(3, n)) for n in (200, 20_200))
    assert len(pickle.dumps(large)) - len(pickle.dumps(small)) < 20_000 + 1000


@each_kind
def test_other_rows_are_refused(n_classes, parameters):
    X, y, weights = rows(n_classes)
    opened = reopened(AdaBoost(8, **parameters).fit(X, y, weights))
    relabelled = np.where(np.arange(len(y)) == weights.argmax(), (y + 1) % n_classes, y)
    for other, cause in [
        ((X[1:], y[1:], weights[1:]), "200 rows, not 199"),
        ((X, y + 1, weights), "fitted on the classes"),
        ((X[:, :2], y, weights), "3 features"),
        ((X, y), "other errors"),
        ((X + 1, y, weights), "other errors"),
        ((X, relabelled, weights), "other errors"),
    ]:
        with pytest.raises(ValueError, match=cause):
            opened.with_training_rows(*other)


def test_a_run_of_no_rounds_takes_its_rows_back():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    opened = reopened(AdaBoost().fit(X, y))
    assert opened.feature_importances_.tolist() == [0, 0]
    assert opened.with_training_rows(X, y).history_.weights(0).tolist() == [0.25] * 4


def test_a_learner_without_importances_pickles():
    X, y, _ = rows(2)
    X = np.nan_to_num(X)
    model = AdaBoost(3, estimator=LogisticRegression()).fit(X, y)
    assert_array_equal(reopened(model).predict(X), model.predict(X))
