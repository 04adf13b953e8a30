import numpy as np
import pytest
from sklearn.datasets import load_iris, make_moons
from sklearn.metrics import balanced_accuracy_score

from boostviz import AdaBoost
from boostviz.analysis.margins import (
    effective_rows,
    error_bound,
    margin_blocks,
    margin_distribution,
    margins,
    training_error,
)
from boostviz.experiment import run_experiment
from boostviz.settings import Settings
from tests.runs import CASES, run_of

LINE = np.arange(10.0)[:, None], np.array([1, 1, 1, 0, 0, 0, 1, 1, 1, 0])
MOONS = make_moons(200, noise=0.3, random_state=0)
IRIS = load_iris(return_X_y=True)
KINDS = [
    (MOONS, {}),
    (MOONS, {"algorithm": "real", "max_depth": 2}),
    (MOONS, {"algorithm": "huber"}),
    (MOONS, {"early_stopping": True, "patience": 5}),
    (IRIS, {}),
    (IRIS, {"multiclass": "ovr"}),
    (IRIS, {"algorithm": "real"}),
]


def test_ten_points_by_hand():
    a, b, c = np.log([7 / 3, 11 / 3, 9 / 2]) / 2
    by_hand = np.repeat([a + b - c, a - b + c, -a + b + c, a + b - c], [3, 3, 3, 1]) / (a + b + c)
    model = AdaBoost(3).fit(*LINE)
    assert margins(model.ensemble_, *LINE) == pytest.approx(by_hand)
    assert margins(model.ensemble_, *LINE, rounds=1).tolist() == [1] * 6 + [-1] * 3 + [1]


def test_samme_is_own_votes_less_the_strongest_rivals():
    X, y = IRIS
    model = AdaBoost(12).fit(X, y)
    votes = np.zeros((len(y), 3))
    for learner, alpha in zip(model.history_.learners, model.history_.alphas, strict=True):
        votes[np.arange(len(y)), learner.predict(X)] += alpha
    expected = [(v[k] - np.delete(v, k).max()) / v.sum() for v, k in zip(votes, y, strict=True)]
    assert margins(model.ensemble_, X, y) == pytest.approx(expected)


def test_one_vs_rest_divides_by_the_two_largest_chains():
    X, y = IRIS
    model = AdaBoost(12, multiclass="ovr").fit(X, y)
    chains = [AdaBoost(12).fit(X, y == k) for k in range(3)]
    scores = np.column_stack([chain.decision_function(X) for chain in chains])
    largest = sum(sorted(chain.history_.alphas.sum() for chain in chains)[1:])
    expected = [(s[k] - np.delete(s, k).max()) / largest for s, k in zip(scores, y, strict=True)]
    assert margins(model.ensemble_, X, y) == pytest.approx(expected)


def test_real_adaboost_divides_by_each_rounds_strongest_leaf():
    X, y = MOONS
    model = AdaBoost(8, algorithm="real").fit(X, y)
    steps = np.diff([np.zeros(len(y)), *model.staged_decision_function(X)], axis=0)
    expected = (2 * y - 1) * steps.sum(axis=0) / np.abs(steps).max(axis=1).sum()
    assert margins(model.ensemble_, X, y) == pytest.approx(expected)


@pytest.mark.parametrize(("rows", "options"), KINDS)
def test_the_sign_says_right_or_wrong_in_every_round(rows, options, monkeypatch):
    monkeypatch.setattr("boostviz.analysis.metrics.BLOCK_CELLS", 1000)
    X, y = rows
    model = AdaBoost(25, **options).fit(X, y)
    table = np.concatenate(list(margin_blocks(model.ensemble_, X, y)))
    for t, predicted in enumerate(model.staged_predict(X)):
        assert (table[t][predicted == y] >= 0).all()
        assert (table[t][predicted != y] <= 0).all()
        assert margins(model.ensemble_, X, y, t + 1) == pytest.approx(table[t])
    assert margins(model.ensemble_, X, y) == pytest.approx(table[model.best_round_ - 1])


def test_no_rounds_give_no_lead():
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    model = AdaBoost().fit(X, y)
    assert margins(model.ensemble_, X, y).tolist() == [0] * 4
    assert margin_distribution(model.ensemble_, X, y).quantiles.tolist() == [[0] * 4]


@pytest.mark.parametrize("rows", [MOONS, IRIS])
def test_a_class_never_trained_on_has_the_lowest_margin(rows):
    model = AdaBoost(5).fit(*rows)
    assert margins(model.ensemble_, rows[0][:2], np.array([3, 3])).tolist() == [-1, -1]


def test_the_distribution_holds_true_order_statistics():
    X, y = MOONS
    model = AdaBoost(20).fit(X, y)
    spread, exact = margin_distribution(model.ensemble_, X, y), margins(model.ensemble_, X, y, 7)
    assert spread.quantiles[6] == pytest.approx(
        np.quantile(exact, spread.shares - 1e-9, method="inverted_cdf")
    )
    assert spread.median[6] == pytest.approx(np.median(exact))
    assert spread.negative.tolist() == [(p != y).sum() for p in model.staged_predict(X)]


def test_the_bound_of_ten_points_by_hand():
    run = run_experiment(Settings.of("line"))
    errors = np.array([3 / 10, 3 / 14, 2 / 11])
    assert error_bound(run.ensemble) == pytest.approx(
        np.cumprod(2 * np.sqrt(errors * (1 - errors)))
    )
    assert training_error(run.ensemble, run.data.codes) == pytest.approx([0.3, 0.3, 0])
    assert effective_rows(run.history)[:2] == pytest.approx([10, 1 / (7 / 14**2 + 3 / 6**2)])


@pytest.mark.parametrize("case", ["moons", "real", "huber", "deep", "missing"])
def test_the_bound_is_the_mean_loss(case):
    run = run_of(case)
    signs = 2 * run.data.codes - 1
    losses = np.exp([-signs * s for s in run.ensemble.staged_scores(run.data.X)])
    expected = (losses.clip(max=1) if case == "huber" else losses).mean(axis=1)
    assert error_bound(run.ensemble) == pytest.approx(expected)


@pytest.mark.parametrize("case", CASES)
def test_the_error_stays_under_the_bound(case):
    run = run_of(case)
    error, bound = training_error(run.ensemble, run.data.codes), error_bound(run.ensemble)
    assert len(error) == len(bound) == run.rounds
    assert np.isfinite(bound).all()
    assert (error <= bound + 1e-12).all()


def test_balanced_weights_give_the_balanced_error():
    run = run_experiment(Settings.of("moons", balance=0.1, balanced=True, rounds=3))
    expected = 1 - balanced_accuracy_score(run.data.codes, run.ensemble.predict(run.data.X))
    assert training_error(run.ensemble, run.data.codes)[-1] == pytest.approx(expected)
