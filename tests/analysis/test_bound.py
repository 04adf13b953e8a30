import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

from boostviz.analysis.bound import effective_rows, error_bound, starting_weight_wrong
from boostviz.experiment import run_experiment
from boostviz.settings import Settings
from tests.runs import CASES, run_of


def test_ten_points_by_hand():
    run = run_experiment(Settings.of("line"))
    errors = np.array([3 / 10, 3 / 14, 2 / 11])
    assert error_bound(run.model) == pytest.approx(np.cumprod(2 * np.sqrt(errors * (1 - errors))))
    assert starting_weight_wrong(run.model, run.data.codes) == pytest.approx([0.3, 0.3, 0])
    assert effective_rows(run.history)[:2] == pytest.approx([10, 1 / (7 / 14**2 + 3 / 6**2)])


@pytest.mark.parametrize("case", ["moons", "real", "huber", "deep", "missing"])
def test_the_bound_is_the_mean_loss(case):
    run = run_of(case)
    signs = 2 * run.data.codes - 1
    losses = np.exp([-signs * s for s in run.ensemble.staged_scores(run.data.X)])
    expected = (losses.clip(max=1) if case == "huber" else losses).mean(axis=1)
    assert error_bound(run.model) == pytest.approx(expected)


@pytest.mark.parametrize("case", CASES)
def test_the_error_stays_under_the_bound(case):
    run = run_of(case)
    error, bound = starting_weight_wrong(run.model, run.data.codes), error_bound(run.model)
    assert len(error) == len(bound) == run.rounds
    assert np.isfinite(bound).all()
    assert (error <= bound + 1e-12).all()


def test_balanced_weights_give_the_balanced_error():
    run = run_experiment(Settings.of("moons", balance=0.1, balanced=True, rounds=3))
    expected = 1 - balanced_accuracy_score(run.data.codes, run.ensemble.predict(run.data.X))
    assert starting_weight_wrong(run.model, run.data.codes)[-1] == pytest.approx(expected)
