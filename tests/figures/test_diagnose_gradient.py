"""Diagnose's numbers for gradient boosting and regression, against scikit-learn's."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from boostviz import load_dataset
from boostviz.analysis.errors import regression_errors
from boostviz.analysis.hardest import row_history, suspect_table
from boostviz.analysis.influence import influences, take_apart
from boostviz.analysis.margins import margins
from boostviz.analysis.ranking import rank
from boostviz.analysis.suspects import find_misses
from boostviz.experiment import run_experiment
from boostviz.figures.diagnose.errors import errors_scene
from boostviz.figures.diagnose.features import features_scene
from boostviz.figures.diagnose.margins import margins_scene
from boostviz.settings import Settings
from tests.figures.test_diagnose import check


def fitted(dataset, **values):
    return run_experiment(Settings.of(dataset, algorithm="gradient", rounds=12, **values))


@pytest.mark.parametrize("dataset", ["cancer", "wine", "diabetes"])
def test_the_base_and_the_steps_add_up_to_the_score(dataset):
    run = fitted(dataset)
    X, parts = run.data.X_test, take_apart(run.ensemble)
    total = parts.base + sum(step(X[:, feature]) for feature, step in parts.steps.items())
    assert total == pytest.approx(run.ensemble.scores(X).reshape(len(X), -1))
    scene = features_scene(run, influences(run.ensemble, run.data), 0, 0, [1])
    assert "α" not in str(scene)


@pytest.mark.parametrize("dataset", ["cancer", "wine"])
def test_margins_and_leads_count_the_starting_score(dataset):
    run = fitted(dataset, rate=0.05)
    ensemble, data = run.ensemble, run.data
    assert 0 < np.abs(margins(ensemble, data.X, data.codes, 1)).min() < 1
    history = row_history(ensemble, data, 0)
    before, after = (
        np.log(ensemble.probabilities(ensemble.scores(data.X[:1], t)))[0] for t in (0, None)
    )
    assert history.start == pytest.approx(before[history.own] - before[history.other])
    assert history.lead[-1] == pytest.approx(after[history.own] - after[history.other])
    check(scene := margins_scene(run))
    assert "Z" not in str(scene)
    assert ("loss" in [chart.key for chart in scene.charts]) == (ensemble.n_classes == 2)


@pytest.mark.parametrize("loss", ["log_loss", "exponential"])
def test_calibration_uses_the_losss_own_probabilities(loss):
    run = fitted("moons", loss=loss)
    X, codes = run.row_sets()["test"]
    own = run.settings.estimator().fit(run.data.X, run.data.codes).predict_proba(X)[:, 1]
    found = rank(run.ensemble, X, codes, 1).calibration
    expected = calibration_curve(codes, own, n_bins=10)[1]
    assert found.predicted[-1][found.rows[-1] > 0] == pytest.approx(expected)


def test_a_regressions_errors_are_scikit_learns():
    run = fitted("diabetes", early_stopping=True)
    for name, (X, y) in run.row_sets().items():
        found = regression_errors(run.ensemble, X, y, np.arange(3))
        for t, predicted in enumerate(run.ensemble.staged_scores(X)):
            assert found.rms[t] == pytest.approx(metrics.root_mean_squared_error(y, predicted))
            assert found.absolute[t] == pytest.approx(metrics.mean_absolute_error(y, predicted))
            assert found.r2[t] == pytest.approx(metrics.r2_score(y, predicted))
            assert found.counts[t].sum() == len(y)
        check(scene := errors_scene(run, name))
        dots = scene.charts[0].data[1]
        numbers = run.data.test_row_numbers if name == "test" else run.data.row_numbers
        labels = dict(zip(numbers, run.data.y_test if name == "test" else run.data.y, strict=True))
        assert [labels[number] for number in dots["customdata"]] == dots["x"].tolist()


def test_spoiled_numbers_are_the_first_suspects():
    data = load_dataset("curve")
    y = data.y.copy()
    y[[5, 40, 77]] += np.ptp(y) * np.array([3, -4, 5])
    data = replace(data, y=y)
    table = suspect_table(data, find_misses(data, 3), 3, ())
    assert table["Row"].tolist() == data.row_numbers[[77, 40, 5]].tolist()
    assert np.sign(table["Residual"]).tolist() == [1, -1, 1]
