"""Step by step under gradient boosting, against the books' examples and scikit-learn."""

import re

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor

from boostviz.analysis.gradient_ledger import GradientLedger
from boostviz.analysis.votes import break_down, tally
from boostviz.experiment import run_experiment
from boostviz.explain.gradient_steps import explain_move
from boostviz.settings import Settings
from boostviz.text.steps import GRADIENT_MOVES
from tests.ui.test_steps import opened, press, without_the_player, words  # noqa: F401

GRADIENT = {"algorithm": "gradient"}
RUNS = [
    {"dataset": "ten-values", "loss": "absolute_error"},
    {"dataset": "surface", "loss": "huber", "subsample": 0.5, "depth": 3},
    {"dataset": "diabetes", "early_stopping": True},
    {"dataset": "diabetes", "reduce": "pca2"},
    {"dataset": "wine", "balanced": True, **GRADIENT},
    {"dataset": "toy", "loss": "exponential", **GRADIENT},
]


def run_of(dataset, **values):
    return run_experiment(Settings.of(dataset, **{"rounds": 6, **GRADIENT, **values}))


def ledger_of(run, t):
    return GradientLedger.of(run.ensemble, run.focus, t, run.settings.rate)


def test_the_ten_values_follow_li_hang():
    run = run_of("ten-values", rate=1)
    ledgers = [ledger_of(run, t) for t in range(1, 7)]
    squares = [1.9300, 0.8007, 0.4780, 0.3056, 0.2289, 0.1722]
    assert [own.loss_after.sum() for own in ledgers] == pytest.approx(squares, abs=5e-5)
    assert [own.squared_errors[1] for own in ledgers] == pytest.approx(squares, abs=5e-5)
    ends = [5.6300, 5.8183, 6.5516, 6.8197, 8.9502]
    assert ledgers[-1].after == pytest.approx(np.repeat(ends, [2, 1, 1, 2, 4]), abs=5e-5)
    assert "≤ 3.5" in explain_move(run, ledgers[1], "fit")[-1]
    assert "from 0.1930 to 0.0801" in explain_move(run, ledgers[1], "add")[-1]


def test_log_loss_on_the_line_takes_newton_steps():
    run = run_of("line", rate=1, rounds=3)
    ends = np.repeat([1.6589, -0.7221, 1.5228, -2.7692], [3, 3, 3, 1])
    assert ledger_of(run, 3).after == pytest.approx(ends, abs=5e-5)
    # p starts at 0.6, and three of the seven rows right of 2.5 are positive.
    assert "0 - 0.6000 = -0.6000" in explain_move(run, ledger_of(run, 1), "residuals")[2]
    assert r"\frac{-1.2000}{1.6800} = -0.7143" in explain_move(run, ledger_of(run, 1), "step")[2]


@pytest.mark.parametrize(
    "values",
    [
        {"dataset": "curve"},
        {"dataset": "curve", "loss": "huber", "depth": 2},
        {"dataset": "wine", "balanced": True},
        {"dataset": "line", "loss": "exponential"},
    ],
)
def test_the_sums_on_show_give_the_step_that_was_taken(values):
    run = run_of(rate=0.5, **values)
    ledger = ledger_of(run, 4)
    line = explain_move(run, ledger, "step")[2].split("&=")[-1].rpartition("=")[0]
    *first, above, below = map(float, re.findall(r"-?[\d.]+", line))
    step = first[0] / first[1] * above / below if first[1:] else sum(first) + above / below
    moved = np.diff([run.ensemble.scores(run.data.X, t) for t in (3, 4)], axis=0)[0]
    assert 0.5 * step == pytest.approx(np.ravel(moved[ledger.worked_row])[0], rel=2e-3)
    assert ledger.mean_losses == pytest.approx(run.history.descent.losses[3:5])


def test_a_step_from_a_draw_shows_no_sums():
    run = run_of("curve", subsample=0.5)
    for move in "fit", "step":
        told = " ".join(explain_move(run, ledger_of(run, 2), move))
        assert "not stored" in told
        assert not re.search(r"\\frac\{-?\d|\^2", told)


def test_a_predicted_number_adds_up_from_the_mean():
    run = run_of("curve", rate=0.3)
    X, y = run.data.X, run.data.y
    theirs = GradientBoostingRegressor(n_estimators=6, learning_rate=0.3, max_depth=1).fit(X, y)
    staged = [y.mean(), *(own[0] for own in theirs.staged_predict(X[:1]))]
    assert tally(run.ensemble, X[0]).steps == pytest.approx(np.diff(staged))
    bars = break_down(run.ensemble, X[0], [[0]])
    assert bars.base[0] + bars.added.sum() == pytest.approx(staged[-1])


@pytest.mark.parametrize("values", RUNS)
def test_every_move_and_both_kinds_of_bars_answer(values):
    app = opened(values)
    for _ in GRADIENT_MOVES:
        assert app.subheader[0].value.startswith("Round 1")
        press(app, "Next move")
    assert app.subheader[0].value == "Round 2: find the residuals"
    for bars in "columns", "rounds":
        told = words(opened(values, section="why-this-row", bars=bars, row="2"))
        assert "ensemble predicts" in told
        assert ("probability" in told) == ("algorithm" in values)


def test_the_race_stays_adaboost_and_needs_classes():
    link = {"section": "be-the-weak-learner", "stumps": "0_2.5_1_0_1"}
    app = press(opened({"dataset": "line", "rate": 1, **GRADIENT}, **link), "Show me the best")
    assert "Your ε = 3/14" in words(app)
    assert "discrete AdaBoost" in app.caption[-1].value
    assert opened({"dataset": "curve"}, **link).subheader[0].value == "Round 1: find the residuals"
