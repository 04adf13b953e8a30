import numpy as np
import pytest

from boostviz.analysis.additive import only_stumps, take_apart
from boostviz.experiment import run_experiment
from boostviz.settings import Settings
from tests.runs import messy, run_of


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
    X, parts = np.vstack([run.data.X, run.data.X_test]), take_apart(run.model)
    scores = run.ensemble.scores(X).reshape(len(X), -1)
    if classes > 2 and not run.one_vs_rest:
        scores = scores - scores.mean(axis=1, keepdims=True)
    assert parts.base + sum(step(X[:, f]) for f, step in parts.steps.items()) == pytest.approx(
        scores
    )
    assert parts.base == pytest.approx(scores[np.flatnonzero(run.trained_rows)].mean(axis=0))


def test_the_toy_matrix():
    parts = take_apart(run_experiment(Settings.of("toy", thresholds="grid")).model)
    x = np.array([0.0, 5.0])
    total = parts.base + parts.steps[0](x) + parts.steps[1](x)
    assert total.ravel() == pytest.approx([-2.5620, 2.5620], abs=1e-4)


def test_deeper_trees_are_not_additive():
    assert only_stumps(run_of("moons").model)
    assert not only_stumps(run_of("deep").model)
