import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier

from boostviz import AdaBoost, load_file
from boostviz.analysis.influence import Scatter, influences, only_stumps, take_apart
from boostviz.experiment import run_experiment
from boostviz.settings import Settings
from tests.runs import messy, run_of


@pytest.fixture(scope="module")
def churn(real_files):
    data = load_file(real_files / "Telco-Customer-Churn.csv")
    model = AdaBoost(100).fit(data.X, data.codes)
    return data, model, influences(model, data)


def test_one_hot_features_add_up_to_their_column(churn):
    data, model, found = churn
    columns = {column.name: column for column in found.columns}
    assert {*columns, *found.unused} == set(data.table) - {"customerID", "Churn"}
    contract = [name.startswith("Contract is ") for name in data.feature_names]
    assert columns["Contract"].votes == pytest.approx(model.feature_importances_[contract].sum())
    assert sum(column.votes for column in found.columns) == pytest.approx(1)
    assert set(list(columns)[:3]) == {"tenure", "Contract", "InternetService"}


def test_the_files_own_values_give_back_the_score(churn):
    data, model, found = churn
    scores = np.full(len(data.X), found.base[0])
    for column in found.columns:
        values, shape = data.table[column.name], column.shape
        if callable(shape):
            added = shape(values.to_numpy(float))[:, 0]
        else:
            added = values.map(dict(zip(shape.names, shape.levels[:, 0], strict=True))).to_numpy()
            assert dict(zip(shape.names, shape.rows, strict=True)) == dict(values.value_counts())
        assert column.effect == pytest.approx(np.abs(added).mean())
        scores += added
    assert scores == pytest.approx(model.decision_function(data.X))


def test_missing_and_unnamed_categories_get_their_own_level():
    run = run_of("missing and wide")
    model = AdaBoost(200).fit(run.data.X, run.data.codes)
    island = next(c for c in influences(model, run.data).columns if c.name == "island")
    values = run.data.X[:, 0]
    assert dict(zip(island.shape.names, island.shape.rows, strict=True)) == {
        "Biscoe": (values == 1).sum(),
        "(any other)": (values == 0).sum(),
        "(missing)": np.isnan(values).sum(),
    }


def test_the_share_of_alpha_is_scikit_learns_importance():
    data = run_of("wide").data
    model = AdaBoost(3, criterion="gini").fit(data.X, data.codes)
    theirs = AdaBoostClassifier(n_estimators=3).fit(data.X, data.codes).feature_importances_
    for column in influences(model, data).columns:
        assert column.votes == pytest.approx(theirs[column.features].sum())


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    "values",
    [
        {},
        {"thresholds": "observed"},
        {"thresholds": "grid"},
        {"algorithm": "real"},
        {"algorithm": "huber"},
        {"multiclass": "ovr"},
        {"early_stopping": True, "patience": 5, "balanced": True},
    ],
)
def test_the_steps_add_up_to_the_scores(values, classes):
    run = run_experiment(Settings.of("upload", rounds=40, **values), messy(5, classes))
    X, parts = np.vstack([run.data.X, run.data.X_test]), take_apart(run.ensemble)
    scores = run.ensemble.scores(X).reshape(len(X), -1)
    if classes > 2 and not run.one_vs_rest:
        scores = scores - scores.mean(axis=1, keepdims=True)
    assert parts.base + sum(step(X[:, f]) for f, step in parts.steps.items()) == pytest.approx(
        scores
    )
    assert parts.base == pytest.approx(scores[np.flatnonzero(run.trained_rows)].mean(axis=0))


def test_the_toy_matrix():
    parts = take_apart(run_experiment(Settings.of("toy", thresholds="grid")).ensemble)
    x = np.array([0.0, 5.0])
    total = parts.base + parts.steps[0](x) + parts.steps[1](x)
    assert total.ravel() == pytest.approx([-2.5620, 2.5620], abs=1e-4)


def test_deeper_trees_are_not_additive():
    assert only_stumps(run_of("moons").ensemble)
    assert not only_stumps(run_of("deep").ensemble)


@pytest.mark.parametrize("classes", [2, 4])
def test_deeper_trees_effects_are_their_shapley_values(classes):
    run = run_experiment(Settings.of("upload", rounds=10, depth=3), messy(5, classes))
    found, X = influences(run.ensemble, run.data), run.data.X
    values = run.ensemble.contributions(X).reshape(len(X), -1, X.shape[1] + 1)
    if classes > 2:
        values = values - values.mean(axis=1, keepdims=True)
    assert found.sampled == len(X)
    assert [c.effect for c in found.columns] == sorted(c.effect for c in found.columns)[::-1]
    for column in found.columns:
        added = values[..., column.features].sum(axis=2)
        assert column.effect == pytest.approx(np.abs(added).mean())
        if isinstance(column.shape, Scatter):
            assert column.shape.levels == pytest.approx(added[column.shape.rows])
        else:
            assert column.shape.rows @ column.shape.levels == pytest.approx(added.sum(axis=0))
