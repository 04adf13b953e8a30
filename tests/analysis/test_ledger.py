from fractions import Fraction

import numpy as np
import pytest

from boostviz import AdaBoost
from boostviz.analysis.ledger import (
    RoundDetails,
    alpha_curve,
    exact_round,
    normaliser_curve,
    round_ledger,
)
from tests.runs import run_of

LINE = np.arange(10.0)[:, None], np.array([1, 1, 1, 0, 0, 0, 1, 1, 1, 0])
TOY = np.array([[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]]), np.array([1, 1, 0, 0, 1])


def fit(rows, rounds=3, **parameters):
    return AdaBoost(rounds, **parameters).fit(*rows).history_


def random_rows(seed, rows=24, classes=2):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(rows, 3)), rng.permutation(np.arange(rows) % classes)


def test_ten_points_second_round():
    ledger = round_ledger(fit(LINE), 2)
    assert ledger.before == pytest.approx([1 / 14] * 6 + [1 / 6] * 3 + [1 / 14])
    assert ledger.vote.tolist() == [1] * 9 + [0]
    assert np.flatnonzero(ledger.wrong).tolist() == [3, 4, 5]
    assert ledger.factor[[0, 3]] == pytest.approx([(3 / 11) ** 0.5, (11 / 3) ** 0.5])
    assert ledger.after == pytest.approx([1 / 22] * 3 + [1 / 6] * 3 + [7 / 66] * 3 + [1 / 22])
    assert ledger.score[[0, 3, 9]] == pytest.approx([1.0733, 0.2260, -1.0733], abs=1e-4)
    assert ledger.normaliser == pytest.approx(2 * 33**0.5 / 14)
    assert ledger.error_after == pytest.approx(0.5)


def test_ten_points_ensemble_misses():
    assert [round_ledger(fit(LINE), t).ensemble_wrong.sum() for t in (1, 2, 3)] == [3, 3, 0]


@pytest.mark.parametrize(
    ("rows", "errors"), [(LINE, ["3/10", "3/14", "2/11"]), (TOY, ["1/5", "1/8", "1/7"])]
)
def test_textbook_fractions(rows, errors):
    rounds = [exact_round(fit(rows), t, 1.0) for t in (1, 2, 3)]
    assert [str(exact.error) for exact in rounds] == errors
    assert {exact.error_after for exact in rounds} == {Fraction(1, 2)}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("classes", "parameters"),
    [
        (2, {}),
        (2, {"learning_rate": 0.4, "max_depth": 2}),
        (2, {"algorithm": "real"}),
        (2, {"algorithm": "huber", "learning_rate": 1.5}),
        (2, {"early_stopping": True, "class_weight": "balanced"}),
        (4, {}),
    ],
)
def test_the_books_balance(seed, classes, parameters):
    X, y = random_rows(seed, 60, classes)
    model = AdaBoost(5, **parameters).fit(X, y)
    for t, scores in enumerate(model.staged_decision_function(X), 1):
        ledger = round_ledger(model.history_, t)
        assert ledger.rows.tolist() == np.flatnonzero(~model.validation_rows_).tolist()
        assert ledger.before[ledger.wrong].sum() == pytest.approx(ledger.error)
        assert ledger.before * ledger.factor / ledger.normaliser == pytest.approx(ledger.after)
        assert ledger.score == pytest.approx(scores[ledger.rows])
        assert (ledger.verdict == model.ensemble_.decide(scores)[ledger.rows]).all()


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_fractions_agree_with_floats(seed, classes):
    history = fit(random_rows(seed, 12, classes))
    exact, ledger = exact_round(history, 2, 1.0), round_ledger(history, 2)
    assert sum(exact.after) == 1
    assert np.array(exact.before, float) == pytest.approx(ledger.before)
    assert np.array(exact.after, float) == pytest.approx(ledger.after)
    assert exact.error_after == Fraction(classes - 1, classes)


@pytest.mark.parametrize(
    "parameters",
    [
        {"learning_rate": 0.5},
        {"algorithm": "real"},
        {"algorithm": "huber"},
        {"class_weight": "balanced"},
    ],
)
def test_no_fractions_where_they_would_be_guesses(parameters):
    assert exact_round(fit(LINE, **parameters), 2, parameters.get("learning_rate", 1.0)) is None


def test_no_fractions_where_they_would_be_unreadable():
    assert exact_round(fit(random_rows(0), 40), 40, 1.0) is None
    assert exact_round(fit(random_rows(0, 200)), 1, 1.0) is None


def test_a_perfect_round_leaves_the_weights_alone():
    history = fit(([[0.0], [1.0]], [0, 1]))
    assert exact_round(history, 1, 1.0).after == (Fraction(1, 2),) * 2
    assert round_ledger(history, 1).error_after == 0


@pytest.mark.parametrize("t", [0, 4])
def test_a_round_that_never_ran_is_refused(t):
    with pytest.raises(IndexError, match="between 1 and 3"):
        round_ledger(fit(LINE), t)


@pytest.mark.parametrize(("classes", "rate", "alpha"), [(2, 1, 0.4236), (3, 0.5, 0.3851)])
def test_the_alpha_curve_ends_at_chance(classes, rate, alpha):
    errors, alphas = alpha_curve(classes, rate)
    assert np.interp(0.3, errors, alphas) == pytest.approx(alpha, abs=1e-4)
    assert (errors[-1], alphas[-1]) == pytest.approx(((classes - 1) / classes, 0))


def test_the_textbooks_alpha_makes_z_least():
    alphas, totals = normaliser_curve(3 / 14, 0.6496)
    assert alphas[totals.argmin()] == pytest.approx(0.6496, abs=0.01)
    assert totals.min() == pytest.approx(2 * 33**0.5 / 14, abs=1e-4)


def test_each_real_leaf_earns_its_own_alpha():
    leaves = RoundDetails.of(run_of("real").history, 4, 1.0).leaves
    assert sum(leaf.right + leaf.wrong for leaf in leaves) == pytest.approx(1)
    for leaf in leaves:
        assert leaf.alpha == pytest.approx(np.log((leaf.right + 1e-4) / (leaf.wrong + 1e-4)) / 2)
