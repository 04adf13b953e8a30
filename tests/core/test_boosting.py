"""What holds for every run, and the small inputs that break other implementations."""

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeClassifier

from boostviz import AdaBoost
from tests.core.twin import awkward_table

KINDS = "midpoint", "observed", "grid"
ALGORITHMS = "discrete", "real", "huber"


def line(*values):
    return np.array(values, dtype=float)[:, None]


D4 = line(0, 1, 2, 3), [1, 0, 1, 0]
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


@pytest.mark.parametrize("seed", range(12))
def test_invariants_of_two_classes(seed):
    X, y, start = awkward_table(np.random.default_rng(seed), 120, 2)
    model = AdaBoost(40, thresholds=KINDS[seed % 3], max_depth=1 + seed % 2).fit(X, y, start)
    history = model.history_
    assert len(history)
    for t, scores in enumerate(model.staged_decision_function(X), 1):
        weights, bound = history.weights(t), history.normalisers[:t].prod()
        assert weights.sum() == pytest.approx(1, abs=1e-12)
        if history.errors[t - 1]:
            assert weights @ (history.learners[t - 1].predict(X) != y) == pytest.approx(0.5)
        assert bound == pytest.approx(start @ np.exp(-scores * (2 * y - 1)))
        assert start @ ((scores > 0) != y) <= bound + 1e-12


@pytest.mark.parametrize("algorithm", ["discrete", "real"])
@pytest.mark.parametrize("rate", [0.1, 2])
def test_the_normalisers_multiply_to_the_loss_at_any_rate(algorithm, rate):
    X, y, start = awkward_table(np.random.default_rng(3), 200, 2)
    model = AdaBoost(60, rate, algorithm=algorithm).fit(X, y, start)
    loss = np.logaddexp.reduce(np.log(start) - model.decision_function(X) * (2 * y - 1))
    assert np.log(model.history_.normalisers).sum() == pytest.approx(loss)


@pytest.mark.parametrize(
    ("n_rows", "n_classes", "depth", "rate"),
    [(300, 2, 1, 1), (3000, 2, 1, 0.5), (3000, 4, 1, 1), (3000, 3, 2, 0.7)],
)
def test_gini_matches_scikit_learn(n_rows, n_classes, depth, rate):
    rng = np.random.default_rng(n_classes)
    X = rng.normal(size=(n_rows, 4)).astype(np.float32)
    y = ((X**2).sum(axis=1) + rng.normal(size=n_rows)).argsort().argsort() * n_classes // n_rows
    start = rng.uniform(0.5, 1.5, n_rows)
    ours = AdaBoost(20, rate, criterion="gini", max_depth=depth).fit(X, y, start)
    tree = DecisionTreeClassifier(max_depth=depth)
    theirs = AdaBoostClassifier(tree, n_estimators=20, learning_rate=rate).fit(X, y, start)
    assert ours.history_.errors == pytest.approx(theirs.estimator_errors_)
    assert 2 * ours.history_.alphas == pytest.approx(theirs.estimator_weights_)
    assert (ours.predict(X) == theirs.predict(X)).all()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_row_order_does_not_matter(algorithm):
    rng = np.random.default_rng(5)
    X, y, start = awkward_table(rng, 4000, 2)
    order = rng.permutation(len(y))
    first = AdaBoost(30, algorithm=algorithm).fit(X, y, start)
    second = AdaBoost(30, algorithm=algorithm).fit(X[order], y[order], start[order])
    assert np.allclose(first.decision_function(X), second.decision_function(X))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("rate", [1e-9, 2, 3, 1000])
@pytest.mark.parametrize("depth", [1, 3])
def test_nothing_overflows(algorithm, rate, depth):
    rng = np.random.default_rng(2)
    for X, y, *_ in (D4, awkward_table(rng, 60, 2), awkward_table(rng, 5000, 3)):
        with np.errstate(over="raise", invalid="raise", divide="raise"):
            model = AdaBoost(30, rate, algorithm=algorithm, max_depth=depth).fit(X, y)
            assert np.allclose([w.sum(axis=0) for w in model.history_.staged_weights()], 1)
            assert np.isfinite([model.history_.alphas, model.history_.normalisers]).all()
            assert np.allclose(model.predict_proba(X).sum(axis=1), 1)
            assert model.n_rounds_ == 30 or model.history_.stop_reason != "completed"


def test_importances_survive_tiny_weights():
    model = AdaBoost(max_depth=2).fit(*D4, sample_weight=[1, 1, 1e-300, 1e-300])
    assert model.feature_importances_.tolist() == [1]


@pytest.mark.parametrize("thresholds", KINDS)
def test_a_row_without_weight_changes_nothing(thresholds):
    plain = AdaBoost(thresholds=thresholds).fit(*D4).history_
    padded = AdaBoost(thresholds=thresholds).fit(
        line(0, 1, 2, 3, 100), [1, 0, 1, 0, 1], [1, 1, 1, 1, 0]
    )
    assert padded.history_.thresholds.tolist() == plain.thresholds.tolist()
    assert padded.history_.alphas == pytest.approx(plain.alphas)
    assert padded.history_.weights(9) == pytest.approx([*plain.weights(9), 0])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("n_rounds", [1, 50])
def test_a_perfect_stump_ends_the_run(algorithm, n_rounds):
    history = AdaBoost(n_rounds, algorithm=algorithm).fit(line(0, 1), [0, 1]).history_
    assert (len(history), history.stop_reason) == (1, "perfect")
    assert 0 < history.alphas[0] < np.inf


def test_a_late_perfect_tree_outvotes_all_earlier_ones():
    model = AdaBoost(max_depth=2, criterion="gini")
    for seed in range(200):
        rng = np.random.default_rng(seed)
        X, y = rng.normal(size=(8, 2)), np.arange(8) % 2
        history = model.fit(X, y).history_
        if history.stop_reason == "perfect" and len(history) > 2:
            assert history.alphas[-1] > history.alphas[:-1].sum()
            return
    pytest.fail("no run ended with a late perfect tree")


def test_xor_is_no_better_than_chance_until_the_depth_is_raised():
    model = AdaBoost().fit(*XOR)
    assert model.n_rounds_ == 0
    assert "no better than chance" in model.history_.stop_reason.explanation
    assert "depth" in model.history_.stop_reason.explanation
    assert model.predict_proba(XOR[0]).tolist() == [[0.5, 0.5]] * 4
    assert list(model.staged_predict(XOR[0])) == []
    assert AdaBoost(max_depth=2).fit(*XOR).score(*XOR) == 1


@pytest.mark.parametrize("thresholds", KINDS)
@pytest.mark.parametrize(
    "x",
    [
        (1, 2, 3, 4),
        (1_700_000_000, 1_700_000_001),
        (1e308, 1.7e308),
        (-1.7e308, 1.7e308),
        (0, 5e-324),
        (np.nextafter(1, 0), 1),
    ],
)
def test_extreme_values_are_separated(thresholds, x):
    y = np.arange(len(x)) < len(x) / 2
    model = AdaBoost(thresholds=thresholds).fit(line(*x), y)
    assert np.isfinite(model.history_.thresholds).all()
    assert model.score(line(*x), y) == 1


@pytest.mark.parametrize("thresholds", KINDS)
@pytest.mark.parametrize("y", [[0, 0, 0, 1], [0, 0, 1, 1], [0, 0, 1, 0]])
def test_missing_values_take_the_side_that_lowers_the_error(thresholds, y):
    X = line(0, 1, np.nan, 3)
    model = AdaBoost(thresholds=thresholds).fit(X, y)
    assert model.history_.errors.tolist() == [0]
    assert model.predict(X).tolist() == y


@pytest.mark.parametrize("y", [[0, 0, 0, 1], [1, 0, 0, 0]])
def test_unforeseen_missing_values_follow_most_rows(y):
    assert AdaBoost().fit(line(0, 1, 2, 3), y).predict([[np.nan]]) == [0]


@pytest.mark.parametrize("value", [7, np.nan])
@pytest.mark.parametrize("depth", [1, 2])
def test_a_table_that_cannot_be_cut_predicts_the_heaviest_class(value, depth):
    model = AdaBoost(max_depth=depth).fit(line(value, value, value), ["a", "b", "b"])
    assert model.predict(line(0, 9, np.nan)).tolist() == ["b"] * 3
    assert model.feature_importances_.tolist() == [0]


def test_five_classes_on_five_rows():
    model = AdaBoost().fit(line(*range(5)), range(5))
    assert model.history_.errors[0] == pytest.approx(0.6)
    assert model.history_.alphas[0] == pytest.approx(np.log(0.4 / 0.6 * 4) / 2)
    probabilities = model.predict_proba(line(*range(5)))
    assert (probabilities > 0).all()
    assert np.allclose(probabilities.sum(axis=1), 1)


@pytest.mark.parametrize("multiclass", ["samme", "ovr"])
@pytest.mark.parametrize("y", [[0, 0, 1, 1, 2, 2], [0, 1, 2, 0, 1, 2]])
def test_predict_is_the_likeliest_class_at_every_round(multiclass, y):
    X = line(*range(6))
    model = AdaBoost(multiclass=multiclass).fit(X, y)
    likeliest = np.argmax(list(model.staged_predict_proba(X)), axis=2)
    assert likeliest.tolist() == [predicted.tolist() for predicted in model.staged_predict(X)]


def test_equal_rows_get_equal_scores():
    scores = AdaBoost().fit(line(0, 1, 1, 2), [0, 0, 1, 1]).decision_function(line(1, 1))
    assert roc_auc_score([0, 1], scores) == roc_auc_score([1, 0], scores) == 0.5
