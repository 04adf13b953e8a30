import numpy as np
import pytest

from boostviz.experiment import run_experiment
from boostviz.settings import Settings


def classes_on_the_map(run, held):
    rows = np.tile(held, (len(run.data.X), 1))
    rows[:, run.shown] = run.data.X[:, run.shown]
    return len(set(run.ensemble.predict(rows)))


@pytest.mark.parametrize("dataset", ["cancer", "spheres"])
def test_a_slice_shows_a_boundary_where_the_medians_would_not(dataset):
    run = run_experiment(Settings.of(dataset, picture="slice"))
    assert classes_on_the_map(run, np.median(run.data.X, axis=0)) == 1
    assert classes_on_the_map(run, run.plane.held) == 2
    np.testing.assert_array_equal(run.plane.held, run.data.X[run.plane.row - 1])


def test_the_medians_are_kept_where_they_do():
    run = run_experiment(Settings.of("wine", picture="slice"))
    medians = np.quantile(run.data.X, 0.5, axis=0, method="lower")
    np.testing.assert_array_equal(run.plane.held, medians)
    assert classes_on_the_map(run, medians) == 3
