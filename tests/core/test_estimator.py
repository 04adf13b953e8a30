"""AdaBoost as a scikit-learn classifier."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import load_iris, make_moons
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from boostviz import AdaBoost

MOONS = make_moons(300, noise=0.35, random_state=0)
IRIS = load_iris(return_X_y=True)


@parametrize_with_checks(
    [
        AdaBoost(),
        AdaBoost(10, algorithm="real", thresholds="observed"),
        AdaBoost(10, criterion="gini", max_depth=2),
    ]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_pipeline_search_clone_and_pickle():
    X, y = MOONS
    pipeline = make_pipeline(StandardScaler(), AdaBoost())
    best = GridSearchCV(pipeline, {"adaboost__n_estimators": [1, 30]}, cv=3).fit(X, y)
    assert best.best_params_ == {"adaboost__n_estimators": 30}
    model = best.best_estimator_
    for copy in (clone(model).fit(X, y), pickle.loads(pickle.dumps(model))):
        assert (copy.decision_function(X) == model.decision_function(X)).all()
        whole = copy[-1].with_training_rows(copy[:-1].transform(X), y)
        assert (whole.history_.weights(7) == model[-1].history_.weights(7)).all()
        assert (copy[-1].history_.thresholds == model[-1].history_.thresholds).all()


@pytest.mark.parametrize(
    "labels", [(-1, 1), ("no", "yes"), ("否", "是"), (False, True), (2.0, 10.0)]
)
@pytest.mark.parametrize("dtype", [None, "category"])
def test_labels_of_any_type_give_the_same_model(labels, dtype):
    X, y = MOONS
    model, plain = (
        AdaBoost().fit(X, pd.Series(np.take(labels, y), dtype=dtype)),
        AdaBoost().fit(X, y),
    )
    assert (model.decision_function(X) == plain.decision_function(X)).all()
    assert (model.predict(X) == np.take(labels, plain.predict(X))).all()


def test_data_frames_keep_their_names_and_missing_cells():
    frame = pd.DataFrame({"age": pd.array([1, None, 3, 4], dtype="Int64"), "pet": [True] * 4})
    model = AdaBoost().fit(frame, list("abbb"))
    assert model.feature_names_in_.tolist() == ["age", "pet"]
    assert model.predict(frame).tolist() == list("abbb")
    with pytest.raises(ValueError, match="feature names"):
        model.predict(frame[["pet", "age"]])


@pytest.mark.parametrize(
    ("name", "values"),
    {
        "n_estimators": [0, 2.5, True, "9"],
        "learning_rate": [0, -1, np.nan, np.inf, None],
        "thresholds": ["mid", None],
        "criterion": ["entropy"],
        "max_depth": [0, 7, None],
        "algorithm": ["SAMME"],
        "multiclass": ["ovo"],
        "stop_at_zero_error": ["yes"],
        "class_weight": ["equal", {0: -1}, {"cat": 2}, {0: 0, 1: 0}],
        "early_stopping": [3],
        "validation_fraction": [0, 1],
        "patience": [0],
        "estimator": [KNeighborsClassifier(), LinearRegression(), DecisionTreeClassifier, "tree"],
        "min_weight_fraction_leaf": [-0.1, 0.6],
        "n_jobs": [0, 1.5],
        "random_state": [-1, "seed"],
    }.items(),
)
def test_a_bad_parameter_is_named(name, values):
    for value in values:
        with pytest.raises(ValueError, match=name):
            AdaBoost(**{name: value}).fit(*MOONS)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": [[0], [np.inf]]}, "X contains infinity"),
        ({"y": [0, np.nan]}, "y contains NaN"),
        ({"y": ["a", None]}, "y must hold labels"),
        ({"y": [1, 1]}, "only one class"),
        ({"y": [0.5, 1.7]}, "continuous"),
        ({"sample_weight": [1]}, "sample_weight must have shape"),
        ({"sample_weight": [1, -1]}, "sample_weight must not be negative"),
        ({"sample_weight": [0, 0]}, "sample_weight is zero"),
        ({"sample_weight": [1, np.nan]}, "sample_weight must be one finite"),
        ({"progress": 3}, "progress must be"),
    ],
)
def test_bad_input_is_named_and_leaves_the_model_as_it_was(change, message):
    model = AdaBoost().fit(*IRIS)
    before = model.predict(IRIS[0])
    with pytest.raises(ValueError, match=message):
        model.fit(**{"X": [[0], [1]], "y": [0, 1], **change})
    assert (model.predict(IRIS[0]) == before).all()


def test_progress_hears_every_round_and_can_cancel():
    heard = []
    model = AdaBoost(3).fit(*MOONS, progress=lambda *report: heard.append(report))
    assert heard == [(1, 3), (2, 3), (3, 3)]
    with pytest.raises(ZeroDivisionError):
        model.fit(*IRIS, progress=lambda done, _: 1 / (2 - done))
    assert model.n_features_in_ == 2


@pytest.mark.parametrize("settings", [{}, {"algorithm": "real"}, {"multiclass": "ovr"}])
@pytest.mark.parametrize("data", [MOONS, IRIS])
def test_a_stage_is_a_shorter_run(settings, data):
    X, y = data
    long, short = (AdaBoost(n, **settings).fit(X, y) for n in (12, 5))
    for method in ("predict", "predict_proba", "decision_function"):
        assert (list(getattr(long, f"staged_{method}")(X))[4] == getattr(short, method)(X)).all()


def test_probabilities_are_the_logistic_of_twice_the_score():
    model = AdaBoost().fit(*MOONS)
    expected = 1 / (1 + np.exp(-2 * model.decision_function(MOONS[0])))
    assert model.predict_proba(MOONS[0])[:, 1] == pytest.approx(expected)


def test_one_vs_rest_is_one_model_a_class():
    X, y = IRIS
    model = AdaBoost(8, multiclass="ovr").fit(X, y)
    alone = [AdaBoost(8).fit(X, y == k) for k in range(3)]
    assert np.allclose(model.decision_function(X).T, [m.decision_function(X) for m in alone])
    assert model.history_.alphas[1:, 0].tolist() == [0] * 7  # one stump tells setosa apart
    assert model.history_.weights(8)[:, 2] == pytest.approx(alone[2].history_.weights(8))
    assert model.history_.weights(8) == pytest.approx(list(model.history_.staged_weights())[-1])


def test_class_weights_set_the_start():
    X, y = [[0], [1], [2], [3]], list("aaab")
    balanced = AdaBoost(class_weight="balanced").fit(X, y, [1, 1, 2, 5])
    assert balanced.history_.weights(0) == pytest.approx([1 / 8, 1 / 8, 1 / 4, 1 / 2])
    named = AdaBoost(class_weight={"b": 7}).fit(X, y)
    assert named.history_.weights(0) == pytest.approx([0.1, 0.1, 0.1, 0.7])


@pytest.mark.parametrize("data", [MOONS, IRIS])
def test_early_stopping_keeps_the_best_round_on_unseen_rows(data):
    X, y = data
    model = AdaBoost(500, early_stopping=True, patience=15).fit(X, y)
    held = model.validation_rows_
    assert np.bincount(y[held]).tolist() == (np.bincount(y) // 5).tolist()
    without = AdaBoost(model.n_rounds_).fit(X[~held], y[~held])
    errors = [np.mean(p != y[held]) for p in without.staged_predict(X[held])]
    assert model.validation_errors_ == pytest.approx(errors)
    assert model.best_round_ == np.argmin(errors) + 1 == model.n_rounds_ - 15
    assert model.history_.stop_reason == "early"
    assert (model.predict(X) == list(without.staged_predict(X))[model.best_round_ - 1]).all()


def test_early_stopping_needs_rows_to_hold_out():
    with pytest.raises(ValueError, match="validation_fraction"):
        AdaBoost(early_stopping=True).fit([[0], [1]], [0, 1])


def test_a_borrowed_stump_gives_the_gini_run():
    borrowed = AdaBoost(15, estimator=DecisionTreeClassifier(max_depth=1)).fit(*MOONS)
    own = AdaBoost(15, criterion="gini").fit(*MOONS)
    assert borrowed.history_.alphas == pytest.approx(own.history_.alphas)


@pytest.mark.parametrize("algorithm", ["discrete", "real", "huber"])
@pytest.mark.parametrize("learner", [RandomForestClassifier(3, max_depth=2), LogisticRegression()])
def test_any_weighted_classifier_can_be_boosted_repeatably(algorithm, learner):
    X, y = StandardScaler().fit_transform(IRIS[0]), IRIS[1]
    first, second = (AdaBoost(4, algorithm=algorithm, estimator=learner).fit(X, y) for _ in "12")
    assert first.score(X, y) > 0.85
    assert (first.decision_function(X) == second.decision_function(X)).all()


@pytest.mark.parametrize("depth", [1, 3])
def test_importances_match_scikit_learns_trees(depth):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 4)).astype(np.float32)
    y = 2 * X[:, 0] + X[:, 1] + rng.normal(size=3000) > 0
    own = AdaBoost(3, criterion="gini", max_depth=depth).fit(X, y)
    borrowed = AdaBoost(3, estimator=DecisionTreeClassifier(max_depth=depth)).fit(X, y)
    assert own.feature_importances_ == pytest.approx(borrowed.feature_importances_)


def test_the_history_is_safe_from_later_edits():
    X = MOONS[0].copy(order="F")
    history = AdaBoost(5).fit(X, MOONS[1]).history_
    before = history.weights(5)
    X[:], history.weights(0)[:] = 0, 0
    assert (history.weights(5) == before).all()
    with pytest.raises(ValueError, match="read-only"):
        history.learners[0].threshold[0] = 1
    with pytest.raises(IndexError, match="between 0 and 5"):
        history.weights(6)


def test_memory_does_not_grow_with_rows_times_rounds():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(10_000, 3))
    y = X.sum(axis=1) + rng.normal(size=len(X)) > 0
    tracemalloc.start()
    try:
        model = AdaBoost(1000).fit(X, y)
        model.predict(X), model.history_.weights(1000)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < len(X) * model.n_rounds_ / 2  # half a byte each
