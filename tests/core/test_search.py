"""Every search gives the brute-force twin's answer."""

from itertools import product

import numpy as np
import pytest

from boostviz import AdaBoost
from boostviz.core import blocks, columns, grower, splitting
from boostviz.core.criteria import error, exponential, gini, lowest_score, split_score
from tests.core.twin import Twin, awkward_table

KINDS = "midpoint", "observed", "grid"


def use_width(monkeypatch, width):
    """Make small tables take the path of large ones."""
    monkeypatch.setattr(blocks, "block_width", lambda *_: width)
    monkeypatch.setattr(grower, "is_small", lambda *_: width == 1)


def assert_like_twin(X, y, start, **settings):
    model = AdaBoost(**settings).fit(X, y, start)
    real = model.algorithm == "real" and model.criterion == "error"
    impurity = "exponential" if real else model.criterion
    n_classes = len(set(y))
    one_vs_rest = n_classes > 2 and (model.multiclass == "ovr" or model.algorithm != "discrete")
    targets = [(y == k).astype(int) for k in range(n_classes)] if one_vs_rest else [y]
    for history, target in zip(model.histories_, targets, strict=True):
        twin = Twin(X, target, len(set(target)), model.thresholds, impurity, model.max_depth)
        twin.least_weight = model.min_weight_fraction_leaf
        rounds = list(twin.boost(start, model.n_estimators, model.learning_rate, model.algorithm))
        assert len(history) == len(rounds)
        stages = zip(rounds, history.learners, history.staged_weights(), strict=False)
        for i, ((question, votes, says, epsilon, weights), tree, replayed) in enumerate(stages):
            if question:
                assert (tree.feature[0], tree.threshold[0]) == question[:2]
                assert question[2] in (None, tree.missing_left[0])
            assert (tree.predict(X) == votes).all()
            assert history.errors[i] == pytest.approx(epsilon, rel=1e-8)
            scores = history.round_scores(i, X)
            own = scores * (2 * votes - 1) if scores.ndim == 1 else scores.sum(axis=1)
            assert np.allclose(own, says, rtol=1e-8, atol=1e-10)
            assert np.allclose(replayed, weights, rtol=1e-8, atol=0)


@pytest.mark.parametrize("width", [1, 3, 16])
@pytest.mark.parametrize("depth", [1, 2, 4])
@pytest.mark.parametrize("criterion", ["error", "gini"])
@pytest.mark.parametrize("algorithm", ["discrete", "real", "huber"])
def test_awkward_tables(monkeypatch, width, depth, criterion, algorithm):
    use_width(monkeypatch, width)
    monkeypatch.setattr(blocks, "GROUP_CELLS", 100)
    monkeypatch.setattr(splitting, "SCAN_CELLS", 200)
    rng = np.random.default_rng([width, depth, len(criterion), len(algorithm)])
    class_counts = (2, 2, 3, 5) if algorithm == "discrete" else (2, 3)
    for kind, n_classes in product(KINDS, class_counts * (3 if depth == 1 else 1)):
        assert_like_twin(
            *awkward_table(rng, rng.integers(6, 90), n_classes),
            n_estimators=10 if depth == 1 else 4,
            learning_rate=rng.choice([0.3, 1, 1, 1.4]),
            multiclass=rng.choice(["samme", "samme", "ovr"]),
            thresholds=kind,
            criterion=criterion,
            algorithm=algorithm,
            max_depth=depth,
        )


@pytest.mark.parametrize("width", [1, 5])
@pytest.mark.parametrize("depth", [1, 3])
@pytest.mark.parametrize("settings", [{}, {"criterion": "gini"}, {"algorithm": "real"}])
def test_leaves_keep_their_least_weight(monkeypatch, width, depth, settings):
    use_width(monkeypatch, width)
    rng = np.random.default_rng([width, depth])
    for kind, n_classes, least in product(KINDS, (2, 3), (0.05, 0.3)):
        table = awkward_table(rng, 60, n_classes)
        shape = {"thresholds": kind, "max_depth": depth, "min_weight_fraction_leaf": least}
        assert_like_twin(*table, n_estimators=5, **shape, **settings)


@pytest.mark.parametrize(
    ("n_classes", "settings"),
    [
        (2, {}),
        (2, {"criterion": "gini"}),
        (2, {"algorithm": "real"}),
        (2, {"max_depth": 3, "n_estimators": 3}),
        (4, {}),
        (4, {"criterion": "gini"}),
        (3, {"multiclass": "ovr", "n_estimators": 5}),
    ],
)
def test_a_table_large_enough_for_blocks(n_classes, settings):
    rng = np.random.default_rng(n_classes)
    X = rng.normal(size=(1200, 10))
    y = (X[:, :4] ** 2).sum(axis=1).argsort().argsort() * n_classes // len(X)
    X[:, 1], X[:, 2], X[::7, 3] = X[:, 1].round(1), X[:, 2] > 1, np.nan
    assert blocks.block_width(*X.shape, n_classes) > 1
    assert not grower.is_small(11, len(X))  # the gappy feature is sorted twice
    assert_like_twin(X, y, np.full(len(y), 1 / len(y)), **{"n_estimators": 12, **settings})


@pytest.mark.parametrize("width", [1, 4])
@pytest.mark.parametrize("criterion", ["error", "gini"])
@pytest.mark.parametrize(("weight", "threshold"), [(1e-14, 4.5), (1e-10, 14.5)])
def test_errors_within_the_tolerance_tie(monkeypatch, width, criterion, weight, threshold):
    use_width(monkeypatch, width)
    x = np.arange(20.0)
    weights = np.where((x >= 5) & (x < 15), weight, 0.1)
    model = AdaBoost(1, criterion=criterion).fit(np.column_stack([x, x]), x >= 15, weights)
    assert (model.history_.features[0], model.history_.thresholds[0]) == (0, threshold)


@pytest.mark.parametrize(
    ("impurity", "n_classes"), [(gini, 2), (exponential, 2), (error, 3), (error, 6), (gini, 4)]
)
def test_no_cut_in_a_block_beats_its_bound(impurity, n_classes):
    rng = np.random.default_rng(0)
    total = rng.random((n_classes, 1))
    left = total * rng.random((n_classes, 5000))
    within = (total - left) * rng.random(left.shape) ** 3
    known = [split_score(impurity, end, total) for end in (left, left + within, 0 * left)]
    bound = np.min([lowest_score(impurity, left, within, total), *known], axis=0)
    for _ in range(30):
        part = rng.uniform(-1, 2, left.shape).clip(0, 1)
        assert (split_score(impurity, left + part * within, total) >= bound - 1e-14).all()


@pytest.mark.parametrize("settings", [{}, {"criterion": "gini"}, {"multiclass": "ovr"}])
def test_threads_change_nothing(monkeypatch, settings):
    monkeypatch.setattr(columns, "CELLS_PER_THREAD", 100)
    rng = np.random.default_rng(1)
    tables = [awkward_table(rng, 1500, 3) for _ in range(3)]
    X, y = np.hstack([table[0] for table in tables]), tables[0][1]
    with columns.threads_for(3, *X.shape) as three:
        assert three.number == 3
    one, many = (AdaBoost(15, n_jobs=n, **settings).fit(X, y) for n in (None, 3))
    assert (one.decision_function(X) == many.decision_function(X)).all()
