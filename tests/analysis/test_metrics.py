import numpy as np
import pytest
from sklearn.metrics import roc_auc_score, roc_curve

from boostviz.analysis.metrics import roc_curves


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("detail", [5, 10_000])
def test_areas_and_vertices_are_scikit_learns(seed, detail):
    rng = np.random.default_rng(seed)
    rows = rng.integers(2, 200)
    positive = rng.permutation(np.arange(rows) < rng.integers(1, rows))
    scores = rng.integers(0, rng.integers(1, 100), (4, rows)).astype(float)
    curves = roc_curves(scores, positive, detail)
    assert curves.auc == pytest.approx([roc_auc_score(positive, row) for row in scores])
    vertices = np.column_stack([curves.false_rate, curves.true_rate])
    for row, kept in zip(scores, np.split(vertices, np.cumsum(curves.lengths)), strict=False):
        true = np.column_stack(roc_curve(positive, row, drop_intermediate=False)[:2])
        distances = np.abs(true[:, None] - kept[None]).sum(axis=2)
        assert distances.min(axis=0).max() < 1e-6
        assert distances.min(axis=1).max() <= 1 / detail
        assert kept[[0, -1]].tolist() == [[0, 0], [1, 1]]


@pytest.mark.parametrize("positive", [[True, False], [False, True]])
def test_a_tie_counts_half_in_either_order(positive):
    assert roc_curves(np.ones((1, 2)), np.array(positive), 10).auc == [0.5]
