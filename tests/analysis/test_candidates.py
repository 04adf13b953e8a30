import numpy as np
import pytest

from boostviz import AdaBoost
from boostviz.analysis import candidates
from boostviz.analysis.candidates import survey
from boostviz.core import Tree
from tests.runs import run_of


def test_ten_points_second_round():
    search = survey(run_of("one feature").history, 1)
    listed = search.listed
    assert listed.threshold.tolist() == [x + 0.5 for x in range(9)]
    # In 42nds, x = 6, 7 and 8 weigh 7 and the others 3.
    assert 42 * listed.directed[1] == pytest.approx([27, 24, 21, 24, 27, 30, 23, 16, 9])
    assert 42 * listed.error == pytest.approx([12] * 8 + [9])
    assert search.ranking.tolist() == [8, *range(8)]
    assert (search.tried, search.tied) == (9, 1)


def test_a_tie_goes_to_the_lowest_threshold():
    search = survey(run_of("one feature").history, 0)
    assert search.listed.threshold[search.ranking[:2]].tolist() == [2.5, 8.5]
    assert search.tied == 2


@pytest.mark.parametrize("thresholds", ["midpoint", "observed", "grid"])
@pytest.mark.parametrize("seed", range(3))
def test_errors_are_those_of_the_stumps_listed(seed, thresholds):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(8, size=(30, 3)).astype(float), rng.integers(2, size=30)
    X[rng.random(X.shape) < 0.1] = np.nan
    history = AdaBoost(3, thresholds=thresholds).fit(X, y).history_
    listed, weights = survey(history, 2, thresholds=thresholds).listed, history.weights(2)
    for i in range(len(listed)):
        cut = listed.feature[i], listed.threshold[i]
        stumps = [Tree.stump(*cut, v, 1 - v, listed.missing_left[i]) for v in (0, 1)]
        errors = [weights.dot(stump.predict(X) != y) for stump in (listed.stump(i), *stumps)]
        assert errors == pytest.approx([listed.error[i], *listed.directed[:, i]])


def test_a_long_search_keeps_its_best(monkeypatch):
    history = run_of("moons").history
    whole = survey(history, 4)
    monkeypatch.setattr(candidates, "MOST_LISTED", 20)
    monkeypatch.setattr(candidates, "MOST_ON_A_CURVE", 15)
    short = survey(history, 4)
    assert short.tried == whole.tried == 2 * 279
    kept = short.listed.threshold[short.ranking]
    assert kept.tolist() == whole.listed.threshold[whole.ranking[:20]].tolist()
    assert [len(curve) for curve in short.curves] == [15, 15]
    assert short.best_scores == pytest.approx(whole.best_scores)
