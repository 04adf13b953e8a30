import numpy as np
import pytest
from sklearn.datasets import load_iris, make_moons

from boostviz import AdaBoost
from boostviz.analysis import staged
from boostviz.analysis.margins import margin_blocks, margin_distribution, margins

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
    assert margins(model, *LINE) == pytest.approx(by_hand)
    assert margins(model, *LINE, rounds=1).tolist() == [1] * 6 + [-1] * 3 + [1]


def test_samme_is_own_votes_less_the_strongest_rivals():
    X, y = IRIS
    model = AdaBoost(12).fit(X, y)
    votes = np.zeros((len(y), 3))
    for learner, alpha in zip(model.history_.learners, model.history_.alphas, strict=True):
        votes[np.arange(len(y)), learner.predict(X)] += alpha
    expected = [(v[k] - np.delete(v, k).max()) / v.sum() for v, k in zip(votes, y, strict=True)]
    assert margins(model, X, y) == pytest.approx(expected)


def test_one_vs_rest_divides_by_the_two_largest_chains():
    X, y = IRIS
    model = AdaBoost(12, multiclass="ovr").fit(X, y)
    chains = [AdaBoost(12).fit(X, y == k) for k in range(3)]
    scores = np.column_stack([chain.decision_function(X) for chain in chains])
    largest = sum(sorted(chain.history_.alphas.sum() for chain in chains)[1:])
    expected = [(s[k] - np.delete(s, k).max()) / largest for s, k in zip(scores, y, strict=True)]
    assert margins(model, X, y) == pytest.approx(expected)


def test_real_adaboost_divides_by_each_rounds_strongest_leaf():
    X, y = MOONS
    model = AdaBoost(8, algorithm="real").fit(X, y)
    steps = np.diff([np.zeros(len(y)), *model.staged_decision_function(X)], axis=0)
    expected = (2 * y - 1) * steps.sum(axis=0) / np.abs(steps).max(axis=1).sum()
    assert margins(model, X, y) == pytest.approx(expected)


@pytest.mark.parametrize(("rows", "options"), KINDS)
def test_the_sign_says_right_or_wrong_in_every_round(rows, options, monkeypatch):
    monkeypatch.setattr(staged, "BLOCK_CELLS", 1000)
    X, y = rows
    model = AdaBoost(25, **options).fit(X, y)
    table = np.concatenate(list(margin_blocks(model, X, y)))
    for t, predicted in enumerate(model.staged_predict(X)):
        assert (table[t][predicted == y] >= 0).all()
        assert (table[t][predicted != y] <= 0).all()
        assert margins(model, X, y, t + 1) == pytest.approx(table[t])
    assert margins(model, X, y) == pytest.approx(table[model.best_round_ - 1])


def test_no_rounds_give_no_lead():
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    model = AdaBoost().fit(X, y)
    assert margins(model, X, y).tolist() == [0] * 4
    assert margin_distribution(model, X, y).quantiles.tolist() == [[0] * 4]


@pytest.mark.parametrize("rows", [MOONS, IRIS])
def test_a_class_never_trained_on_has_the_lowest_margin(rows):
    model = AdaBoost(5).fit(*rows)
    assert margins(model, rows[0][:2], np.array([3, 3])).tolist() == [-1, -1]


def test_the_distribution_holds_true_order_statistics():
    X, y = MOONS
    model = AdaBoost(20).fit(X, y)
    spread, exact = margin_distribution(model, X, y), margins(model, X, y, 7)
    assert spread.quantiles[6] == pytest.approx(
        np.quantile(exact, spread.shares - 1e-9, method="inverted_cdf")
    )
    assert spread.median[6] == pytest.approx(np.median(exact))
    assert spread.negative.tolist() == [(p != y).sum() for p in model.staged_predict(X)]
