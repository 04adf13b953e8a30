"""Published examples and experiments, with figures from an independent implementation."""

import numpy as np
import pytest
from sklearn.datasets import load_iris, make_blobs, make_moons
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split

from boostviz import AdaBoost

TOY = [[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], [1, 1, -1, -1, 1]


def wrong_by_round(model, X, y):
    return [int((predicted != y).sum()) for predicted in model.staged_predict(X)]


@pytest.mark.parametrize("thresholds", ["midpoint", "observed", "grid"])
def test_toy_matrix(thresholds):
    model = AdaBoost(40, thresholds=thresholds, stop_at_zero_error=True).fit(*TOY)
    assert model.history_.errors == pytest.approx([1 / 5, 1 / 8, 1 / 7])
    assert model.history_.alphas == pytest.approx([0.6931, 0.9730, 0.8959], abs=5e-5)
    assert model.history_.stop_reason == "zero_error"


def test_toy_matrix_on_the_books_grid():
    model = AdaBoost(3, thresholds="grid").fit(*TOY)
    assert model.history_.features.tolist() == [0, 1, 0]
    assert model.history_.thresholds == pytest.approx([1.3, 1.0, 0.9])
    assert model.decision_function([[0, 0], [5, 5]]) == pytest.approx([-2.5620, 2.5620], abs=5e-5)


def test_ten_points_on_a_line():
    X, y = np.arange(10)[:, None], [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]
    model = AdaBoost(3).fit(X, y)
    assert model.history_.thresholds.tolist() == [2.5, 8.5, 5.5]
    assert model.history_.errors == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert model.history_.alphas == pytest.approx([0.4236, 0.6496, 0.7520], abs=5e-5)
    assert wrong_by_round(model, X, y) == [3, 3, 0]


def test_blobs():
    X, y = make_blobs(n_samples=550, n_features=2, centers=2, cluster_std=2.2, random_state=40)
    X, X_test, y, y_test = train_test_split(X, y, test_size=0.3, random_state=43)
    assert (AdaBoost(20).fit(X, y).predict(X_test) == y_test).sum() == 163


def test_iris():
    X, y = load_iris(return_X_y=True)
    X, X_test, y, y_test = train_test_split(X[:, :2], y == 0, test_size=0.2, random_state=42)
    model = AdaBoost(50).fit(X, y)
    assert model.score(X, y) == model.score(X_test, y_test) == 1
    assert wrong_by_round(model, X_test, y_test)[0] == 2


@pytest.mark.parametrize("suffix", ["2", ""])
def test_horse_colic(real_files, suffix):
    train, test = (
        np.loadtxt(real_files / f"horseColic{n}{suffix}.txt") for n in ("Training", "Test")
    )
    X, y = train[:, :-1], train[:, -1]
    model = AdaBoost(10_000, thresholds="grid").fit(X, y)
    expected = {
        1: (85, 18, 0.677872),
        10: (69, 16, 0.858692),
        50: (56, 14, 0.895441),
        100: (57, 15, 0.906955),
        500: (47, 17, 0.935416),
        1000: (42, 21, 0.946049),
        10_000: (33, 22, 0.963321),
    }
    wrong, test_wrong = (
        wrong_by_round(model, X, y),
        wrong_by_round(model, test[:, :-1], test[:, -1]),
    )
    assert {
        t: (wrong[t - 1], test_wrong[t - 1], round(roc_auc_score(y, scores), 6))
        for t, scores in enumerate(model.staged_decision_function(X), 1)
        if t in expected
    } == expected


@pytest.mark.parametrize(
    ("algorithm", "low", "high"), [("discrete", 0.11, 0.14), ("real", 0.05, 0.065)]
)
def test_nested_spheres(algorithm, low, high):
    errors = []
    for seed in range(4):
        X = np.random.default_rng(seed).normal(size=(12_000, 10))
        y = (X**2).sum(axis=1) > 9.34
        model = AdaBoost(400, algorithm=algorithm).fit(X[:2000], y[:2000])
        errors.append(1 - model.score(X[2000:], y[2000:]))
    assert low <= np.mean(errors) <= high


def long_and_servedio(rng, n_rows):
    agrees = np.ones((n_rows, 21))
    agrees[n_rows // 4 : n_rows // 2, 11:] = -1
    for row in agrees[n_rows // 2 :]:
        row[rng.choice(11, 6, replace=False)] = row[11 + rng.choice(10, 4, replace=False)] = -1
    y = rng.choice([-1, 1], n_rows)
    return agrees * y[:, None], y


def test_label_noise_defeats_the_exponential_loss():
    clean, noisy = [], []
    for rng in np.random.default_rng(0).spawn(15):
        X, y = long_and_servedio(rng, 4000)
        clean.append(wrong_by_round(AdaBoost(200).fit(X, y), X, y))
        y = np.where(rng.random(len(y)) < 0.1, -y, y)
        noisy.append(1 - AdaBoost(100).fit(X, y).score(X, y))
    # The last clean rows fall at about round 100, a little sooner or later by seed.
    at_100, at_200 = np.array(clean).T[[99, 199]] / 4000
    assert at_100.max() < 0.01
    assert at_200.max() == 0
    assert 0.30 <= np.mean(noisy) <= 0.34


def test_overfitting_on_noisy_moons():
    early, late, capped, found = [], [], [], []
    for seed in range(20):
        X, y = make_moons(300, noise=0.15, random_state=seed)
        X_test, y_test = make_moons(2000, noise=0.15, random_state=1000 + seed)
        flipped = np.random.default_rng(seed).permutation(300)[:45]
        y[flipped] ^= 1
        for errors, model in (
            (early, AdaBoost(30)),
            (late, AdaBoost(1000)),
            (capped, AdaBoost(1000, algorithm="huber")),
        ):
            errors.append(1 - model.fit(X, y).score(X_test, y_test))
        margins = AdaBoost(100).fit(X, y).decision_function(X) * (2 * y - 1)
        found.append(np.isin(margins.argsort()[:45], flipped).mean())
    means = [np.mean(errors) for errors in (early, late, capped)]
    assert means == pytest.approx([0.057, 0.121, 0.113], abs=0.015)
    assert means[2] < means[1]
    assert np.mean(found) == pytest.approx(0.86, abs=0.04)
