import numpy as np

from boostviz import AdaBoost
from boostviz.analysis.weights import rows_to_draw


def test_a_sample_keeps_every_class_and_the_heaviest_rows():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30_000, 2))
    codes = (X.sum(axis=1) + rng.normal(0, 0.3, len(X)) > 0).astype(int)
    history = AdaBoost(20).fit(X, codes).history_
    codes[[7, 8]] = 2, 3
    drawn = rows_to_draw(codes, history=history)
    assert len(set(drawn)) == 1000
    assert {7, 8} <= set(drawn)
    for t in (10, 20):
        assert history.weights(t).argmax() in drawn
