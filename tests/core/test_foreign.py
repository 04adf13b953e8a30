"""Other libraries' models give their own scores after every round, and can be shown."""

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from sklearn import ensemble
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

from boostviz import GradientBoosting, GradientBoostingRegressor, show
from tests.core.test_gradient import stages

ROUNDS = 6
QUIET = {"n_estimators": ROUNDS, "n_jobs": 1}


def table(classes, gaps=False, features=4):
    rng = np.random.default_rng(classes)
    X = rng.normal(size=(300, features))
    y = np.sin(2 * X[:, 0]) + X[:, -1] + 0.3 * rng.normal(size=300)
    if gaps:
        X[:, 0][rng.random(300) < 0.2] = np.nan
    return X, y.argsort().argsort() * classes // 300 if classes else y


def hard_rows(shown, X, gaps):
    """On each threshold, a hair to either side in 64 and 32 bits, and with missing values."""
    rows = [X]
    for tree, *_ in (term for terms in shown.run.ensemble.rounds for term in terms):
        for node in np.flatnonzero(tree.left >= 0):
            cut, near = np.clip(tree.threshold[node], -9, 9), X[:6].copy()
            small = np.float32(cut)
            near[:, tree.feature[node]] = [
                *(cut, *np.nextafter(cut, [-99, 99])),
                *(small, *np.nextafter(small, np.float32([-99, 99]))),
            ]
            rows.append(near)
    if gaps:
        rows.append(np.where(np.random.default_rng(0).random(X.shape) < 0.4, np.nan, X))
    return np.vstack(rows)


def assert_same_scores(model, X, y, theirs, gaps=True, tolerance=1e-9):
    shown = show(model, X[:50], y[:50], X_train=X, y_train=y)
    rows = hard_rows(shown, X, gaps)
    ours = np.array(list(shown.run.ensemble.staged_scores(rows)))
    assert len(ours) == ROUNDS
    assert np.abs(ours - np.reshape(theirs(rows), ours.shape)).max() < tolerance
    assert {"stump", "boundary", "alpha", "error"} <= shown.figures().keys()
    assert shown.features().figures()
    return shown


@pytest.mark.parametrize("depth", [1, 3])
@pytest.mark.parametrize("classes", [0, 2, 3])
def test_scikit_learns_gradient_boosting(classes, depth):
    X, y = table(classes)
    kind = ensemble.GradientBoostingClassifier if classes else ensemble.GradientBoostingRegressor
    model = kind(n_estimators=ROUNDS, max_depth=depth, subsample=0.7).fit(X, y)
    assert_same_scores(model, X, y, lambda rows: stages(model, rows), gaps=False)


@pytest.mark.parametrize("classes", [2, 3])
def test_scikit_learns_adaboost(classes):
    X, y = table(classes, features=2)
    tree = DecisionTreeClassifier(max_depth=2)
    model = ensemble.AdaBoostClassifier(tree, n_estimators=ROUNDS).fit(X, y)

    def undivided(rows):
        """It divides by the sum of its weights, and gives the other classes a share against."""
        totals = model.estimator_weights_.cumsum().reshape(-1, *[1] * (classes - 1))
        scores = stages(model, rows) * totals
        return scores / 4 if classes == 2 else (scores * 2 + totals) / 6

    shown = assert_same_scores(model, X, y, undivided, gaps=False)
    assert shown.run.history.replayed_errors() == pytest.approx(model.estimator_errors_)


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_lightgbm(classes):
    X, y = table(classes, gaps=True)
    kind = lightgbm.LGBMClassifier if classes else lightgbm.LGBMRegressor
    booster = kind(**QUIET, verbose=-1, min_child_samples=3).fit(X, y).booster_

    def theirs(rows):
        return [booster.predict(rows, num_iteration=t + 1, raw_score=True) for t in range(ROUNDS)]

    assert_same_scores(booster, X, y, theirs)


@pytest.mark.parametrize("gamma", [0, 1e9])
@pytest.mark.parametrize("classes", [0, 2, 3])
def test_xgboost(classes, gamma):
    X, y = table(classes, gaps=True)
    kind = xgboost.XGBClassifier if classes else xgboost.XGBRegressor
    model = kind(**QUIET, gamma=gamma).fit(X, y)

    def theirs(rows):
        spans = [(0, t + 1) for t in range(ROUNDS)]
        return [model.predict(rows, output_margin=True, iteration_range=span) for span in spans]

    if gamma:  # every tree is one leaf
        scores = show(model, X_train=X, y_train=y).run.ensemble.scores(X)
        assert scores == pytest.approx(theirs(X)[-1], abs=1e-5)
    else:
        assert_same_scores(model, X, y, theirs, tolerance=1e-5)


@pytest.mark.parametrize(
    "last",
    [
        GradientBoosting(ROUNDS),
        ensemble.GradientBoostingClassifier(n_estimators=ROUNDS),
        xgboost.XGBClassifier(**QUIET),
        lightgbm.LGBMClassifier(**QUIET, verbose=-1),
    ],
    ids=lambda model: type(model).__name__,
)
@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
def test_the_end_of_a_pipeline(last):
    X, y = table(2)
    frame = pd.DataFrame({"size": X[:, 0], "town": (3 * X[:, -1]).round().astype(str)})
    sparse = not isinstance(last, GradientBoosting)
    encode = (StandardScaler(), ["size"]), (OneHotEncoder(sparse_output=sparse), ["town"])
    model = make_pipeline(make_column_transformer(*encode), last).fit(frame, y)
    shown = show(model, frame[:80], y[:80], X_train=frame, y_train=y)
    assert shown.run.data.feature_names[0] == "standardscaler__size"
    assert f"{(model.predict(frame[:80]) != y[:80]).sum()} of 80 test" in shown.scene.summary


@pytest.mark.parametrize(("features", "depth"), [(1, 1), (1, 3), (4, 1), (4, 2)])
def test_a_regression_shows_its_residuals_and_predictions(features, depth):
    X, y = table(0, features=features)
    model = GradientBoostingRegressor(ROUNDS, 0.5, depth).fit(X, y)
    figures, (*_, before, after) = show(model).figures(), stages(model, X)
    assert figures["stump"].data[0].y == pytest.approx(y - before, abs=1e-6)
    if features == 1:
        curve = figures["boundary"].data[1]
        assert np.interp(X[:, 0], curve.x, curve.y) == pytest.approx(after)
    else:
        assert figures["boundary"].data[1].y == pytest.approx(after)


def test_anything_else_is_told_what_is_supported():
    X, y = table(2)
    towns = pd.DataFrame({"town": pd.Categorical(np.where(y, "a", "b"))})
    for model, rows, words in [
        (ensemble.RandomForestClassifier(2), X, "LightGBM's and XGBoost's"),
        (ensemble.AdaBoostClassifier(LogisticRegression()), X, "on trees"),
        (ensemble.GradientBoostingClassifier(init=LogisticRegression()), X, "another way"),
        (xgboost.XGBRegressor(**QUIET, objective="count:poisson"), X, "count:poisson"),
        (xgboost.XGBRFClassifier(**QUIET), X, "another way"),
        (lightgbm.LGBMClassifier(**QUIET, verbose=-1), towns, "numeric splits"),
    ]:
        with pytest.raises(ValueError, match=words):
            show(model.fit(rows, y), X_train=rows, y_train=y)
    with pytest.raises(ValueError, match="X_train=X"):
        show(ensemble.AdaBoostClassifier(n_estimators=2).fit(X, y), X, y)
