"""Gradient boosting against scikit-learn's, and against the textbooks."""

import pickle

import numpy as np
import pytest
from sklearn import ensemble
from sklearn.metrics import log_loss
from sklearn.utils.estimator_checks import parametrize_with_checks

from boostviz import AdaBoost, GradientBoosting, GradientBoostingRegressor
from boostviz.core import blocks

KINDS = [("log_loss", 2), ("log_loss", 4), ("exponential", 2)]
KINDS += [(loss, 0) for loss in ("squared_error", "absolute_error", "huber")]


def table(classes, rows=400, seed=0):
    """Whole numbers, which scikit-learn's 32-bit trees hold exactly."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 4))
    y = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + 0.5 * rng.standard_t(3, rows)
    return (X * 1e5).round(), y.argsort().argsort() * classes // rows if classes else y


def ours(classes, *arguments, **parameters):
    return (GradientBoosting if classes else GradientBoostingRegressor)(*arguments, **parameters)


def stages(model, X):
    return np.array(list(getattr(model, "staged_decision_function", model.staged_predict)(X)))


@parametrize_with_checks(
    [
        GradientBoosting(20, 0.5),
        GradientBoosting(20, 0.5, max_depth=2, loss="exponential"),
        GradientBoostingRegressor(30, 0.5),
        GradientBoostingRegressor(30, 0.5, loss="huber"),
    ]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("width", [1, 7])
@pytest.mark.parametrize("depth", [1, 3])
@pytest.mark.parametrize(("loss", "classes"), KINDS)
def test_every_round_matches_scikit_learn(monkeypatch, loss, classes, depth, width):
    monkeypatch.setattr(blocks, "block_width", lambda *_: width)
    X, y = table(classes)
    weights = np.random.default_rng(1).uniform(0.5, 2, len(y))  # unequal, so that no splits tie
    kind = ensemble.GradientBoostingClassifier if classes else ensemble.GradientBoostingRegressor
    shared = {"n_estimators": 12, "learning_rate": 0.3, "max_depth": depth, "loss": loss}
    shared["min_weight_fraction_leaf"] = 0.03 * (depth > 1)
    theirs, model = kind(**shared).fit(X, y, weights), ours(classes, **shared).fit(X, y, weights)
    assert stages(model, X) == pytest.approx(stages(theirs, X).squeeze(), abs=1e-9)
    if classes:
        assert model.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


@pytest.mark.parametrize(
    ("loss", "classes"), [kind for kind in KINDS if kind[0] != "absolute_error"]
)
def test_new_rows_match_without_weights(loss, classes):
    (X, y), new = table(classes, 300), table(classes, seed=5)[0]
    kind = ensemble.GradientBoostingClassifier if classes else ensemble.GradientBoostingRegressor
    shared = {"max_depth": 1, "loss": loss, "min_weight_fraction_leaf": 0.021}  # lone rows tie
    theirs, model = kind(**shared).fit(X, y), ours(classes, **shared).fit(X, y)
    assert stages(model, new) == pytest.approx(stages(theirs, new).squeeze(), abs=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_ruling_blocks_out_changes_nothing(monkeypatch, seed):
    X, y = table(0, 900, seed)
    X[:, 1], X[::5, 2], X[:, 3] = X[:, 1] // 1e5, np.nan, X[:, 3] > 1e5
    found = []
    for width in (1, 20):
        monkeypatch.setattr(blocks, "block_width", lambda *_, width=width: width)
        model = GradientBoostingRegressor(15, 0.5, 1 + seed, subsample=1 - seed / 10)
        found.append(stages(model.fit(X, np.exp(y.clip(max=9))), X))
    assert found[0] == pytest.approx(found[1])


def test_li_hangs_regression_tree():
    """Statistical Learning Methods, example 8.2."""
    x, y = np.arange(1.0, 11)[:, None], [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05]
    model = GradientBoostingRegressor(6, learning_rate=1).fit(x, y)
    assert model.history_.thresholds.tolist() == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    errors = [1.9300, 0.8007, 0.4780, 0.3056, 0.2289, 0.1722]
    assert 10 * model.history_.losses == pytest.approx(errors, abs=5e-5)
    steps = [5.6300, 5.8183, 6.5516, 6.8197, 8.9502]
    assert model.predict(x[[0, 2, 3, 4, 9]]) == pytest.approx(steps, abs=5e-5)


def test_log_loss_on_the_ten_points():
    x, y = np.arange(10.0)[:, None], [1, 1, 1, 0, 0, 0, 1, 1, 1, 0]
    model = GradientBoosting(3, learning_rate=1).fit(x, y)
    assert model.history_.thresholds.tolist() == [2.5, 5.5, 8.5]
    odds = [1.6589, -0.7221, 1.5228, -2.7692]
    assert model.decision_function(x[[0, 3, 6, 9]]) == pytest.approx(odds, abs=5e-5)
    assert model.history_.losses[-1] == pytest.approx(log_loss(y, model.predict_proba(x)))


def test_under_exponential_loss_a_rows_weight_is_adaboosts():
    X, y = table(2)
    for model in GradientBoosting(5, loss="exponential"), AdaBoost(5):
        weights = np.exp((1 - 2 * y) * model.fit(X, y).decision_function(X))
        assert model.history_.weights(5) == pytest.approx(weights / weights.sum())


@pytest.mark.parametrize(("loss", "classes"), KINDS)
def test_missing_values_subsampling_early_stopping_and_a_pickle(loss, classes):
    X, y = table(classes)
    X[np.argsort(y)[-60:], 3] = np.nan  # being missing tells the answer
    parameters = {"subsample": 0.6, "early_stopping": True, "patience": 4, "loss": loss}
    model = ours(classes, 500, 0.6, 2, **parameters).fit(X, y)
    assert model.n_rounds_ == model.best_round_ + 4 == model.validation_losses_.argmin() + 5
    assert model.feature_importances_[3] > 0.1
    assert model.feature_importances_.sum() == pytest.approx(1)
    reseeded = ours(classes, 500, 0.6, 2, random_state=1, **parameters).fit(X, y)
    assert (stages(reseeded, X)[0] != stages(model, X)[0]).any()
    packed = pickle.dumps(model)
    assert X[:3, 0].tobytes() not in packed
    opened = pickle.loads(packed)
    assert opened.contributions(X).sum(axis=-1) == pytest.approx(
        stages(model, X)[model.best_round_ - 1]
    )
    assert (opened.with_training_rows(X, y).history_.weights(2) == model.history_.weights(2)).all()
    with pytest.raises(ValueError, match="other"):
        opened.with_training_rows(X[::-1], y)


@pytest.mark.parametrize("X", [[[1], [1], [1]], [[np.nan]] * 3, [[0], [1e308], [1.7e308]]])
@pytest.mark.parametrize("y", [[5, 5, 5], [0, 1e150, -1e150], [1, 2, 6]])
def test_awkward_tables_give_finite_answers(X, y):
    for depth in (1, 3):
        model = GradientBoostingRegressor(5, 1, depth).fit(X, y)
        assert np.isfinite(model.predict([[-1], [np.nan], [9]])).all()
        assert model.predict(X).mean() == pytest.approx(np.mean(y), abs=1e-9 * np.ptp(y))


@pytest.mark.parametrize("bad", [{"loss": "huber"}, {"subsample": 0}, {"loss": "exponential"}])
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        GradientBoosting(**bad).fit(*table(3))
